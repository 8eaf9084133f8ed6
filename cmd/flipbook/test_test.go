package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func updating(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "UPDATE_GOLDENS=1")
	return cmd
}

func TestGoldensFailUpdateAndPass(t *testing.T) {
	needPTY(t)
	const script = "size 20x3\ntimeout 1h\nrun cat word\nwait-exit\ngolden shown\n"
	f := newFolder(t, "a.flip", script, "word", "\x1b[32mhello", "ok.flip", "run true")
	f.expect(f.flipbook("test", "a.flip", "ok.flip"), 1, "a.flip:5:", "UPDATE_GOLDENS=1", "ok    ok.flip", "1 of 2 scripts failed")
	f.expect(updating(f.flipbook("test", "a.flip")), 0, "wrote goldens/a/shown.txt")
	golden := f.read("goldens/a/shown.txt")
	f.write("goldens/a/shown.txt", "\ufeff"+strings.ReplaceAll(golden, "\n", "\r\n"))

	elsewhere := f.flipbook("test", f.path("a.flip"))
	elsewhere.Dir = os.TempDir()
	f.expect(elsewhere, 0, "ok ")

	f.write("word", "\x1b[31mhello")
	f.expect(f.flipbook("test", "a.flip"), 1, "a.flip:5:", "fg green → red")

	f.write("a.flip", script+"run echo other\ngolden shown\n")
	f.expect(updating(f.flipbook("test", "a.flip")), 1, "a.flip:7:", "a.flip:5")
}

func TestNoGoldenIsWrittenOfAnUnexpectedFailure(t *testing.T) {
	needPTY(t)
	f := newFolder(t, "typo", "run echo oops; ./missing\nwait-idle 1h\ngolden a", "meant", "run false\nwait-exit 1\ngolden a")
	f.expect(updating(f.flipbook("test", "typo", "meant")), 1, "typo:3: no golden", "wait-exit 127", "wrote goldens/meant/a.txt")
	if _, err := os.Stat(f.path("goldens/typo")); err == nil {
		t.Error("the golden was written")
	}
}

func TestScriptInTheManual(t *testing.T) {
	needPTY(t)
	if _, err := exec.LookPath("less"); err != nil {
		t.Skip(err)
	}
	page, err := os.ReadFile("../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	_, script, _ := strings.Cut(string(page), "# pager.flip")
	script, _, _ = strings.Cut(script, "```")
	f := newFolder(t, "pager.flip", "env LESS=\nenv LESSHISTFILE=-\n#"+script)
	f.expect(updating(f.flipbook("test", "pager.flip")), 0, "wrote goldens/pager/found.txt")
	f.expect(f.flipbook("test", "pager.flip"), 0, "ok ")
}
