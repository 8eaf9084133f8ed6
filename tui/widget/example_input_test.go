package widget_test

import (
	"errors"
	"fmt"
	"strconv"
	"testing/fstest"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func ExampleTextField() {
	port := widget.TextField{ID: "port", Prompt: "Port ", Validate: func(text string) error {
		if _, err := strconv.ParseUint(text, 10, 16); err != nil {
			return errors.New("a number up to 65535")
		}
		return nil
	}}
	driver := testkit.NewWidget(port, 30, 2)
	driver.Send(keysim.Type("80800\n"))
	fmt.Println(driver.Frame().Text())
	// Output:
	// Port 80800
	// ✗ a number up to 65535
}

func ExampleCompleteFrom() {
	city := widget.TextField{ID: "city", Complete: widget.CompleteFrom("Lisbon", "London", "Oslo")}
	driver := testkit.NewWidget(city, 30, 6)
	driver.Send(keysim.Type("lo\t"))
	fmt.Println(driver.Model().Widget.Value())
	// Output: London
}

func ExampleEditor() {
	notes := widget.Editor{ID: "notes", LineNumbers: true, Placeholder: "Write here"}
	driver := testkit.NewWidget(notes, 24, 4)
	driver.Send(keysim.Type("Long lines wrap between words.\nUndo oops"), keysim.Ctrl('z'))
	fmt.Println(driver.Frame().Text())
	// Output:
	//   1 Long lines wrap
	//     between words.
	//   2 Undo
}

func ExampleButton() {
	save := widget.Button{ID: "save", Label: "Save"}
	driver := testkit.NewWidget(save, 10, 1)
	driver.ClickText("Save")
	fmt.Printf("%#v\n", driver.Model().Events[0])
	// Output: widget.Pressed{ID:"save"}
}

func ExampleCheckbox() {
	wrap := widget.Checkbox{ID: "wrap", Label: "Wrap long lines"}
	driver := testkit.NewWidget(wrap, 20, 1)
	driver.Send(keysim.Space)
	fmt.Println(driver.Frame().Text(), driver.Model().Widget.Checked)
	// Output: [x] Wrap long lines true
}

func ExampleRadioGroup() {
	size := widget.RadioGroup{ID: "size", Options: []string{"Small", "Large"}, Initial: "Small"}
	driver := testkit.NewWidget(size, 20, 2)
	driver.Send(keysim.Down)
	fmt.Println(driver.Frame().Text())
	// Output:
	// ( ) Small
	// (•) Large
}

func ExampleSelect() {
	fruit := widget.Select{ID: "fruit", Options: []string{"Apple", "Cherry"}, Placeholder: "Choose…"}
	driver := testkit.NewWidget(fruit, 20, 5)
	driver.Send(keysim.Type("ch\n"))
	fmt.Println(driver.Model().Widget.Value())
	// Output: Cherry
}

func ExampleForm() {
	login := widget.Form{ID: "login", SubmitLabel: "Log in", Fields: []widget.Field{
		{Label: "User", Required: true, Input: &widget.TextField{ID: "user"}},
		{Label: "Password", Required: true, Input: &widget.TextField{ID: "password", Masked: true}},
	}}
	driver := testkit.NewWidget(login, 30, 5)
	driver.Send(keysim.Type("zoe\n\n"))
	fmt.Println(driver.Frame().Text())
	// Output:
	// User *      zoe
	//
	// Password *
	//             ✗ required
	//             [ Log in ]
}

func ExampleMenuBar() {
	menu := widget.MenuBar{ID: "menu", Menus: []widget.Menu{
		{Title: "File", Items: []widget.MenuItem{
			{ID: "open", Label: "Open…", Key: "ctrl+o"},
			{},
			{ID: "quit", Label: "Quit", Key: "ctrl+q"},
		}},
	}}
	driver := testkit.NewWidget(menu, 30, 6)
	driver.Send(keysim.F(10), keysim.Down, keysim.Enter)
	fmt.Printf("%+v\n", driver.Model().Events[0])
	// Output: {ID:menu Item:quit}
}

// fileScreen asks before it deletes.
type fileScreen struct {
	status  string
	confirm widget.ConfirmDialog
	help    widget.Help
}

type askToDelete struct{}

func (s fileScreen) Init(tui.Ctx) (fileScreen, tui.Cmd) {
	s.status = "notes.md"
	s.confirm = widget.ConfirmDialog{ID: "delete", Title: "Delete notes.md?", Dangerous: true}
	s.help = widget.Help{ID: "help"}
	return s, nil
}

func (s fileScreen) Update(ctx tui.Ctx, msg tui.Msg) (fileScreen, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.confirm, &s.help)
	switch msg.(type) {
	case askToDelete:
		s.confirm.Open()
	case widget.Confirmed:
		s.status = "deleted"
	}
	return s, cmd
}

func (s fileScreen) View() tui.Node {
	page := tui.Bind(tui.Column(tui.Text(s.status), s.help),
		tui.On(askToDelete{}, "d").Help("delete"),
		tui.On(tui.Quit(), "q").Help("quit"))
	return tui.Layers(page, s.confirm)
}

func ExampleHelp() {
	fmt.Println(testkit.New(fileScreen{}, 40, 2).Frame().Text())
	// Output:
	// notes.md
	// d delete   q quit   f1 more
}

func ExampleConfirmDialog() {
	driver := testkit.New(fileScreen{}, 40, 12)
	driver.Send(keysim.Type("dy"))
	fmt.Println(driver.Model().status)
	// Output: deleted
}

func ExampleMessageDialog() {
	done := widget.MessageDialog{ID: "done", Title: "Exported", Text: "The report is in report.pdf."}
	done.Open()
	fmt.Println(testkit.NewWidget(done, 38, 4).Frame().Text())
	// Output:
	// ╭─ Exported ─────────────────────────╮
	// │  The report is in report.pdf.      │
	// │                            [ OK ]  │
	// ╰────────────────────────────────────╯
}

func ExampleInputDialog() {
	rename := widget.InputDialog{ID: "rename", Title: "Rename", Field: widget.TextField{Initial: "notes.md"}}
	rename.Open()
	driver := testkit.NewWidget(rename, 40, 12)
	driver.Send(keysim.Type("todo.md\n"))
	fmt.Printf("%+v\n", driver.Model().Events[0])
	// Output: {ID:rename Value:todo.md}
}

func ExampleChoiceDialog() {
	format := widget.ChoiceDialog{ID: "format", Title: "Export as", Options: []string{"PDF", "HTML"}}
	format.Open()
	driver := testkit.NewWidget(format, 40, 12)
	driver.Send(keysim.Down, keysim.Enter)
	fmt.Printf("%+v\n", driver.Model().Events[0])
	// Output: {ID:format Value:HTML}
}

func ExampleWaitDialog() {
	uploading := widget.WaitDialog{ID: "uploading", Text: "Uploading…", CancelLabel: "Cancel"}
	uploading.Open()
	driver := testkit.NewWidget(uploading, 40, 12)
	driver.Send(keysim.Escape)
	fmt.Printf("%#v\n", driver.Model().Events[0])
	// Output: widget.Dismissed{ID:"uploading"}
}

// openScreen starts by asking for a picture.
type openScreen struct {
	picker widget.FilePicker
	path   string
}

func (s openScreen) Init(tui.Ctx) (openScreen, tui.Cmd) {
	files := fstest.MapFS{"art/logo.png": {}, "art/brief.txt": {}}
	s.picker = widget.FilePicker{ID: "open", FS: files, Dir: "art", Extensions: []string{".png"}}
	cmd := s.picker.Open()
	return s, cmd
}

func (s openScreen) Update(ctx tui.Ctx, msg tui.Msg) (openScreen, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.picker)
	if picked, ok := msg.(widget.Confirmed); ok {
		s.path = picked.Value
	}
	return s, cmd
}

func (s openScreen) View() tui.Node { return tui.Layers(tui.Text(s.path), s.picker) }

func ExampleFilePicker() {
	driver := testkit.New(openScreen{}, 60, 24)
	driver.RunTasks()
	driver.Send(keysim.Enter)
	fmt.Println(driver.Frame().Text())
	// Output: art/logo.png
}
