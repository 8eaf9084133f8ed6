package widget

import (
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// The actions of the widgets, which docs/keys.md lists. Those of text inputs are in bufferkeys.go.
var (
	navUp       = newAction("nav.up", "up", "k")
	navDown     = newAction("nav.down", "down", "j")
	navLeft     = newAction("nav.left", "left")
	navRight    = newAction("nav.right", "right")
	navPageUp   = newAction("nav.page-up", "pgup")
	navPageDown = newAction("nav.page-down", "pgdown")
	navHalfUp   = newAction("nav.half-page-up")
	navHalfDown = newAction("nav.half-page-down")
	navFirst    = newAction("nav.first", "home")
	navLast     = newAction("nav.last", "end")
	navOpen     = newAction("nav.open", "enter")
	navClose    = newAction("nav.close", "esc")
	navSearch   = newAction("nav.search", "/")

	// These stand for navUp and navDown where letters are typed or left to the app.
	choiceUp   = newAction("choice.up", "up")
	choiceDown = newAction("choice.down", "down")

	markToggle   = newAction("mark.toggle", "space")
	markAll      = newAction("mark.all", "ctrl+a")
	markUp       = newAction("mark.up", "shift+up")
	markDown     = newAction("mark.down", "shift+down")
	markPageUp   = newAction("mark.page-up", "shift+pgup")
	markPageDown = newAction("mark.page-down", "shift+pgdown")
	markFirst    = newAction("mark.first", "shift+home")
	markLast     = newAction("mark.last", "shift+end")

	tableSort       = newAction("table.sort", "s")
	tableNarrow     = newAction("table.narrow", "<")
	tableWiden      = newAction("table.widen", ">")
	treeToggle      = newAction("tree.toggle", "space")
	treeExpandAll   = newAction("tree.expand-all")
	treeCollapseAll = newAction("tree.collapse-all")
	logNext         = newAction("log.next-match", "n")
	logPrevious     = newAction("log.previous-match", "N")

	tabsPrevious = newAction("tabs.previous", "ctrl+pgup")
	tabsNext     = newAction("tabs.next", "ctrl+pgdown")
	splitLeft    = newAction("split.left", "alt+left", "alt+-")
	splitRight   = newAction("split.right", "alt+right", "alt+=")
	splitUp      = newAction("split.up", "alt+up", "alt+-")
	splitDown    = newAction("split.down", "alt+down", "alt+=")

	buttonPress    = newAction("button.press", "enter", "space")
	checkboxToggle = newAction("checkbox.toggle", "space")
	radioChoose    = newAction("radio.choose", "space")
	selectOpen     = newAction("select.open", "enter", "space", "alt+down")
	formPrevious   = newAction("form.previous", "up")
	formNext       = newAction("form.next", "down")
	formAccept     = newAction("form.accept", "enter")

	menuOpen     = newAction("menu.open", "f10")
	menuPrevious = newAction("menu.previous", "shift+tab")
	menuNext     = newAction("menu.next", "tab")
	helpToggle   = newAction("help.toggle", "f1")
	dialogYes    = newAction("dialog.yes", "y")
	dialogNo     = newAction("dialog.no", "n")
	filesParent  = newAction("files.parent", "backspace", "left")
	filesHidden  = newAction("files.hidden", ".")

	paletteOpen   = newAction("palette.open", "ctrl+p")
	toastsDismiss = newAction("toasts.dismiss", "alt+x")

	fieldSubmit   = newAction("field.submit", "enter")
	fieldOlder    = newAction("field.older", "up", "ctrl+p")
	fieldNewer    = newAction("field.newer", "down", "ctrl+n")
	fieldComplete = newAction("field.complete", "tab")

	editorUp             = newAction("editor.up", "up", "ctrl+p")
	editorDown           = newAction("editor.down", "down", "ctrl+n")
	editorPageUp         = newAction("editor.page-up", "pgup")
	editorPageDown       = newAction("editor.page-down", "pgdown")
	editorSelectUp       = newAction("editor.select-up", "shift+up")
	editorSelectDown     = newAction("editor.select-down", "shift+down")
	editorSelectPageUp   = newAction("editor.select-page-up", "shift+pgup")
	editorSelectPageDown = newAction("editor.select-page-down", "shift+pgdown")
	editorNewLine        = newAction("editor.new-line", "enter", "alt+enter", "ctrl+j", "shift+enter")
	editorSubmit         = newAction("editor.submit", "enter")
	editorIndent         = newAction("editor.indent", "tab")
)

// widgetActions is all of them, by which help tells them from the app's.
var widgetActions = map[tui.Action]bool{}

func newAction(name string, keys ...string) tui.Action {
	action := tui.NewAction(name, keys...)
	widgetActions[action] = true
	return action
}

func init() {
	stage.Overlap("nav", "mark", "table", "tree", "log", "radio", "menu")
	stage.Overlap("choice", "radio", "select", "menu")
	stage.Overlap("edit", "field", "editor")
}

// The actions that move through rows, as scroller.travel takes them.
var (
	jumps       = []tui.Action{navPageUp, navPageDown, navFirst, navLast, navHalfUp, navHalfDown}
	rowMoves    = append([]tui.Action{navUp, navDown}, jumps...)
	choiceMoves = append([]tui.Action{choiceUp, choiceDown}, jumps...)
)

// A press is a key, or an action that is called for by name, on its way to the widget with an ID.
type press struct {
	ctx tui.Ctx
	id  string
	msg tui.Msg
}

func isPress(msg tui.Msg) bool {
	switch msg.(type) {
	case tui.Key, tui.Action:
		return true
	}
	return false
}

// among returns the first of actions that p calls for, or the zero Action.
func (p press) among(actions ...tui.Action) tui.Action {
	for _, a := range actions {
		if a.Matches(p.ctx, p.id, p.msg) {
			return a
		}
	}
	return tui.Action{}
}

func (p press) is(actions ...tui.Action) bool { return p.among(actions...) != tui.Action{} }

// text returns the character that p types, or "".
func (p press) text() string {
	key, _ := p.msg.(tui.Key)
	return key.Text()
}
