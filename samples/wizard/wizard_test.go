package main

import (
	"testing"
	"testing/fstest"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func start(t *testing.T) *testkit.TestDriver[wizard] {
	files := fstest.MapFS{"photos/a.jpg": {Data: make([]byte, 300_000)}, "photos/old/b.jpg": {}, "work/c.txt": {}}
	driver := testkit.New(wizard{files: files}, 80, 24, testkit.Wire(t))
	driver.Send(keysim.Type("nightly"))
	return driver
}

func TestEveryStep(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Ctrl('o'))
	driver.RunTasks()
	driver.Send(keysim.Enter)
	driver.RunTasks()
	driver.ClickText("Choose this folder")
	golden.Assert(t, driver.Frame(), "source")

	driver.ClickText("Next")
	testkit.AssertContains(t, driver.Frame(), "Measuring")
	driver.RunTasks()
	driver.Send(keysim.Right, keysim.Type("\t0"))
	golden.Assert(t, driver.Frame(), "schedule")

	driver.ClickText("Next")
	driver.ClickText("Back")
	driver.ClickText("Next")
	testkit.AssertContains(t, driver.Frame(), "2 files, 0.3 MB")
	golden.Assert(t, driver.Frame(), "review")

	driver.Send(keysim.Enter)
	want := plan{Name: "nightly", Folder: "photos", Schedule: "Weekly", Keep: 70, Format: "tar.zst", Verify: true}
	if w := driver.Model(); !driver.Exited() || !w.finished || w.plan() != want {
		t.Errorf("exited %v, finished %v with %+v, want %+v", driver.Exited(), w.finished, w.plan(), want)
	}
}

func TestAFolderThatCannotBeMeasuredIsRefused(t *testing.T) {
	for folder, want := range map[string]string{"gone": "does not exist", "/etc": "under the current one", "work/c.txt": "not a folder"} {
		driver := start(t)
		driver.Send(keysim.Tab, keysim.Ctrl('u'), keysim.Type(folder))
		driver.ClickText("Next")
		driver.RunTasks()
		testkit.AssertContains(t, driver.Frame(), want, "● Source")
		if got := driver.Layout().Focus(); got != "folder" {
			t.Errorf("%s: the focus is on %q", folder, got)
		}
	}
}

func TestMeasuringCanBeCancelled(t *testing.T) {
	driver := start(t)
	driver.ClickText("Next")
	task := driver.Task(scanKey)
	if driver.Send(keysim.Escape); !task.Cancelled() {
		t.Error("the scan goes on")
	}
	testkit.Assert(t, driver.Frame(), testkit.Shows("● Source"), testkit.Lacks("Measuring"))
}

func TestLeavingAsksFirst(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Escape, keysim.Enter)
	testkit.AssertContains(t, driver.Frame(), "nightly")
	if driver.Send(keysim.Escape, keysim.Char('y')); !driver.Exited() || driver.Model().finished {
		t.Error("want an exit with no plan")
	}
}

func TestTheButtonsShowOnASmallScreen(t *testing.T) {
	driver := start(t)
	driver.ClickText("Next")
	driver.RunTasks()
	driver.ClickText("Next")
	driver.Resize(32, 10)
	testkit.AssertContains(t, driver.Frame(), "nightly", "Finish")
}
