package main

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() counter { return counter{} }, explore.Runs(20),
		explore.OutcomesFrom("increment", func(c counter) []tui.Msg { return []tui.Msg{counted(c.count + 1)} }),
		explore.Invariant("it is busy just while it counts", func(d *testkit.TestDriver[counter]) error {
			if busy, tasks := d.Model().busy, len(d.Tasks()); !d.Exited() && busy != (tasks > 0) {
				return fmt.Errorf("busy is %v with %d tasks", busy, tasks)
			}
			return nil
		}),
	)
}
