package main

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() picker { return picker{} }, explore.Runs(30), explore.Size(40, 8), explore.Allow("search"),
		explore.Outcomes("input", batch{"main.go", "go.mod"}, batch{"README", "日本語.txt"}),
		explore.Invariant("the choice matches the query", func(d *testkit.TestDriver[picker]) error {
			if p := d.Model(); p.choice != nil {
				if _, ok := widget.Fuzzy(p.query.Value()).Score(*p.choice); !ok {
					return fmt.Errorf("%q was chosen for %q", *p.choice, p.query.Value())
				}
			}
			return nil
		}),
	)
}
