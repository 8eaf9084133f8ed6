package main

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() prompt { return prompt{} }, explore.Runs(20), explore.Words("fe", "main\n"),
		explore.Invariant("each answer is one line", func(d *testkit.TestDriver[prompt]) error {
			if got, want := d.Printed(), d.Model().answered; len(got) != want {
				return fmt.Errorf("%d answers have printed %q", want, got)
			}
			return nil
		}),
	)
}
