package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flipbook/flipbook/testkit"
)

// tmux.trace is a run in tmux with -trace, and tmux.txt is what capture-pane showed before its last key.
// Only that frame is compared, so that a change to an earlier one needs no new recording.
func TestARecordedRunReplays(t *testing.T) {
	shown, err := os.ReadFile("testdata/tmux.txt")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"photos/a.jpg": {Data: make([]byte, 300_000)}, "photos/old/b.jpg": {}, "work/c.txt": {}}
	script := testkit.Script{Allow: []string{"picker", scanKey}, IgnoreFrames: true}
	driver, err := testkit.Replay(wizard{files: files}, "testdata/tmux.trace", script, testkit.Wire(t))
	if err != nil {
		t.Fatal(err)
	}
	testkit.AssertRows(t, driver.Frame(), strings.Split(string(shown), "\n")...)
	want := plan{Name: "nightly 写真", Folder: "photos", Notes: "Family pictures,\nevery week", Schedule: "Weekly", Keep: 70, Format: "zip"}
	if w := driver.Model(); !driver.Exited() || !w.finished || w.plan() != want {
		t.Errorf("exited %v, finished %v with %+v, want %+v", driver.Exited(), w.finished, w.plan(), want)
	}
}
