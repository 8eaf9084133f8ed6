package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Focus is the message that moves the keyboard focus. A widget records whether ID is its own,
// and declares that when it draws its zone.
//
// The first focusable zone gets the focus by itself. Tab, Shift+Tab and a mouse press move it,
// a modal takes it, and it returns when the modal closes. If its zone goes, or its child app is
// replaced, it moves to the first focusable zone of that child, or else of the view.
type Focus struct {
	ID string // "" if nothing in the receiver's scope has the focus
}

// ErrNotRouted is wrapped by the [Error] for a zone that ignores the Focus that it is sent. The
// test driver panics on it.
var ErrNotRouted = errors.New("pass its widget to tui.Route, or record the Focus message in Update")

// FocusCmd is the Cmd that [SetFocus] and [MoveFocus] return.
type FocusCmd struct {
	ID   string
	Step int
}

func (FocusCmd) isCmd() {}

// SetFocus moves the focus to a zone, or to the first focusable zone inside it. It takes effect
// when the view is next drawn, so the same Update can add the zone. If a modal blocks the zone,
// it gets the focus when that closes. If there is no such zone, Update receives an [Error].
func SetFocus(id string) Cmd { return FocusCmd{ID: id} }

// MoveFocus moves the focus along the tab order, backwards for a negative step, wrapping around.
func MoveFocus(step int) Cmd { return FocusCmd{Step: step} }

// focusState is what the Stage knows of the focus beyond the flags in the model.
type focusState struct {
	current  string
	returnTo []string // zones that lost the focus to a modal
	requests []focusRequest
	check    bool // the tree has changed
	moved    bool // a Focus has been sent, and not yet seen to have had its effect
}

type focusRequest struct {
	FocusCmd
	scope string
}

// restart forgets the zones of a child app that is replaced, since the new one may reuse their IDs.
func (f *focusState) restart(scope string) {
	gone := func(id string) bool { return id != scope && inScope(id, scope) }
	if f.returnTo = slices.DeleteFunc(f.returnTo, gone); gone(f.current) {
		f.current, f.check = scope+"/", true // in the child, but no zone of it
	}
}

func (n *treeNode) takesFocus() bool { return n.focusable && !n.blocked }

// nextFocus returns the zone that is step stops from the zone from, or "" if there are none.
func (t tree) nextFocus(from string, step int) string {
	var stops []string
	for i := range t {
		if t[i].takesFocus() {
			stops = append(stops, t[i].id)
		}
	}
	if len(stops) == 0 {
		return ""
	}
	at := max(slices.Index(stops, from), 0) + step%len(stops)
	return stops[(at+len(stops))%len(stops)]
}

// due returns the Focus, or the Error in a Scoped, that t or a request calls for, or nil.
func (f *focusState) due(t tree) Msg {
	f.check = false
	target := f.settle(t)
	for len(f.requests) > 0 {
		request := f.requests[0]
		f.requests = f.requests[1:]
		if request.ID == "" {
			target = t.nextFocus(target, request.Step)
			continue
		}
		switch i := t.firstFocusable(t.find(Path(request.scope, request.ID))); {
		case i < 0:
			f.check = true
			f.requests = slices.Insert(f.requests, 0, focusRequest{FocusCmd: FocusCmd{ID: target}})
			return Scoped{request.scope, Error{Err: fmt.Errorf("tui: SetFocus: the view has no focusable zone %q", request.ID)}}
		case t[i].blocked:
			f.remember(t[i].id)
		default:
			target = t[i].id
		}
	}
	agreed := target == f.current
	for i := range t {
		agreed = agreed && (!t[i].focusable || t[i].focused == (t[i].id == target))
	}
	if agreed {
		return nil
	}
	f.current, f.moved = target, true
	return Focus{target}
}

// ignored returns the Error, in a Scoped, for a zone that no widget of Route's has and that did not
// take the focus, or nil. Without it a forgotten dialog would trap the user with no word of why.
func (f *focusState) ignored(t tree, routed map[string]bool) Msg {
	f.moved = false
	if i := t.find(f.current); i >= 0 && !t[i].focused && !routed[f.current] {
		return Scoped{Msg: Error{Err: fmt.Errorf("tui: the zone %q did not take the focus: %w", f.current, ErrNotRouted)}}
	}
	return nil
}

// settle returns where the focus belongs in a new tree. The model's flags have the last word.
func (f *focusState) settle(t tree) string {
	flagged := slices.IndexFunc(t, func(n treeNode) bool { return n.focused && n.takesFocus() })
	if i := t.find(f.current); i >= 0 {
		if t[i].takesFocus() && (t[i].focused || flagged < 0) {
			return f.current
		}
		if t[i].blocked {
			f.remember(f.current)
		}
	}
	if flagged >= 0 {
		return t[flagged].id
	}
	for at, id := range slices.Backward(f.returnTo) {
		if i := t.find(id); i >= 0 && t[i].takesFocus() {
			f.returnTo = f.returnTo[:at]
			return id
		}
	}
	if t.topModal() < 0 {
		f.returnTo = nil
	}
	for scope := f.current; strings.Contains(scope, "/"); {
		scope = scope[:strings.LastIndexByte(scope, '/')]
		if i := t.firstFocusable(t.find(scope)); i >= 0 && !t[i].blocked {
			return t[i].id
		}
	}
	return t.nextFocus("", 0)
}

func (f *focusState) remember(id string) {
	f.returnTo = append(slices.DeleteFunc(f.returnTo, func(old string) bool { return old == id }), id)
}

// firstFocusable returns the first focusable zone in or at node, or -1.
func (t tree) firstFocusable(node int) int {
	for i := node; i >= 0 && i < len(t); i++ {
		if t[i].focusable && t.inside(i, node) {
			return i
		}
	}
	return -1
}

// pressed returns the Focus message that a mouse press calls for, or nil.
func (f *focusState) pressed(t tree, m Mouse) Msg {
	for i := t.mouseTarget(m); i >= 0 && !t[i].blocked; i = t[i].parent {
		if !t[i].focusable {
			continue
		}
		if t[i].id == f.current {
			break
		}
		f.current, f.moved = t[i].id, true
		return Focus{f.current}
	}
	return nil
}
