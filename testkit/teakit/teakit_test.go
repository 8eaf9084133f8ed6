package teakit_test

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/teakit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// An echo notes every message, and does what these tell it to.
type (
	echo struct {
		seen []string
		view tea.View
	}
	run  struct{ cmd func() tea.Cmd } // made in Update, since a Tick starts as it is made
	show tea.View
)

func newEcho() echo { return echo{view: tea.NewView("ready")} }

func (e echo) Init() tea.Cmd  { return nil }
func (e echo) View() tea.View { return e.view }

func (e echo) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case run:
		return e, msg.cmd()
	case show:
		e.view = tea.View(msg)
	case string:
		e.seen = append(e.seen, msg)
	default:
		e.seen = append(e.seen, strings.TrimPrefix(fmt.Sprintf("%T %[1]v", msg), "tea."))
	}
	return e, nil
}

type driver = *teakit.Driver[echo]

func do(cmd tea.Cmd) run      { return run{func() tea.Cmd { return cmd }} }
func say(text string) tea.Cmd { return func() tea.Msg { return text } }

func sayAfter(d time.Duration, text string) tea.Cmd {
	return tea.Tick(d, func(time.Time) tea.Msg { return text })
}

// expect checks what the app gets during act.
func expect(t *testing.T, d driver, act func(), want ...string) {
	t.Helper()
	before := len(d.Model().seen)
	act()
	if got := d.Model().seen[before:]; !slices.Equal(got, want) {
		t.Errorf("the app got %q, want %q", got, want)
	}
}

func expectOf(t *testing.T, d driver, msg tui.Msg, want ...string) {
	t.Helper()
	expect(t, d, func() { d.Send(msg) }, want...)
}

func TestGreeting(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("TERM", "dumb")
	got := teakit.New(t, newEcho, 20, 4).Model().seen
	want := []string{"ColorProfileMsg TrueColor", "EnvMsg [TERM=xterm-256color]", "WindowSizeMsg {20 4}", "KeyboardEnhancementsMsg {1}"}
	if !slices.Equal(got[:len(want)], want) {
		t.Errorf("the app got %q, want %q first", got, want)
	}
}

func TestInput(t *testing.T) {
	d := teakit.New(t, newEcho, 20, 4)
	d.Send(show{Content: "ready", MouseMode: tea.MouseModeCellMotion, ReportFocus: true,
		OnMouse: func(m tea.MouseMsg) tea.Cmd { return say(fmt.Sprint("at ", m.Mouse().X)) }})
	expectOf(t, d, keysim.Type("A é"), "KeyPressMsg A", "KeyPressMsg space", "KeyPressMsg é")
	expectOf(t, d, []tui.Key{keysim.Escape, keysim.Shift(keysim.Enter), keysim.Alt('[')}, "KeyPressMsg esc", "KeyPressMsg shift+enter", "KeyPressMsg alt+[")
	expectOf(t, d, keysim.Paste("a\nb"), "PasteStartMsg {}", "PasteMsg a\rb", "PasteEndMsg {}")
	expectOf(t, d, []tea.Msg{"one", keysim.Up}, "one", "KeyPressMsg up")
	expectOf(t, d, tui.WindowFocus{}, "BlurMsg {}")
	expectOf(t, d, mousesim.ScrollOnce(1, 1, mousesim.Down), "MouseWheelMsg wheeldown", "at 1")
	expect(t, d, func() { d.ClickText("dy") }, "MouseClickMsg left", "at 3", "MouseReleaseMsg left", "at 3")
	expect(t, d, func() { d.SendBytes([]byte("x\x1b")) }, "KeyPressMsg x", "KeyPressMsg esc")
	expect(t, d, func() { d.Resize(3, 2) }, "WindowSizeMsg {3 2}")
	testkit.AssertRows(t, d.Frame(), "rea")
	d.Send(tea.WindowSizeMsg{Width: 4, Height: 2})
	testkit.AssertRows(t, d.Frame(), "read")
}

func TestLegacyKeyboardTakesNoTime(t *testing.T) {
	d := teakit.New(t, newEcho, 20, 4, testkit.Capabilities(testkit.DefaultCapabilities()))
	start := d.Now()
	expectOf(t, d, []tui.Key{keysim.Escape, keysim.Alt('b'), keysim.Ctrl('i')}, "KeyPressMsg esc", "KeyPressMsg alt+b", "KeyPressMsg tab")
	if !d.Now().Equal(start) {
		t.Errorf("time moved by %v", d.Now().Sub(start))
	}
}

func TestOrderOfCommands(t *testing.T) {
	for range 50 {
		d := teakit.New(t, newEcho, 20, 4)
		expectOf(t, d, run{func() tea.Cmd {
			return tea.Batch(sayAfter(time.Second, "a"), sayAfter(time.Second, "b"), say("now"), sayAfter(time.Second, "c"),
				tea.Sequence(say("1"), tea.Batch(sayAfter(2*time.Second, "3"), say("2")), func() tea.Msg { return nil }, say("4")),
				func() tea.Msg { select {} })
		}}, "now", "1", "2")
		expect(t, d, func() { d.AdvanceTime(time.Second - 1) })
		expect(t, d, func() { d.AdvanceTime(1) }, "a", "b", "c")
		expect(t, d, func() { d.AdvanceTime(24 * 365 * time.Hour) }, "3", "4")
	}
}

func TestTimeIsVirtual(t *testing.T) {
	start := time.Date(2031, 5, 6, 7, 8, 0, 0, time.UTC)
	d := teakit.New(t, newEcho, 20, 4, testkit.StartTime(start))
	d.Send(do(func() tea.Msg {
		time.Sleep(time.Minute)
		return show{Content: time.Now().Format("2006 15:04 MST")}
	}))
	if err := d.WaitFor(testkit.Shows("2031"), time.Second); err == nil || !strings.Contains(err.Error(), "waited 1s") {
		t.Errorf("too short a wait gave %v", err)
	}
	if err := d.WaitFor(testkit.Shows("2031 07:09 UTC"), time.Hour); err != nil || d.Now().Sub(start) != time.Minute {
		t.Errorf("at %v: %v", d.Now(), err)
	}
}

func TestQueries(t *testing.T) {
	caps := testkit.DefaultCapabilities()
	caps.Background = cell.RGB(255, 255, 254)
	d := teakit.New(t, newEcho, 20, 4, testkit.Capabilities(caps))
	d.Send(show{Content: "a\nb", Cursor: tea.NewCursor(5, 1), WindowTitle: "notes"}, do(tea.SetClipboard("copied")), do(tea.SetPrimaryClipboard("chosen")))
	for want, cmd := range map[string]tea.Cmd{
		"BackgroundColorMsg #fffffe":  tea.RequestBackgroundColor,
		"WindowSizeMsg {20 4}":        tea.RequestWindowSize,
		"CursorPositionMsg {5 1}":     tea.RequestCursorPosition,
		"TerminalVersionMsg flipbook": tea.RequestTerminalVersion,
		"CapabilityMsg Co=256":        tea.RequestCapability("Co"),
		"ClipboardMsg copied":         tea.ReadClipboard,
		"ClipboardMsg chosen":         tea.ReadPrimaryClipboard,
	} {
		d.Send(do(cmd))
		if seen := d.Model().seen; seen[len(seen)-1] != want {
			t.Errorf("the answer is %q, want %q", seen[len(seen)-1], want)
		}
	}
	testkit.Assert(t, d.Frame(), testkit.CursorAt(5, 1))
	if d.Frame().Title() != "notes" || d.Clipboard() != "copied" {
		t.Errorf("the title is %q and the clipboard %q", d.Frame().Title(), d.Clipboard())
	}
}

func TestColours(t *testing.T) {
	caps := testkit.DefaultCapabilities()
	caps.Colors = tui.Colors256
	for want, option := range map[cell.Color]testkit.Option{
		cell.RGB(255, 0, 0): teakit.ProgramOptions(),
		cell.Palette(196):   testkit.Capabilities(caps),
		cell.Default:        teakit.ProgramOptions(tea.WithColorProfile(colorprofile.NoTTY)),
	} {
		d := teakit.New(t, newEcho, 8, 2, option)
		d.Send(show{Content: "\x1b[38;2;255;0;0mred\r\n\x1b[2J\ton\a and on"})
		testkit.Assert(t, d.Frame(), testkit.HasRows("red", "on and o"), testkit.HasStyle("and", cell.Style{Fg: want}))
	}
}

func TestPrintedLines(t *testing.T) {
	d := teakit.New(t, newEcho, 20, 4)
	d.Send(do(tea.Println("\x1b[1mone\x1b[m\ntwo")))
	testkit.AssertRows(t, d.Frame(), "one", "two", "ready")
	d.Send(show{Content: "full", AltScreen: true}, do(tea.Println("lost")))
	testkit.AssertRows(t, d.Frame(), "full")
	d.Send(show{Content: "back\nagain"}, do(tea.Sequence(tea.Printf("%d", 3), tea.Quit, say("late"))), "later")
	testkit.AssertRows(t, d.Frame(), "two", "3", "back", "again")
	if got := d.Printed(); !slices.Equal(got, []string{"one", "two", "3"}) || !d.Exited() || slices.Contains(d.Model().seen, "late") {
		t.Errorf("printed %q, exited %v, got %q", got, d.Exited(), d.Model().seen)
	}
}

func TestHandovers(t *testing.T) {
	d := teakit.New(t, newEcho, 20, 4)
	d.Send(do(tea.ExecProcess(exec.Command("editor", "notes"), func(err error) tea.Msg { return fmt.Sprint("ended: ", err) })))
	if args := d.Exec().Cmd.Args; !slices.Equal(args, []string{"editor", "notes"}) {
		t.Errorf("the child program is %q", args)
	}
	expectOf(t, d, "held")
	d.Exec().Finish(errors.New("no such file"))
	if seen := d.Model().seen; !slices.Equal(seen[len(seen)-3:], []string{"held", "WindowSizeMsg {20 4}", "ended: no such file"}) {
		t.Errorf("the app got %q", seen)
	}
	d.Send(do(tea.Suspend))
	expect(t, d, d.Resume, "SuspendMsg {}", "WindowSizeMsg {20 4}", "ResumeMsg {}")
}

func TestProgramSendsWhileTheTerminalReplies(t *testing.T) {
	d := teakit.New(t, newEcho, 20, 4, teakit.BeforeRun(func(p *tea.Program) { go p.Send("early") }))
	if seen := d.Model().seen; !slices.Contains(seen, "early") || !strings.Contains(fmt.Sprint(seen), "ModeReportMsg") {
		t.Errorf("the app got %q", seen)
	}
}

func TestProgramAndChannels(t *testing.T) {
	var feed chan string
	d := teakit.New(t, newEcho, 20, 4, teakit.BeforeRun(func(p *tea.Program) {
		feed = make(chan string)
		go func() {
			for text := range feed {
				time.Sleep(time.Second)
				p.Send(text)
			}
		}()
	}), teakit.ProgramOptions(tea.WithFilter(func(_ tea.Model, msg tea.Msg) tea.Msg {
		if msg == (tea.QuitMsg{}) {
			return "unsaved"
		}
		return msg
	})))
	d.Do(func() { feed <- "fed" })
	expect(t, d, func() { d.AdvanceTime(time.Second) }, "fed")
	expectOf(t, d, do(func() tea.Msg {
		d.Program().Send("first")
		d.Program().Send("second")
		return "result"
	}), "first", "second", "result")
	expect(t, d, func() { d.Do(func() { d.Program().Quit() }) }, "unsaved")
	expect(t, d, func() {
		d.Do(func() {
			d.Program().Send(tea.BatchMsg{func() tea.Msg { select {} }})
			d.Program().Send("not held up")
		})
	}, "not held up")
	d.Do(func() { d.Program().Kill() })
	if !d.Exited() {
		t.Error("the app has outlived Kill")
	}
}

func TestSteps(t *testing.T) {
	var steps []string
	d := teakit.New(t, newEcho, 20, 4, testkit.OnStep(func(s testkit.Step) {
		steps = append(steps, fmt.Sprintf("%s %.12s %s", s.Time.Format("05"), s, s.Frame.Text()))
	}))
	steps = steps[:1] // without the terminal's answers
	d.Send(keysim.Enter, run{func() tea.Cmd { return tea.Tick(time.Second, func(time.Time) tea.Msg { return show{Content: "late"} }) }})
	d.AdvanceTime(time.Minute)
	if want := []string{"00 start ready", "00 key enter ready", "00 teakit_test. ready", "01 teakit_test. late"}; !slices.Equal(steps, want) {
		t.Errorf("the steps are %q, want %q", steps, want)
	}
}

func TestExploreTakesOptionsAndEndsChildPrograms(t *testing.T) {
	ended := false
	teakit.Explore(t, newEcho, explore.Runs(5),
		explore.Messages(do(tea.ExecProcess(exec.Command("editor"), func(error) tea.Msg { return "ended" }))),
		explore.Driver(teakit.ProgramOptions(tea.WithEnvironment([]string{"A=b"}))),
		explore.Invariant("environment", func(d driver) error {
			seen := d.Model().seen
			ended = ended || slices.Contains(seen, "ended")
			if !slices.Contains(seen, "EnvMsg [A=b]") {
				return fmt.Errorf("the app got %q", seen)
			}
			return nil
		}))
	if !ended {
		t.Error("no child program ended")
	}
}
