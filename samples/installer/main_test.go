package main

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
)

func start(t *testing.T) *testkit.TestDriver[installer] {
	atOnce := func(context.Context, string) error { return nil }
	return testkit.New(installer{fetch: atOnce, waiting: []string{"ink", "paper", "stapler", "thumb"}}, 50, 6, testkit.Wire(t))
}

func TestThreeDownloadsRunAtOnce(t *testing.T) {
	driver := start(t)
	if got := len(driver.Tasks()); got != parallel {
		t.Errorf("%d tasks are pending, want %d", got, parallel)
	}
	driver.Task("ink").Resolve(download{"ink", 3})
	driver.Task("stapler").Resolve(download{"stapler", 8})
	golden.Assert(t, driver.Frame(), "downloading")
}

func TestOutcomesArePrintedInOrderAndTheRegionShrinks(t *testing.T) {
	driver := start(t)
	driver.Task("stapler").Resolve(download{"stapler", chunks})
	driver.Task("ink").Fail(errors.New("out of stock"))
	driver.RunTasks()

	if got, want := driver.Printed(), []string{"✓ stapler", "✗ ink: out of stock", "✓ paper", "✓ thumb"}; !slices.Equal(got, want) {
		t.Errorf("printed %q, want %q", got, want)
	}
	golden.Assert(t, driver.Frame(), "finished")
	if !driver.Exited() {
		t.Error("the installer is still running")
	}
}
