package testkit_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// An echo lists the keys, strings and errors that it has received. It runs the command in a run,
// and shows the node in a show instead of the list.
type echo struct {
	seen []string
	view tui.Node
}

type (
	run  struct{ cmd tui.Cmd }
	show struct{ view tui.Node }
)

func (e echo) Init(tui.Ctx) (echo, tui.Cmd) { return e, nil }

func (e echo) Update(_ tui.Ctx, msg tui.Msg) (echo, tui.Cmd) {
	switch msg := msg.(type) {
	case run:
		return e, msg.cmd
	case show:
		e.view = msg.view
	case string, tui.Key, tui.Paste, tui.Error, tui.Resumed:
		e.seen = append(e.seen, fmt.Sprint(msg))
	}
	return e, nil
}

func (e echo) View() tui.Node {
	if e.view != nil {
		return e.view
	}
	return tui.Text(strings.Join(e.seen, " "))
}

// A spy is a testing.TB that keeps its failures.
type spy struct {
	testing.TB
	failures []string
}

func (s *spy) Errorf(format string, args ...any) {
	s.failures = append(s.failures, fmt.Sprintf(format, args...))
}

func (s *spy) wantOne(parts ...string) {
	s.Helper()
	for _, part := range parts {
		if len(s.failures) != 1 || !strings.Contains(s.failures[0], part) {
			s.TB.Errorf("failures = %q, want one with %q", s.failures, part)
		}
	}
	s.failures = nil
}

var fetch = tui.Task("fetch", func(context.Context) (string, error) { return "fetched", nil })

func TestAFrameIsASnapshot(t *testing.T) {
	d := testkit.New(echo{}, 10, 1)
	d.Send("a")
	before := d.Frame()
	d.Send([]tui.Msg{"b", []tui.Msg{"c"}})
	d.Resize(4, 2)
	testkit.AssertRows(t, before, "a")
	testkit.AssertRows(t, d.Frame(), "a b")
}

func TestASliceOfKeysIsPressed(t *testing.T) {
	d := testkit.New(echo{}, 10, 1)
	d.Send([]tui.Key{'a', keysim.Enter})
	testkit.AssertRows(t, d.Frame(), "a enter")
}

func TestSendBytes(t *testing.T) {
	d := testkit.New(echo{}, 40, 1)
	d.SendBytes([]byte("é\x1b[Z\x1b[?62;4c\x1b[200~\x1b[A\x1b[201~\x1b"))
	if got, want := d.Model().seen, []string{"é", "shift+tab", "{\x1b[A}", "esc"}; !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestCmdsAndTasksAreInspectable(t *testing.T) {
	d := testkit.New(echo{}, 40, 1)
	d.Send(run{tui.Sequence(tui.Batch(tui.Bell(), fetch.OnQueue("busy")), tui.SetClipboard("copied"), tui.Println("one\x1b[2J"))})
	if tasks := d.Tasks(); len(tasks) != 1 || tasks[0].Key != "fetch" || tasks[0].Queued != "busy" || len(d.Cmds()) != 2 {
		t.Fatalf("tasks = %+v after the commands %v", tasks, d.Cmds())
	}
	d.RunTasks()
	testkit.AssertRows(t, d.Frame(), "busy fetched")
	if got := testkit.CmdsOf[tui.ClipboardCmd](d.Cmds()); len(got) != 1 || got[0].Text != "copied" {
		t.Errorf("clipboard commands = %v", got)
	}
	if got := d.Printed(); !slices.Equal(got, []string{"one"}) {
		t.Errorf("printed %q", got)
	}
}

func TestHandingOverTheTerminal(t *testing.T) {
	d := testkit.New(echo{}, 40, 1)
	editor := exec.Command("no-such-editor")
	d.Send(run{tui.Exec("edit", editor, "edited")})
	if d.Exec("edit").Cmd != editor {
		t.Error("the driver does not show the command")
	}
	d.Exec("edit").Finish(nil)
	d.Send(run{tui.Exec("edit", editor, "edited")})
	d.Exec("edit").Finish(errors.New("crashed"))
	d.Send(run{tui.Suspend()})
	if !d.Suspended() {
		t.Error("the app is not suspended")
	}
	d.Resume()
	testkit.AssertRows(t, d.Frame(), "edited edit: crashed {}")
}

func TestWaitFor(t *testing.T) {
	d := testkit.New(echo{}, 5, 1)
	d.Send(run{tui.After("", time.Minute, "late")})
	err := d.WaitFor(testkit.Shows("late"), time.Second)
	if want := "waited 1s for the text \"late\", but it is not on the screen\n|     |"; err == nil || err.Error() != want {
		t.Errorf("error = %v, want %s", err, want)
	}
	if err := d.WaitFor(testkit.Shows("late"), time.Hour); err != nil || d.Clock().Now().Unix() != 60 {
		t.Errorf("got %v at %v, want no error after a minute", err, d.Clock().Now())
	}
}

func TestOptions(t *testing.T) {
	zone := time.FixedZone("east", 3600)
	ctx := testkit.NewRuntimeCtx(30, 4, testkit.StartTime(time.Unix(60, 0)), testkit.TimeZone(zone),
		testkit.CellSize(8, 6), testkit.Capabilities(tui.Capabilities{Colors: tui.Colors16}))
	ctx.ManualClock().Advance(time.Second)
	width, height := ctx.Size()
	if got := fmt.Sprint(width, height, " ", ctx.Clock().Now().Format(time.TimeOnly)); got != "30 4 01:01:01" {
		t.Errorf("size and time = %s", got)
	}
	if got, want := ctx.Capabilities(), (tui.Capabilities{Colors: tui.Colors16, CellWidth: 8, CellHeight: 6}); got != want {
		t.Errorf("capabilities = %+v, want %+v", got, want)
	}
}

func TestClicking(t *testing.T) {
	d := testkit.NewWidget(widget.Button{ID: "ok", Label: "Fine"}, 20, 3)
	d.ClickText("Fine")
	d.ClickZone("ok")
	if got, pressed := d.Model().Events, tui.Msg(widget.Pressed{ID: "ok"}); !slices.Equal(got, []tui.Msg{pressed, pressed}) {
		t.Errorf("events = %v, want two presses", got)
	}
}

func TestAssertionsShowTheScreen(t *testing.T) {
	s, frame := &spy{TB: t}, testkit.Render(tui.Text("hi").Bold(), 3, 1)
	for want, condition := range map[string]testkit.Condition{
		"not on the screen":                   testkit.Shows("bye"),
		"at col 1, row 0":                     testkit.Lacks("i"),
		`row 0 is "hi", not "ho"`:             testkit.HasRows("ho"),
		"col 0, row 0 is bold":                testkit.HasStyle("hi", tui.Style{}),
		`no text "", but that checks nothing`: testkit.Lacks(""),
		`"a\tb", but that checks nothing`:     testkit.Lacks("a\tb"),
		"it is hidden":                        testkit.CursorAt(0, 0),
		"want a wide screen":                  testkit.That("a wide screen", func(f tui.Frame) bool { return f.Width() > 80 }),
	} {
		testkit.Assert(s, frame, condition)
		s.wantOne(want, "|hi |")
	}
}

func TestMisusePanics(t *testing.T) {
	type driver = *testkit.TestDriver[echo]
	covered := tui.Layers(tui.Zone("z", tui.Text("x")), tui.Layer(tui.Draw(func(tui.Canvas) {})))
	for want, misuse := range map[string]func(driver){
		"after the app had exited":          func(d driver) { d.Send(keysim.Ctrl('c')); d.Send("more") },
		`no task "load" is pending`:         func(d driver) { d.Task("load") },
		"gives a string, not a int":         func(d driver) { d.Task("fetch").Resolve(1) },
		"has already finished":              func(d driver) { task := d.Task("fetch"); task.Run(); task.Run() },
		"with a nil error":                  func(d driver) { d.Task("fetch").Fail(nil) },
		"given the command tui.QuitCmd":     func(d driver) { d.Send(tui.Quit()) },
		"the size -1x2":                     func(d driver) { d.Resize(-1, 2) },
		"cannot move backwards":             func(d driver) { d.AdvanceTime(-1) },
		`cannot click the text "nothing"`:   func(d driver) { d.ClickText("nothing") },
		`there is no zone "none"`:           func(d driver) { d.ClickZone("none") },
		"covered or scrolled off":           func(d driver) { d.Send(show{covered}); d.ClickZone("z") },
		`"ok" did not take the focus: pass`: func(d driver) { d.Send(show{widget.Button{ID: "ok"}}) },
		"call Resume first":                 func(d driver) { d.Send(run{tui.Suspend()}, keysim.Enter) },
		`call Exec("ed").Finish first`:      func(d driver) { d.Send(run{tui.Exec("ed", exec.Command("ed"), nil)}, keysim.Enter) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %s", got)
				}
			}()
			d := testkit.New(echo{}, 10, 2)
			d.Send(run{fetch})
			misuse(d)
		})
	}
}

func TestEveryHandleOfATaskKnowsHowItEnded(t *testing.T) {
	load := run{tui.Task("load", func(context.Context) (string, error) { return "loaded", nil })}
	d := testkit.New(echo{}, 20, 1)
	d.Send(load)
	replaced := d.Task("load")
	d.Send(load)
	finished := d.Task("load")
	if d.RunTasks(); !replaced.Cancelled() || finished.Cancelled() {
		t.Errorf("Cancelled() is %v for the task that was replaced and %v for the one that ran", replaced.Cancelled(), finished.Cancelled())
	}
}

func TestTheFirstFrameOutlastsLaterDrawing(t *testing.T) {
	for name, view := range map[string]func(string) tui.Node{
		"full screen": func(s string) tui.Node { return tui.Text(s) },
		"inline":      func(s string) tui.Node { return tui.Root(tui.Text(s)).Inline() },
		"tall inline": func(s string) tui.Node { return tui.Root(tui.Text(strings.Repeat(s+"\n", 9) + s)).Inline() },
	} {
		driver := testkit.New(echo{view: view("first")}, 10, 3)
		first := driver.Frame()
		want := first.Text()
		driver.Send(show{view("second")})
		if got := first.Text(); got != want || !driver.Frame().Contains("second") {
			t.Errorf("%s: the first frame went from %q to %q, and the next is %q", name, want, got, driver.Frame().Text())
		}
	}
}

func TestAStepPrintsNoMaskedPaste(t *testing.T) {
	var printed string
	field := widget.TextField{ID: "password", Masked: true}
	driver := testkit.New(masked{field}, 20, 1, testkit.OnStep(func(s testkit.Step) { printed += fmt.Sprintf("%v %+v %#v\n", s, s, s) }))
	driver.Send(tui.Paste{Text: "hunter2"})
	if strings.Contains(printed, "hunter2") || driver.Model().field.Value() != "hunter2" {
		t.Errorf("the field holds %q, and the steps print as\n%s", driver.Model().field.Value(), printed)
	}
}

type masked struct{ field widget.TextField }

func (m masked) Init(tui.Ctx) (masked, tui.Cmd) { return m, tui.SetFocus("password") }
func (m masked) View() tui.Node                 { return m.field }

func (m masked) Update(ctx tui.Ctx, msg tui.Msg) (masked, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &m.field)
	return m, cmd
}
