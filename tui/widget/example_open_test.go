package widget_test

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A mailApp has three pages, under its user's keys and theme.
type mailApp struct {
	Keys  tui.KeyMap
	Theme tui.Theme

	tabs    widget.Tabs
	inbox   widget.List[string]
	reply   widget.Form
	confirm widget.ConfirmDialog
	help    widget.Help
	preview tui.Frame
	status  string
}

type mailCommand string

var sendAction = tui.NewAction("send", "ctrl+p")

// A signature is an input of the app's own, which a form skips while it is disabled.
type signature struct{ widget.Button }

func (s signature) Value() string       { return "" }
func (s signature) Clone() widget.Input { return &s }
func (s signature) IsDisabled() bool    { return s.Disabled }

func (a mailApp) Init(tui.Ctx) (mailApp, tui.Cmd) {
	a.tabs = widget.Tabs{ID: "tabs", Titles: []string{"Inbox", "Reply", "Preview"}}
	a.inbox = widget.List[string]{ID: "inbox", Items: widget.Items("Lunch on Friday", "Your invoice", "Build 42 has passed")}
	a.reply = widget.Form{ID: "reply", SubmitLabel: "Send", Fields: []widget.Field{
		{Label: "Text", Input: &widget.Editor{ID: "text", Rows: 1}},
		{Label: "Signature", Required: true, Input: &signature{widget.Button{ID: "sign", Label: "Choose…", Disabled: true}}},
	}}
	a.confirm = widget.ConfirmDialog{ID: "confirm", Text: "Send the reply?"}
	a.help = widget.Help{ID: "help", ShowChord: true}
	terminal := vt.New(24, 2)
	_, _ = terminal.Write([]byte("$ less attachment.txt\r\n:"))
	a.preview = terminal.Frame()
	return a, tui.SetFocus("inbox")
}

func (a mailApp) Update(ctx tui.Ctx, msg tui.Msg) (mailApp, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &a.tabs, &a.inbox, &a.reply, &a.confirm, &a.help)
	switch msg := msg.(type) {
	case mailCommand:
		if a.status = string(msg); msg == "send" {
			a.confirm.Open()
		}
	case widget.Submitted:
		a.status = "sent"
	}
	return a, cmd
}

func (a mailApp) View() tui.Node {
	inbox := tui.Bind(a.inbox,
		tui.On(mailCommand("archive"), "d").Help("archive"),
		tui.On(mailCommand("delete"), "d d").Help("delete"),
		tui.On(mailCommand("delete all"), "d a").Help("delete all"))
	reply := tui.Bind(a.reply, tui.OnAction(mailCommand("send"), sendAction).Override().Help("send"))
	page := tui.Column(tui.Fill(a.tabs.Pages(inbox, reply, tui.ScreenWithCursor(a.preview))), a.help)
	return tui.Keyed(a.Keys, tui.Restyled(a.Theme, tui.Layers(page, a.confirm)))
}

// A key that also starts a chord fires after a pause.
func Example_chord() {
	driver := testkit.New(mailApp{}, 50, 7)
	driver.Send(keysim.Char('d'))
	fmt.Println(driver.Frame().Row(6))
	driver.AdvanceTime(time.Second)
	fmt.Println(driver.Model().status)
	driver.Send(keysim.Type("dd"))
	fmt.Println(driver.Model().status)
	// Output:
	// d …   d delete   a delete all
	// archive
	// delete
}

// An editor takes Ctrl+P for the line above, unless a binding overrides it.
func Example_override() {
	driver := testkit.New(mailApp{}, 50, 12)
	driver.Send(keysim.Ctrl(keysim.PageDown), keysim.Ctrl('p'))
	fmt.Println(driver.Model().confirm.IsOpen())
	// Output: true
}

// A key map and a theme load from a user's config, and a mistake in it is named.
func Example_config() {
	var app mailApp
	fmt.Println(json.Unmarshal([]byte(`{"keys": {"nav.down": "ctrl+n"}, "theme": {"accent": "magenta"}}`), &app))
	driver := testkit.New(app, 50, 7)
	driver.Send(keysim.Ctrl('n'))
	fmt.Println(driver.Model().inbox.Item())

	fmt.Println(json.Unmarshal([]byte(`{"theme": {"accent": "magneta"}}`), &app))
	// Output:
	// <nil>
	// Your invoice true
	// theme: accent: unknown style "magneta": want a colour, fg=, bg=, underline or one of bold, dim, italic, reverse, strike, blink, hidden
}

// Switching tabs from inside a page puts the focus in the new one.
func ExampleTabs_focus() {
	driver := testkit.New(mailApp{}, 50, 12)
	driver.Send(keysim.Ctrl(keysim.PageDown))
	fmt.Println(driver.Layout().Focus())
	// Output: text
}

// The signature is required and empty, but the form does not check it while it is disabled.
func ExampleInput() {
	driver := testkit.New(mailApp{}, 50, 12)
	driver.Send(keysim.Ctrl(keysim.PageDown))
	driver.ClickText("Send")
	fmt.Println(driver.Model().status)
	// Output: sent
}

// Short of room, the line of help keeps the app's own keys.
func ExampleHelp_narrow() {
	driver := testkit.New(mailApp{}, 36, 7)
	fmt.Println(driver.Frame().Row(6))
	// Output: d archive   d d delete   f1 more
}

// The preview is another terminal's frame, whose cursor shows because the view asks for it.
func Example_screenCursor() {
	driver := testkit.New(mailApp{}, 50, 7)
	driver.ClickText("Preview")
	cursor := driver.Frame().Cursor()
	fmt.Println(cursor.Visible, cursor.Col, cursor.Row)
	// Output: true 1 3
}
