package widget_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type opener[W any] interface {
	widgetPointer[W]
	Open()
	IsOpen() bool
}

func opening[W any, P opener[W]]() change[W] {
	return func(w *W) tui.Cmd {
		P(w).Open()
		return nil
	}
}

func opened[W any, P opener[W]](dialog W) W {
	P(&dialog).Open()
	return dialog
}

// assertAnswers opens a dialog over a page twice for each script of keys, and checks that it sends
// only its answer, closes, and gives the focus back.
func assertAnswers[W any, P opener[W]](t *testing.T, dialog W, answers map[string]tui.Msg) {
	t.Helper()
	for keys, answer := range answers {
		t.Run(keys, func(t *testing.T) {
			d := newPage[W, P](dialog, 60, 20)
			d.Send(keysim.Tab)
			before := d.Frame().Text()
			for range 2 {
				d.Send(opening[W, P]())
				d.ClickText("Go")
				d.Send(press(keys))
			}
			assertOnly(t, d.Model().events, answer, answer)
			assertEqual(t, "focus", d.Layout().Focus(), "button")
			assertEqual(t, "screen", d.Frame().Text(), before)
		})
	}
}

var dismissed = widget.Dismissed{ID: "d"}

func confirmed(value string) tui.Msg { return widget.Confirmed{ID: "d", Value: value} }

func TestMessageDialog(t *testing.T) {
	assertAnswers(t, widget.MessageDialog{ID: "d", Text: "Saved."}, map[string]tui.Msg{"enter": dismissed, "x tab esc": dismissed})
}

func TestALongMessageScrollsAboveItsButton(t *testing.T) {
	d := testkit.NewWidget(opened(widget.MessageDialog{ID: "d", Text: numberedLines(50)}), 50, 12)
	testkit.AssertContains(t, d.Frame(), "row 0", "[ OK ]")
	d.Send(keysim.Tab, keysim.End)
	testkit.AssertContains(t, d.Frame(), "row 49", "[ OK ]")
	d.Send(mousesim.ScrollOnce(25, 4, mousesim.Up))
	testkit.Assert(t, d.Frame(), testkit.Lacks("row 49"))
}

func TestConfirmDialog(t *testing.T) {
	assertAnswers(t, widget.ConfirmDialog{ID: "d", Text: "Sure?"}, map[string]tui.Msg{
		"enter": confirmed(""), "y": confirmed(""), "n": dismissed, "esc": dismissed, "right space": dismissed, "tab tab enter": confirmed(""),
	})
	assertAnswers(t, widget.ConfirmDialog{ID: "d", Dangerous: true}, map[string]tui.Msg{"enter": dismissed, "left enter": confirmed("")})
}

func TestInputDialog(t *testing.T) {
	assertAnswers(t, widget.InputDialog{ID: "d", Field: widget.TextField{Initial: "a@b", Validate: needsAt}}, map[string]tui.Msg{
		"enter": confirmed("a@b"), "right c enter": confirmed("a@bc"), "y enter @ enter": confirmed("y@"),
		"n tab enter @ enter": confirmed("n@"), "x esc": dismissed,
	})
}

func TestChoiceDialog(t *testing.T) {
	assertAnswers(t, widget.ChoiceDialog{ID: "d", Options: fruits, Initial: "Banana"}, map[string]tui.Msg{
		"enter": confirmed("Banana"), "end tab enter": confirmed("Cherry"), "down esc": dismissed,
	})
	assertAnswers(t, widget.ChoiceDialog{ID: "d"}, map[string]tui.Msg{"enter tab enter tab enter": dismissed})
}

func TestWaitDialog(t *testing.T) {
	assertAnswers(t, widget.WaitDialog{ID: "d", CancelLabel: "Stop"}, map[string]tui.Msg{"enter": dismissed, "esc": dismissed})

	d := newPage(widget.WaitDialog{ID: "d", Text: "Working"}, 60, 20)
	d.Send(opening[widget.WaitDialog](), press("esc enter x"))
	d.AdvanceTime(100 * time.Millisecond)
	testkit.AssertContains(t, d.Frame(), "⠙ Working")
	d.Send(change[widget.WaitDialog](func(w *widget.WaitDialog) tui.Cmd {
		w.Close()
		return nil
	}))
	assertOnly(t, d.Model().events)
	assertEqual(t, "timers", len(d.Subs()), 0)
	assertEqual(t, "focus", d.Layout().Focus(), "field")
}

func TestDialogsAtAnySize(t *testing.T) {
	text := strings.Repeat("日本語 words ", 9)
	sweep(t, widget.MessageDialog{ID: "d"})
	sweep(t, opened(widget.MessageDialog{ID: "d", Title: text, Text: text}))
	sweep(t, opened(widget.ConfirmDialog{ID: "d"}))
	sweep(t, opened(widget.InputDialog{ID: "d", Text: text, Field: widget.TextField{Validate: needsAt}}))
	sweep(t, opened(widget.ChoiceDialog{ID: "d"}))
	sweep(t, opened(widget.ChoiceDialog{ID: "d", Text: text, Options: fruits}))
	sweep(t, opened(widget.WaitDialog{ID: "d", Text: text}))
	eachSize(t, func(width, height int) {
		browse(widget.FilePicker{FS: project, Dir: "docs/日本語"}, width, height, "backspace end enter")
	})
}

var project = fstest.MapFS{
	".env": {}, "go.mod": {}, "main.go": {}, "README.md": {}, "cmd/tool/main.go": {},
	"docs/guide.md": {}, "docs/Logo.PNG": {}, "docs/日本語/a.md": {},
	"manual": {Mode: fs.ModeSymlink, Data: []byte("docs")},
}

type pickerDriver = testkit.TestDriver[page[widget.FilePicker, *widget.FilePicker]]

// browse opens a picker and presses keys, letting it read a folder after each.
func browse(picker widget.FilePicker, width, height int, keys string) *pickerDriver {
	picker.ID = "d"
	d := newPage(picker, width, height)
	for _, msg := range append([]tui.Msg{change[widget.FilePicker]((*widget.FilePicker).Open)}, press(keys)...) {
		d.Send(msg)
		d.RunTasks()
	}
	return d
}

func TestFilePicker(t *testing.T) {
	for _, test := range []struct {
		picker widget.FilePicker
		keys   string
		want   tui.Msg
	}{
		{widget.FilePicker{}, "end enter", confirmed("README.md")},
		{widget.FilePicker{}, "enter enter enter", confirmed("cmd/tool/main.go")},
		{widget.FilePicker{}, "down down enter down tab enter", confirmed("manual/guide.md")},
		{widget.FilePicker{}, "backspace . down down down enter", confirmed(".env")},
		{widget.FilePicker{}, "enter esc", dismissed},
		{widget.FilePicker{}, "/ . m x backspace d enter enter", confirmed("README.md")},
		{widget.FilePicker{}, "/ c m enter enter enter enter", confirmed("cmd/tool/main.go")},
		{widget.FilePicker{Dir: "docs/"}, "backspace enter end enter", confirmed("docs/Logo.PNG")},
		{widget.FilePicker{Dir: "docs"}, "home enter end enter", confirmed("README.md")},
		{widget.FilePicker{Dir: "docs", Extensions: []string{".png"}}, "down enter", confirmed("docs/Logo.PNG")},
		{widget.FilePicker{Folders: true}, "tab enter", confirmed(".")},
		{widget.FilePicker{Folders: true}, "end enter tab enter", confirmed("manual")},
		{widget.FilePicker{Folders: true, Dir: "gone"}, "tab enter esc", dismissed},
		{widget.FilePicker{Dir: "/absolute"}, "enter end enter", confirmed("README.md")},
	} {
		t.Run(test.keys, func(t *testing.T) {
			test.picker.FS = project
			assertOnly(t, browse(test.picker, 60, 24, test.keys).Model().events, test.want)
		})
	}
}

func TestFilePickerPicksNothingFromAFolderThatItIsLeaving(t *testing.T) {
	for folders, keys := range map[bool]string{false: "enter end enter", true: "enter tab enter"} {
		d := browse(widget.FilePicker{FS: project, Folders: folders}, 60, 24, "")
		d.Send(press(keys))
		assertOnly(t, d.Model().events)
		d.RunTasks()
		testkit.AssertContains(t, d.Frame(), "/cmd", "tool/")
	}
}

// lockedFS refuses one folder.
type lockedFS struct{ fs.FS }

func (l lockedFS) Open(name string) (fs.File, error) {
	if name == "cmd" {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.FS.Open(name)
}

func TestFilePickerSaysWhyItCannotRead(t *testing.T) {
	d := browse(widget.FilePicker{FS: lockedFS{project}}, 60, 24, "enter")
	testkit.AssertContains(t, d.Frame(), "open cmd: permission denied", "README.md")
	testkit.AssertContains(t, browse(widget.FilePicker{}, 60, 24, "").Frame(), "the picker has no FS")
}

func TestFilePickerShowsTheEndOfALongPath(t *testing.T) {
	d := browse(widget.FilePicker{FS: project, Dir: "docs/日本語"}, 14, 24, "")
	testkit.AssertContains(t, d.Frame(), "…/日本語")
}

func TestADialogMeasuresWithItsBorder(t *testing.T) {
	dialog := widget.ConfirmDialog{ID: "d", Title: "Sure", Text: "Delete it?"}
	dialog.Open()
	frame := testkit.Render(tui.Column(dialog, tui.Text("below")), 40, 8)
	testkit.AssertContains(t, frame, "Delete it?", "[ Yes ]", "below")
}
