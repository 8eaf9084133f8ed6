package main

import (
	"context"
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

func TestExplore(t *testing.T) {
	newApp := func() installer {
		return installer{fetch: func(context.Context, string) error { return nil }, waiting: []string{"ink", "paper", "stapler", "thumb"}}
	}
	explore.Run(t, newApp, explore.Runs(10), explore.Steps(100), explore.Allow("*"),
		explore.Invariant("each package is counted once, and printed when it ends", func(d *testkit.TestDriver[installer]) error {
			m, printed := d.Model(), len(testkit.CmdsOf[tui.PrintCmd](d.Cmds()))
			if printed != m.done+m.failed || printed+len(m.active)+len(m.waiting) != 4 {
				return fmt.Errorf("%d are printed by %+v", printed, m)
			}
			return nil
		}),
	)
}
