package engine

import (
	"fmt"
	"slices"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// focusState is what the engine knows of the focus beyond the stage's path and the model's flags.
type focusState struct {
	returnTo []string // zones that lost the focus to a modal
	requests []focusRequest
	check    bool // the tree has changed
}

type focusRequest struct {
	tui.FocusCmd
	scope string
}

// forgetFocusIn forgets the zones of a child app that is replaced, since the new one may reuse their IDs.
func (e *Engine) forgetFocusIn(scope string) {
	gone := func(id string) bool { return id != scope && stage.Within(id, scope) }
	e.focus.returnTo = slices.DeleteFunc(e.focus.returnTo, gone)
	if gone(e.stage.Focus) {
		e.stage.Focus, e.focus.check = scope+"/", true // in the child, but no zone of it
	}
}

// nextFocus returns the zone that is step stops from the zone from, or "" if there are none.
func nextFocus(t stage.Tree, from string, step int) string {
	var stops []string
	for i := range t {
		if t[i].TakesFocus() {
			stops = append(stops, t[i].ID)
		}
	}
	if len(stops) == 0 {
		return ""
	}
	at := max(slices.Index(stops, from), 0) + step%len(stops)
	return stops[(at+len(stops))%len(stops)]
}

// moveFocus sends the Focus, or the Error, that a new tree or a request calls for, and reports
// whether there was one.
func (e *Engine) moveFocus() bool {
	f, t := &e.focus, e.drawing.Tree
	if !f.check && len(f.requests) == 0 {
		return false
	}
	f.check = false
	target := f.settle(t, e.stage.Focus)
	for len(f.requests) > 0 {
		request := f.requests[0]
		f.requests = f.requests[1:]
		if request.ID == "" {
			target = nextFocus(t, target, request.Step)
			continue
		}
		switch i := firstFocusable(t, t.Find(stage.Path(request.scope, request.ID))); {
		case i < 0:
			f.check = true
			f.requests = slices.Insert(f.requests, 0, focusRequest{FocusCmd: tui.FocusCmd{ID: target}})
			e.report(request.scope, fmt.Errorf("tui: SetFocus: the view has no focusable zone %q", request.ID))
			return true
		case t[i].Blocked:
			f.remember(t[i].ID)
		default:
			target = t[i].ID
		}
	}
	agreed := target == e.stage.Focus
	for i := range t {
		agreed = agreed && (!t[i].Focusable || t[i].Focused == (t[i].ID == target))
	}
	if !agreed {
		e.sendFocus(target)
	}
	return !agreed
}

func (e *Engine) sendFocus(path string) {
	e.stage.Focus = path
	e.suspects = append(e.suspects, suspect{path: path, focus: true})
	e.deliver("", tui.Focus{ID: path})
}

// settle returns where the focus belongs in a new tree. The model's flags have the last word.
func (f *focusState) settle(t stage.Tree, current string) string {
	flagged := slices.IndexFunc(t, func(n stage.Node) bool { return n.Focused && n.TakesFocus() })
	if i := t.Find(current); i >= 0 {
		if t[i].TakesFocus() && (t[i].Focused || flagged < 0) {
			return current
		}
		if t[i].Blocked {
			f.remember(current)
		}
	}
	if flagged >= 0 {
		return t[flagged].ID
	}
	for at, id := range slices.Backward(f.returnTo) {
		if i := t.Find(id); i >= 0 && t[i].TakesFocus() {
			f.returnTo = f.returnTo[:at]
			return id
		}
	}
	if t.TopModal() < 0 {
		f.returnTo = nil
	}
	for scope := stage.Parent(current); scope != ""; scope = stage.Parent(scope) {
		if i := firstFocusable(t, t.Find(scope)); i >= 0 && !t[i].Blocked {
			return t[i].ID
		}
	}
	return nextFocus(t, "", 0)
}

func (f *focusState) remember(id string) {
	f.returnTo = append(slices.DeleteFunc(f.returnTo, func(old string) bool { return old == id }), id)
}

// firstFocusable returns the first focusable zone in or at node, or -1.
func firstFocusable(t stage.Tree, node int) int {
	for i := node; i >= 0 && i < len(t); i++ {
		if t[i].Focusable && t.Inside(i, node) {
			return i
		}
	}
	return -1
}

// focusPressed moves the focus to the zone of a mouse press.
func (e *Engine) focusPressed(m tui.Mouse) {
	t := e.drawing.Tree
	for i := mouseTarget(t, m); i >= 0 && !t[i].Blocked; i = t[i].Parent {
		if t[i].Focusable {
			if t[i].ID != e.stage.Focus {
				e.sendFocus(t[i].ID)
			}
			return
		}
	}
}
