package main

import (
	"errors"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
)

func TestExplore(t *testing.T) {
	files := fstest.MapFS{"photos/a.jpg": {}, "photos/old/b.jpg": {}, "work/c.txt": {}}
	explore.Run(t, func() wizard { return wizard{files: files} }, explore.Runs(15), explore.Allow("*"),
		explore.Words("nightly\t\t\t\n", "photos"),
		explore.Invariant("it waits only for a scan", func(d *testkit.TestDriver[wizard]) error {
			if d.Model().scanning.IsOpen() && !d.Exited() && len(d.Tasks()) == 0 {
				return errors.New("none is running")
			}
			return nil
		}),
		explore.Invariant("a finished plan is whole", func(d *testkit.TestDriver[wizard]) error {
			if w := d.Model(); w.finished && (w.plan().Name == "" || w.plan().Keep == 0) {
				return fmt.Errorf("it is %+v", w.plan())
			}
			return nil
		}),
	)
}
