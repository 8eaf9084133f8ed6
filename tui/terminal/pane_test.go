package terminal_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/panesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/terminal"
	"github.com/flipbook/flipbook/tui/widget"
)

// desk has a field on its first row and a pane below, two columns in.
type desk struct {
	pane         terminal.Pane
	field        widget.TextField
	hidden, gone bool
	events       []tui.Msg
	bindings     []tui.Binding
}

// change is a message that alters a desk.
type change func(*desk) tui.Cmd

func newDesk() desk {
	return desk{pane: terminal.Pane{ID: "shell", Command: []string{"sh", "-i"}}, field: widget.TextField{ID: "field"}}
}

func (d desk) Init(tui.Ctx) (desk, tui.Cmd) { return d, tui.SetFocus("shell") }

func (d desk) Update(ctx tui.Ctx, msg tui.Msg) (desk, tui.Cmd) {
	widgets := []tui.Widget{&d.field, &d.pane}
	if d.gone {
		widgets = widgets[:1]
	}
	msg, cmd := tui.Route(ctx, msg, widgets...)
	switch msg := msg.(type) {
	case change:
		cmd = msg(&d)
	case terminal.Exited, terminal.Bell, terminal.Copied, terminal.Notified, tui.TextSelected, string:
		d.events = append(slices.Clip(d.events), msg)
	}
	return d, cmd
}

func (d desk) View() tui.Node {
	pane := tui.Row(tui.Fixed(2, tui.Text("")), tui.Fill(d.pane))
	return tui.Bind(tui.Column(tui.Fixed(1, tui.Bind(d.field, d.bindings...)), tui.Fill(tui.If(!d.hidden && !d.gone, pane))),
		tui.On("plain", "f2").Help("plain"), tui.On("chord", "ctrl+x ctrl+s"), tui.On("override", "f3").Override().Help("override"))
}

type deskDriver = testkit.TestDriver[desk]

// open returns a desk whose pane is 12×3.
func open(t *testing.T) (*deskDriver, panesim.Program) {
	driver := testkit.New(newDesk(), 14, 4, testkit.Wire(t))
	return driver, panesim.Attach(driver, "shell")
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func shows(t *testing.T, driver *deskDriver, rows ...string) {
	t.Helper()
	zone := driver.Zone("shell")
	testkit.AssertRows(t, driver.Frame().Crop(zone), rows...)
}

func numbered(from, to int) string {
	var text strings.Builder
	for i := from; i <= to; i++ {
		fmt.Fprintf(&text, "l%d\n", i)
	}
	return text.String()
}

func TestEveryKeyGoesToTheProgramInItsModes(t *testing.T) {
	driver, shell := open(t)
	equal(t, shell.Command, []string{"sh", "-i"})
	driver.Send(keysim.Type("é\t\n"), keysim.Ctrl('c'), keysim.Escape, keysim.Up, keysim.F(2), keysim.Ctrl('x'), keysim.Paste("a\nb"), keysim.F(3))
	equal(t, shell.Read(), "é\t\r\x03\x1b\x1b[A\x1bOQ\x18a\rb")
	equal(t, driver.Model().events, []tui.Msg{"override"})

	shell.Print("\x1b[?1h\x1b[?2004h\x1b[?1004h")
	driver.Send(keysim.Up, keysim.Paste("a"), keysim.Ctrl(']'), keysim.Type("x\t"))
	equal(t, shell.Read(), "\x1bOA\x1b[200~a\x1b[201~\x1b[O\x1b[I")
	equal(t, driver.Model().field.Value(), "x")

	driver.Send(change(func(d *desk) tui.Cmd { return d.pane.Type("ls\r") }))
	equal(t, shell.Read(), "ls\r")
}

func TestEscAndAQuickKeyAreNotMadeIntoAlt(t *testing.T) {
	driver, shell := open(t)
	shell.Print("\x1b[>4;2m") // as vim does
	driver.SendBytes([]byte("\x1b:"))
	equal(t, shell.Read(), "\x1b:")

	caps := testkit.DefaultCapabilities()
	caps.KittyKeyboard = true
	driver.Send(caps, keysim.Parse("alt+j"))
	equal(t, shell.Read(), "\x1b[27;3;106~")
}

func TestAClickKeepsUpdatesWhole(t *testing.T) {
	driver, shell := open(t)
	driver.Send(mousesim.ClickPair(5, 2))
	shell.Print("a\x1b[?2026hb")
	shows(t, driver, "a")
}

func TestTheCursorShowsWhileFocusedAndRunning(t *testing.T) {
	driver, shell := open(t)
	shell.Print("a\n$ ")
	testkit.Assert(t, driver.Frame(), testkit.CursorAt(4, 2))
	driver.Send(keysim.Ctrl(']'))
	testkit.Assert(t, driver.Frame(), testkit.CursorAt(0, 0))
	driver.Send(keysim.Tab)
	shell.Exit(0)
	equal(t, driver.Frame().Cursor().Visible, false)
}

func TestQueriesAreAnswered(t *testing.T) {
	driver, shell := open(t)
	caps := testkit.DefaultCapabilities()
	caps.Background, caps.CellWidth, caps.CellHeight = cell.Hex(0xffeedd), 8, 16
	driver.Send(caps)
	shell.Print("ab\x1b[6n\x1b]11;?\a\x1b[16t")
	equal(t, shell.Read(), "\x1b[1;3R\x1b]11;rgb:ffff/eeee/dddd\a\x1b[6;16;8t")
}

func TestNothingButCellsLeavesThePane(t *testing.T) {
	driver, shell := open(t)
	driver.Send(keysim.Ctrl(']'), keysim.Type("kept"))
	before, modes := len(driver.Cmds()), driver.Modes()
	shell.Print("\x1bc\x1b[2J\x1b[?1003h\x1b[8;50;50t\x1b]2;title\a\a\a\x1b]52;c;aGk=\a\x1b]9;done\a\x1b[99;99Hx")
	shell.Print("\x1b]52;c;aGk=\a")
	testkit.AssertRows(t, driver.Frame(), "kept", "", "", "             x")
	equal(t, driver.Modes(), modes)
	equal(t, driver.Model().pane.Title(), "title")
	copied := terminal.Copied{ID: "shell", Text: "hi"}
	equal(t, driver.Model().events, []tui.Msg{terminal.Bell{ID: "shell"}, copied, terminal.Notified{ID: "shell", Text: "done"}, copied})
	cmds := driver.Cmds()[before:]
	equal(t, len(testkit.CmdsOf[tui.ClipboardCmd](cmds))+len(testkit.CmdsOf[tui.BellCmd](cmds))+len(testkit.CmdsOf[tui.NotifyCmd](cmds)), 0)
}

func TestImagesShow(t *testing.T) {
	driver, shell := open(t)
	shell.Print("\x1bPq\"1;1;20;6#0;2;100;0;0!20~\x1b\\")
	testkit.Assert(t, driver.Frame(), sixel.ImageCount(1))
	shell.Print("\n\n\n\n")
	testkit.Assert(t, driver.Frame(), sixel.ImageCount(0))
	driver.Send(keysim.Shift(keysim.PageUp), keysim.Shift(keysim.PageUp))
	testkit.Assert(t, driver.Frame(), sixel.ImageCount(1))
}

func TestTheMouseIsTheProgramsOnceItAsks(t *testing.T) {
	driver, shell := open(t)
	shell.Print("word")
	driver.Send(mousesim.ClickPair(9, 3))
	equal(t, shell.Read(), "")
	shell.Print("\x1b[?1002;1006h")
	driver.Send(mousesim.Press(3, 1), mousesim.Drag(0, 0), mousesim.Release(0, 0), mousesim.ScrollOnce(2, 2, mousesim.Up))
	equal(t, shell.Read(), "\x1b[<0;2;1M\x1b[<32;1;1M\x1b[<0;1;1m\x1b[<64;1;2M")
	driver.Send(mousesim.ClickPair(3, 1), mousesim.ClickPair(3, 1))
	equal(t, driver.Model().events, nil)

	shell.Print("\x1b[?1002l\x1b[?1049h")
	shell.Read()
	driver.Send(mousesim.ScrollOnce(2, 2, mousesim.Down), keysim.Shift(keysim.PageUp))
	equal(t, shell.Read(), "\x1b[B\x1b[B\x1b[B\x1b[5;2~")
}

func TestScrollbackKeepsItsPlace(t *testing.T) {
	app := newDesk()
	app.pane.Scrollback = 10
	driver := testkit.New(app, 14, 4, testkit.Wire(t))
	shell := panesim.Attach(driver, "shell")
	shell.Print(numbered(1, 8))
	driver.Send(mousesim.ScrollOnce(5, 2, mousesim.Up))
	shows(t, driver, "l4      3/6", "l5", "l6")
	shell.Print(numbered(9, 14))
	shows(t, driver, "l4     9/10", "l5", "l6")
	testkit.AssertRows(t, driver.Model().pane.Frame(), "l13", "l14")
	shell.Print(numbered(15, 20))
	shows(t, driver, "l9    10/10", "l10", "l11")
	driver.Send(keysim.Shift(keysim.PageDown))
	shows(t, driver, "l11    8/10", "l12", "l13")
	driver.Send(keysim.Char('x'))
	shows(t, driver, "l19", "l20")
	equal(t, shell.Read(), "x")
}

func TestSelectionFollowsItsTextAndJoinsWraps(t *testing.T) {
	app := newDesk()
	app.pane.Scrollback = 6
	driver := testkit.New(app, 14, 4, testkit.Wire(t))
	shell := panesim.Attach(driver, "shell")
	shell.Print(numbered(1, 9) + "a line that wraps\nend")
	driver.Send(mousesim.Press(4, 1), mousesim.Drag(13, 3), mousesim.Release(13, 3))
	const text = "line that wraps\nend"
	equal(t, driver.Model().events[0].(tui.TextSelected).Text, text)
	shell.Print("\n" + numbered(1, 3))
	driver.Resize(20, 4)
	driver.Send(keysim.Ctrl('c'), keysim.Ctrl('c'))
	equal(t, testkit.CmdsOf[tui.ClipboardCmd](driver.Cmds()), []tui.ClipboardCmd{{Text: text}})
	equal(t, shell.Read(), "\x03")

	driver.Send(mousesim.DragGesture(2, 1, 3, 2), keysim.Char('x'), keysim.Ctrl('c')) // typing ends a selection
	equal(t, shell.Read(), "x\x03")
}

func TestADragPastTheEdgeSelectsFromTheScrollback(t *testing.T) {
	driver, shell := open(t)
	shell.Print(numbered(1, 9))
	driver.Send(mousesim.Press(13, 2), mousesim.Drag(2, 0))
	driver.AdvanceTime(time.Second)
	driver.Send(mousesim.Release(2, 0))
	equal(t, driver.Model().events[0].(tui.TextSelected).Text+"\n", numbered(1, 9))
}

func TestResizeKeepsText(t *testing.T) {
	driver, shell := open(t)
	shell.Print("0123456789\n$ ")
	driver.Resize(8, 4)
	width, height := shell.Size()
	equal(t, []int{width, height}, []int{6, 3})
	driver.Resize(1, 1)
	driver.Resize(14, 4)
	shows(t, driver, "0123456789", "$")
}

func TestExitLeavesTheScreenAndGivesKeysBack(t *testing.T) {
	driver, shell := open(t)
	shell.Print(numbered(1, 4) + "\x1b[?1000h\x1b[?2026hbye")
	shell.Exit(3)
	shows(t, driver, "l3", "l4", "bye")
	equal(t, driver.Frame().Cell(13, 1).Style.Reverse, true) // for the focus
	driver.Send(keysim.F(2), mousesim.ScrollOnce(5, 2, mousesim.Up))
	shows(t, driver, "l1      2/2", "l2", "l3")
	equal(t, driver.Model().events, []tui.Msg{terminal.Exited{ID: "shell", Code: 3}, "plain"})
	driver.Send(keysim.Ctrl('c'))
	equal(t, driver.Exited(), true)
}

func TestAProgramThatCannotStartSaysWhy(t *testing.T) {
	driver, shell := open(t)
	err := errors.New("no such file")
	shell.Fail(err)
	shows(t, driver, "no such file")
	equal(t, driver.Model().events, []tui.Msg{terminal.Exited{ID: "shell", Code: 127, Err: err}})
}

func TestASynchronizedUpdateShowsWhole(t *testing.T) {
	driver, shell := open(t)
	shell.Print("a\x1b[?2026hb")
	shows(t, driver, "a")
	shell.Print("c\x1b[?2026l")
	shows(t, driver, "abc")
}

func TestRestarting(t *testing.T) {
	for name, again := range map[string]change{
		"Start":      func(d *desk) tui.Cmd { d.pane.Command = []string{"vi"}; return d.pane.Start() },
		"a new pane": func(d *desk) tui.Cmd { d.pane = terminal.Pane{ID: "shell", Command: []string{"vi"}}; return nil },
	} {
		for _, exited := range []bool{false, true} {
			t.Run(fmt.Sprint(name, exited), func(t *testing.T) {
				driver, first := open(t)
				if first.Print("old"); exited {
					first.Exit(0)
				}
				driver.Send(again)
				second := panesim.Attach(driver, "shell")
				first.Print("late")
				second.Print("new")
				driver.Send(keysim.Char('x'))
				shows(t, driver, "new")
				equal(t, []any{first.Ended(), second.Command, second.Read()}, []any{true, []string{"vi"}, "x"})
			})
		}
	}
}

func TestTheProgramEndsWithThePane(t *testing.T) {
	for name, end := range map[string]change{
		"Stop":      func(d *desk) tui.Cmd { d.pane.Stop(); return nil },
		"unrouted":  func(d *desk) tui.Cmd { d.gone = true; return nil },
		"replaced":  func(d *desk) tui.Cmd { d.pane = terminal.Pane{ID: "shell"}; return nil },
		"app quits": func(*desk) tui.Cmd { return tui.Quit() },
	} {
		driver, shell := open(t)
		if driver.Send(end); !shell.Ended() || driver.Model().events != nil {
			t.Errorf("%s: ended is %v, with the events %v", name, shell.Ended(), driver.Model().events)
		}
	}
}

func TestAHiddenPane(t *testing.T) {
	app := newDesk()
	app.hidden = true
	toggle := change(func(d *desk) tui.Cmd { d.hidden = !d.hidden; return nil })
	driver := testkit.New(app, 14, 4, testkit.Wire(t))
	equal(t, len(driver.Sources()), 0)
	driver.Send(toggle, toggle)
	shell := panesim.Attach(driver, "shell")
	shell.Print("unseen")
	driver.Send(toggle)
	shows(t, driver, "unseen")

	driver = testkit.New(app, 14, 4, testkit.Wire(t))
	driver.Send(change(func(d *desk) tui.Cmd { return d.pane.Start() }))
	width, height := panesim.Attach(driver, "shell").Size()
	equal(t, []int{width, height}, []int{80, 24})
}

func TestACopyKeepsItsScreen(t *testing.T) {
	driver, shell := open(t)
	shell.Print("then")
	then := driver.Model().pane
	shell.Print("\rnow \n\n\n\n")
	testkit.AssertRows(t, testkit.Render(tui.Screen(then.Frame()), 12, 3), "then")
}

// twins holds two desks side by side.
type twins struct{ left, right tui.Child }

func (w twins) Init(ctx tui.Ctx) (twins, tui.Cmd) {
	left, first := tui.Start(ctx, "left", newDesk())
	right, second := tui.Start(ctx, "right", newDesk())
	return twins{left, right}, tui.Batch(first, second)
}

func (w twins) Update(ctx tui.Ctx, msg tui.Msg) (twins, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &w.left, &w.right)
	return w, cmd
}

func (w twins) View() tui.Node { return tui.Row(tui.Fill(w.left), tui.Fill(w.right)) }

func TestPanesInChildApps(t *testing.T) {
	driver := testkit.New(twins{}, 20, 3, testkit.Wire(t))
	left, right := panesim.Attach(driver, "left/shell"), panesim.Attach(driver, "right/shell")
	left.Print("one")
	right.Print("two\x1b[?1000;1006h")
	driver.Send(mousesim.ClickPair(13, 2), keysim.Char('x'))
	left.Exit(0)
	testkit.AssertRows(t, driver.Frame(), "", "  one       two")
	equal(t, []any{left.Read(), right.Read(), right.Ended()}, []any{"", "\x1b[<0;2;2M\x1b[<0;2;2mx", false})
}

func TestWhatIsTypedIsSecret(t *testing.T) {
	var steps strings.Builder
	driver := testkit.New(newDesk(), 14, 4, testkit.OnStep(func(step testkit.Step) { fmt.Fprintln(&steps, step) }))
	driver.Send(keysim.Paste("hunter2"), keysim.Char('§'))
	if got := steps.String(); strings.Contains(got, "hunter2") || strings.Contains(got, "§") || !strings.Contains(got, "masked") {
		t.Errorf("the steps are:\n%s", got)
	}
}

func TestInputPastTheLimitIsRefused(t *testing.T) {
	driver := testkit.New(newDesk(), 14, 4)
	half := strings.Repeat("x", 40<<20)
	send := change(func(d *desk) tui.Cmd { return d.pane.Type(half) })
	driver.Send(send, send)
	if errs := driver.ObservedErrors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "over 65 MiB") {
		t.Errorf("got the errors %v", errs)
	}
	equal(t, len(panesim.Attach(driver, "shell").Read()), len(half))
}

func TestExploration(t *testing.T) {
	outcomes := []tui.Msg{terminal.Exited{ID: "shell"}}
	for _, text := range []string{
		strings.Repeat("some 日本語 words\r\n", 30), strings.Repeat("long 語", 90), "\x1b[?1049h", "\x1b[?1049l", "\x1b[?1002;1006h", "\x1b[?1002l",
		"\x1b[H\x1b[2J\x1b[3J", "\x1bc", "\x1b[?2026h", "\a\x1b[6n", "\x1bPq#0;2;100;0;0!30~-!30~\x1b\\",
	} {
		outcomes = append(outcomes, terminal.Output{ID: "shell", Text: text})
	}
	explore.Run(t, newDesk, explore.Runs(60), explore.Size(30, 8), explore.Outcomes("shell", outcomes...),
		explore.Messages(change(func(d *desk) tui.Cmd { return d.pane.Start() }), change(func(d *desk) tui.Cmd { d.hidden = !d.hidden; return nil })),
		explore.Invariant("the program has the pane's size", func(d *deskDriver) error {
			zone, _ := d.Layout().Zone("shell")
			if got := d.Model().pane.Frame(); !d.Exited() && !zone.Rect.Empty() && (got.Width() != zone.Rect.Width || got.Height() != zone.Rect.Height) {
				return fmt.Errorf("it has %dx%d in %v", got.Width(), got.Height(), zone.Rect)
			}
			return nil
		}))
}

func TestAltWithALetterReachesTheProgramInLatin(t *testing.T) {
	for _, kitty := range []bool{true, false} {
		app := newDesk()
		app.bindings = []tui.Binding{tui.On("menu", "alt+в").Global()} // on the key of D
		driver := testkit.New(app, 14, 4, testkit.Capabilities(tui.Capabilities{KittyKeyboard: kitty}))
		driver.Send(keysim.Alt('d'), keysim.Alt('и'))
		equal(t, panesim.Attach(driver, "shell").Read(), map[bool]string{true: "\x1bd\x1bb", false: "\x1bd\x1bи"}[kitty])
	}
}

func TestTextThatAPaneWrappedIsFoundOnTheAppsFrame(t *testing.T) {
	const path = "/a/rather/long/世界/path/to/a/file"
	driver, program := open(t)
	program.Print(path)
	testkit.Assert(t, driver.Frame(), testkit.Shows(path))
	driver.Send(mousesim.DragGesture(3, 1, 5, 2)) // with a selection, the lines are drawn one by one
	testkit.Assert(t, driver.Frame(), testkit.Shows(path))
}

func TestAPlaceholderWithoutAPictureStaysInThePane(t *testing.T) {
	driver, program := open(t)
	program.Print("a\x1b[38;5;1m\U0010eeee\u0305\u0305\U0010eeeeb")
	shows(t, driver, "a  b")
}
