package widget_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// pictureAfter holds a lone widget, in wire mode, to its golden after some input.
func pictureAfter[W any, P widgetPointer[W]](t *testing.T, name string, w W, width, height int, input ...tui.Msg) {
	t.Helper()
	d := testkit.NewWidget[W, P](w, width, height, testkit.Wire(t))
	d.Send(input...)
	d.RunTasks()
	assertPicture(t, d.Frame(), name)
}

func TestInputPictures(t *testing.T) {
	pictureAfter(t, "textfield", cityField(), 32, 6, press("L down down"))
	pictureAfter(t, "textfield-error", widget.TextField{ID: "f", Prompt: "Email ", Validate: needsAt}, 32, 2, keysim.Type("zoe.example.com\n"))
	pictureAfter(t, "textfield-masked", widget.TextField{ID: "f", Prompt: "Password ", Masked: true}, 32, 1, keysim.Type("open sesame"))
	pictureAfter(t, "editor", widget.Editor{ID: "e", LineNumbers: true,
		Initial: "# Release notes\n\nLong lines wrap between words, and the cursor moves by row.\n\n- Undo\n- Selection\n- Paste",
	}, 44, 6, press("down down ctrl+right right ctrl+shift+right ctrl+shift+right"))
	pictureAfter(t, "button", widget.Button{ID: "b", Label: "Save"}, 8, 1)
	pictureAfter(t, "checkbox", widget.Checkbox{ID: "c", Label: "Wrap long lines"}, 20, 1, keysim.Space)
	pictureAfter(t, "radiogroup", widget.RadioGroup{ID: "r", Options: fruits[:3], Initial: "Banana"}, 20, 3)
	pictureAfter(t, "select", widget.Select{ID: "s", Options: fruits, Initial: "Apple"}, 20, 8, press("enter down"))
	pictureAfter(t, "form", contactForm(), 44, 9, keysim.Type("Zoe\nzoe.example.com\n"))
	pictureAfter(t, "menubar", menuBar(), 36, 8, press("f10 down"))

	d := testkit.New(newPageModel(widget.MenuBar{ID: "m"}, tui.On(tui.Quit(), "ctrl+q").Help("quit")), 78, 10, testkit.Wire(t))
	d.Send(keysim.Tab)
	assertPicture(t, d.Frame().Crop(tui.Rect{Row: 9, Width: 60, Height: 1}), "help")
	d.Send(keysim.Tab, keysim.F(1))
	zone, _ := d.Layout().Zone("help")
	assertPicture(t, d.Frame().Crop(zone.Rect), "help-full")
}

func TestDialogPictures(t *testing.T) {
	pictureAfter(t, "dialog-message", opened(widget.MessageDialog{ID: "d", Title: "Exported", Text: "The report is in report.pdf."}), 44, 12)
	pictureAfter(t, "dialog-confirm", opened(widget.ConfirmDialog{
		ID: "d", Title: "Delete notes.md?", Text: "This cannot be undone.", Dangerous: true,
	}), 44, 12)
	pictureAfter(t, "dialog-input", opened(widget.InputDialog{
		ID: "d", Title: "Rename", Text: "New name:", Field: widget.TextField{Initial: "notes.md"},
	}), 44, 12)
	pictureAfter(t, "dialog-choice", opened(widget.ChoiceDialog{ID: "d", Title: "Fruit", Options: fruits, Initial: "Banana"}), 44, 12)
	pictureAfter(t, "dialog-wait", opened(widget.WaitDialog{ID: "d", Text: "Uploading 3 files…", CancelLabel: "Cancel"}), 44, 12)

	for name, folders := range map[string]bool{"filepicker": false, "folderpicker": true} {
		d := testkit.New(newPageModel(widget.FilePicker{ID: "d", FS: project, Dir: "docs", Folders: folders}), 60, 24, testkit.Wire(t))
		d.Send(change[widget.FilePicker]((*widget.FilePicker).Open))
		d.RunTasks()
		d.Send(keysim.Backspace)
		d.RunTasks()
		zone, _ := d.Layout().Zone("d")
		assertPicture(t, d.Frame().Crop(zone.Rect), name)
	}
}
