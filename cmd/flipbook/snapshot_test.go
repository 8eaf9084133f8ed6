package main

import (
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit/vt"
)

const styled = "\x1b]2;T\a\x1b[1;32;48;2;16;32;48ma\x1b[m<世\r\n"

func TestSnapshotFormats(t *testing.T) {
	f := newFolder(t, "in", styled)
	want := vt.New(6, 2)
	_, _ = want.WriteString(styled)
	snapshot := func(format string) string {
		return f.expect(f.flipbook("snapshot", "--size", "6x2", "in", "--format="+format), 0)
	}

	for format, want := range map[string]string{
		"text":   "a<世\n",
		"golden": string(goldenfile.Encode(want.Frame())),
		"state":  string(want.State()),
		"JSON": `{"version":1,"width":6,"height":2,"title":"T","cursor":{"col":0,"row":1,"visible":true,"shape":"default"},` +
			`"cells":[[{"text":"a","fg":"2","bg":"#102030","attrs":["bold"]},{"text":"<"},{"text":"世"},{"text":""}],[]]}` + "\n",
	} {
		if got := snapshot(format); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
	if got := snapshot("html"); !strings.Contains(got, "&lt;") {
		t.Errorf("the page lacks the text:\n%s", got)
	}
	f.expect(f.flipbook("snapshot", "--size", "6x2", "in", "-o", "out.png"), 0)
	if config, err := png.DecodeConfig(strings.NewReader(f.read("out.png"))); err != nil || config.Width != 60 {
		t.Errorf("got a PNG %d wide, %v", config.Width, err)
	}
}

func TestSnapshotOfAStateThatAnEditorHasSaved(t *testing.T) {
	terminal := vt.New(6, 2)
	_, _ = terminal.WriteString("a\r\nb")
	state := string(terminal.State())
	f := newFolder(t, "saved", state+"\n", "continued", state+"\nc")
	for name, want := range map[string]string{"saved": "a\nb\n", "continued": "b\n c\n"} {
		if got := f.expect(f.flipbook("snapshot", name), 0); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		piped := f.flipbook("snapshot", "-")
		piped.Stdin = strings.NewReader(f.read(name))
		if got := f.expect(piped, 0); got != want {
			t.Errorf("%s from standard input: got %q, want %q", name, got, want)
		}
	}
}

func TestSnapshotOfImagesFromStandardInput(t *testing.T) {
	f := newFolder(t)
	cmd := f.flipbook("snapshot", "--format", "json", "-")
	cmd.Stdin = strings.NewReader("\x1b[2;3H\x1bPq\"1;1;15;6#0!15~\x1b\\")
	f.expect(cmd, 0, `"images":[{"col":2,"row":1,"width":2,"height":1,"pixelWidth":15,"pixelHeight":6}]`, `"image":true`)
}

func TestSnapshotOverwritesOnlyWhenAsked(t *testing.T) {
	f := newFolder(t, "in", "new", "out", "old")
	if f.expect(f.flipbook("snapshot", "in", "-o", "out"), 1, "out exists", "--force"); f.read("out") != "old" {
		t.Errorf("the file now holds %q", f.read("out"))
	}
	if f.expect(f.flipbook("snapshot", "in", "-o", "out", "--force"), 0); f.read("out") != "new\n" {
		t.Errorf("the file now holds %q", f.read("out"))
	}
}

func TestAFailedSnapshotReplacesNoFile(t *testing.T) {
	needPTY(t)
	f := newFolder(t, "old", "good")
	snapshot := func(flags, script string) *exec.Cmd {
		return f.flipbook(append(strings.Fields("snapshot --force "+flags), "--", "sh", "-c", script)...)
	}
	for _, c := range []struct {
		flags, script string
		status        int
		screen        string
	}{
		{"--wait Ready", "echo broken; exit 1", 1, "broken"},
		{"--wait Ready --format png", "echo early", 1, "early"},
		{"--timeout 20ms", "exec sleep 100", 124, ""},
		{"--timeout 20ms --wait Ready", "exec sleep 100", 124, ""},
		{"--timeout 20ms --idle 20ms", "exec sleep 100", 124, ""},
	} {
		f.expect(snapshot("-o old "+c.flags, c.script), c.status, "old is left as it was. The screen was:\n"+c.screen+"\n")
		if got := f.read("old"); got != "good" {
			t.Fatalf("%s: the file now holds %.40q", c.flags, got)
		}
	}
	if f.expect(snapshot("-o new --wait Ready", "echo broken"), 1); f.read("new") != "broken\n" {
		t.Errorf("a new file holds %q", f.read("new"))
	}
	if f.expect(snapshot("-o old", "echo usage; exit 2"), 2); f.read("old") != "usage\n" {
		t.Errorf("after a program that ran to its end, the file holds %q", f.read("old"))
	}
}

func TestSnapshotOfAProgram(t *testing.T) {
	needPTY(t)
	f := newFolder(t)
	for _, c := range []struct {
		flags, script string
		status        int
		want          []string
	}{
		{"--size 30x5", "stty size; exit 3", 3, []string{"5 30\n"}},
		{"", "echo bye; kill $$", 143, []string{"bye\n"}},
		{"", `printf '\033[?2026hcut short'`, 0, []string{"cut short\n"}},
		{"--wait up", "echo up; exec sleep 100", 0, []string{"up\n"}},
		{"--idle 20ms", "while :; do printf '\\rsame'; sleep 0.01; done", 0, []string{"same\n"}},
		{"--wait up", "echo down", 1, []string{"down\n", `without showing "up"`}},
		{"--timeout 20ms", "exec sleep 100", 124, []string{"still running after 20ms"}},
		{"--timeout 20ms --wait up", "exec sleep 100", 124, []string{`for the text "up"`}},
	} {
		f.expect(f.flipbook(append(strings.Fields("snapshot "+c.flags), "--", "sh", "-c", c.script)...), c.status, c.want...)
	}
	f.expect(f.flipbook("snapshot", "-o", os.DevNull, "--", "true"), 0)
	f.expect(f.flipbook("snapshot", "--", "./missing"), 127, "./missing")
}
