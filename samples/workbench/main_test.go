package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/panesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/config"
)

type session struct{ *testkit.TestDriver[workbench] }

func harbour(commits int) workbench { return workbench{repo: fake(commits), folder: "harbour"} }

func start(t *testing.T, app workbench, width, height int) session {
	s := session{testkit.New(app, width, height, testkit.Wire(t), testkit.StartTime(now))}
	s.do()
	return s
}

// do sends each message and finishes the work that follows from it.
func (s session) do(msgs ...tui.Msg) tui.Frame {
	for _, msg := range append(msgs, []tui.Msg{}) {
		s.Send(msg)
		for len(s.Tasks()) > 0 {
			s.RunTasks()
		}
	}
	return s.Frame()
}

func (s session) assertCopied(t *testing.T, want string) {
	t.Helper()
	if copies := testkit.CmdsOf[tui.ClipboardCmd](s.Cmds()); len(copies) == 0 || copies[len(copies)-1].Text != want {
		t.Errorf("copied %q, want %q last", copies, want)
	}
}

func (s session) find(t *testing.T, text string) (col, row int) {
	t.Helper()
	at, ok := s.Frame().Find(text)
	if !ok {
		t.Fatalf("%q does not show:\n%s", text, s.Frame().Text())
	}
	return at.Col, at.Row
}

func TestThePictureInTheREADME(t *testing.T) {
	app := harbour(1000)
	app.settings.Theme = tui.DuskTheme()
	frame := start(t, app, 126, 30).Frame()
	golden.Assert(t, frame, "history")
	docpicture.Update(t, frame, "workbench")
}

func TestASmallLightScreen(t *testing.T) {
	s := start(t, harbour(12), 80, 24)
	golden.Assert(t, s.do(keysim.Ctrl('p'), keysim.Type("dawn\n")), "history-small")
	golden.Assert(t, s.do(keysim.Char('2')), "files")
}

func TestCommitsComeInPages(t *testing.T) {
	s := start(t, harbour(500), 120, 30)
	testkit.AssertContains(t, s.Frame(), "The last 200 commits")
	testkit.Assert(t, s.do(keysim.End), testkit.Shows("The last 400 commits"), testkit.Shows("Change 199"))
	testkit.Assert(t, s.do(keysim.End, keysim.End), testkit.Shows(" 500 commits"), testkit.Lacks("The last"), testkit.Shows("─ "+hashOf(499)[:7]))
	testkit.AssertContains(t, s.do(keysim.Char('r')), "─ "+hashOf(499)[:7])
}

func TestAFilterReachesCommitsThatWereNotLoaded(t *testing.T) {
	s := start(t, harbour(900), 120, 30)
	testkit.AssertContains(t, s.do(keysim.Type("/change 876")), "─ "+hashOf(876)[:7])
}

func TestTheDiffFollowsTheCursor(t *testing.T) {
	s := start(t, harbour(12), 120, 40)
	s.do(keysim.Tab, keysim.Down, keysim.Down)
	testkit.Assert(t, s.do(), testkit.Shows("+Wind, tides and daylight."), testkit.Lacks("c.fetch"))
	s.ClickText("Cache stations")
	testkit.Assert(t, s.do(), testkit.Shows("too large to show"), testkit.Lacks("Wind, tides"))
	testkit.Assert(t, s.do(keysim.Up, keysim.Char('z')), testkit.Shows("c.fetch"), testkit.Lacks("12 commits"))
	testkit.AssertContains(t, s.do(keysim.Char('z'), keysim.Down), "too large to show")
}

func TestASlowDiffDoesNotLeaveTheLastOneShowing(t *testing.T) {
	s := start(t, harbour(12), 120, 30)
	s.Send(keysim.Down)
	s.Task("details").Run()
	s.AdvanceTime(time.Second)
	testkit.Assert(t, s.Frame(), testkit.Shows("Loading…"), testkit.Lacks("c.fetch"))
	s.do(keysim.Up)
	s.AdvanceTime(time.Second)
	testkit.AssertContains(t, s.Frame(), "c.fetch")
}

func TestFiles(t *testing.T) {
	s := start(t, harbour(12), 100, 30)
	testkit.Assert(t, s.do(keysim.Char('2')), testkit.Shows("Wind, tides and daylight."), testkit.Shows("[A badge]"), sixel.ImageCount(1))
	testkit.AssertContains(t, s.do(keysim.Down), "A binary file of 3 bytes")
	testkit.Assert(t, s.do(keysim.Down), testkit.Shows(`─ "two\nlines\x1b[31m"`), testkit.Shows("An empty file"))
	testkit.AssertContains(t, s.do(keysim.Type("/client\n")), "const tries = 3")
	testkit.Assert(t, s.do(keysim.Escape, keysim.Type("/chart\n"), keysim.Char('y')), testkit.Shows("─ docs/chart.png"), sixel.ImageCount(1))
	s.assertCopied(t, "docs/chart.png")
}

func TestSelectedCodeIsCopiedWithoutItsNumbers(t *testing.T) {
	s := start(t, harbour(12), 120, 40)
	col, row := s.find(t, "c.fetch(id, 30")
	s.do(mousesim.DragGesture(col, row, col+6, row), keysim.Ctrl('c'))
	s.assertCopied(t, "c.fetch")
}

func TestTheMenuIsForTheRowThatWasClicked(t *testing.T) {
	s := start(t, harbour(12), 120, 30)
	col, row := s.find(t, "Show the tide")
	s.do(tui.Mouse{Action: tui.MousePress, Button: tui.RightButton, Col: col, Row: row})
	s.ClickText("Copy hash")
	s.assertCopied(t, hashOf(1))
	testkit.AssertContains(t, s.Frame(), "Copied")
	s.AdvanceTime(time.Minute)
	testkit.Assert(t, s.do(keysim.Char('m'), keysim.Char('b')), testkit.Lacks("Copied"), testkit.Shows("Harbour"), testkit.Shows(hashOf(1)[:7]))
}

func TestTheMenuOfAChangedFile(t *testing.T) {
	s := start(t, harbour(12), 120, 30)
	s.do(keysim.Tab, keysim.Down, keysim.Char('m'), keysim.Enter)
	s.assertCopied(t, "forecast/client.go")
}

func TestTheShellRunsInTheRepository(t *testing.T) {
	s := start(t, harbour(12), 120, 30)
	s.do(keysim.Ctrl('o'), keysim.Char('q'))
	shell := panesim.Attach(s.TestDriver, "shell")
	shell.Print("a prompt")
	if typed := shell.Read(); typed != "q" || shell.Dir != "harbour" {
		t.Errorf("it read %q in %q", typed, shell.Dir)
	}
	testkit.Assert(t, s.do(keysim.Ctrl('o')), testkit.Lacks("a prompt"))
	testkit.AssertContains(t, s.do(keysim.Ctrl('o')), "a prompt")
	shell.Exit(0)
	testkit.Assert(t, s.do(keysim.Down), testkit.Lacks("a prompt"), testkit.Shows("─ "+hashOf(1)[:7]))
}

func TestAFailureIsAToast(t *testing.T) {
	s := start(t, harbour(12), 120, 30)
	s.Send(keysim.Char('r'))
	s.Task("head").Fail(errors.New("git: bad object"))
	testkit.Assert(t, s.Frame(), testkit.Shows("git: bad object"), testkit.Shows("Show the tide"))
}

func TestTheExampleConfig(t *testing.T) {
	app := harbour(12)
	if err := config.Load("workbench", "config.json", &app.settings); err != nil {
		t.Fatal(err)
	}
	s := start(t, app, 120, 30)
	testkit.Assert(t, s.do(keysim.Char('G')), testkit.Shows("─ "+hashOf(11)[:7]), testkit.Shows("┌─"), testkit.Shows("ctrl+t shell"))
}

func TestExplore(t *testing.T) {
	explore.Run(t, func() workbench { return harbour(230) },
		explore.Runs(12), explore.Allow("head", "page", "details", "patch", "snapshot", "preview"), explore.Driver(testkit.CellSize(2, 6)),
		explore.Invariant("the current commit shows", func(d *testkit.TestDriver[workbench]) error {
			w := d.Model()
			if c, ok := w.commits.Item(); ok && !d.Exited() && len(d.Tasks())+len(d.ObservedErrors()) == 0 && c.hash != w.details.hash {
				return fmt.Errorf("%q shows for %q", w.details.subject, c.subject)
			}
			return nil
		}))
}

func TestTheSampleStaysShort(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	lines := 0
	for _, name := range names {
		if source, _ := os.ReadFile(name); !strings.HasSuffix(name, "_test.go") {
			lines += strings.Count(string(source), "\n")
		}
	}
	if lines == 0 || lines >= 600 {
		t.Errorf("it has %d lines, and the README says under 600", lines)
	}
}
