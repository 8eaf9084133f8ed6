package engine

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// A roster is the widgets and child apps whose subscriptions count: for each app, those that it
// last passed to Route.
type roster struct {
	apps   map[string]*holder // by scope
	layout bool               // a Layout has been sent since the last listing
}

// A holder is an app with the subscribers that it holds.
type holder struct {
	members []member
	updated bool // it has had a turn since the last listing
	listed  bool // during a listing
	nested  bool // no app holds it, so a widget must
}

type member struct {
	path string
	tui.Subscriber
}

func members(scope string, widgets []stage.Widget) []member {
	var found []member
	for _, w := range widgets {
		if s, ok := w.(tui.Subscriber); ok {
			found = append(found, member{stage.Path(scope, w.ZoneID()), s})
		}
	}
	return found
}

// noteTurn takes in an app's Init or Update. One that does not call Route keeps its widgets,
// except for a Layout, which an app that has any must pass on.
func (r *roster) noteTurn(turn *stage.Turn, isLayout bool) {
	if turn.Started {
		maps.DeleteFunc(r.apps, func(scope string, _ *holder) bool { return stage.Within(scope, turn.Scope) })
		return
	}
	r.layout = r.layout || isLayout
	h := r.apps[turn.Scope]
	if h == nil {
		if len(turn.Widgets) == 0 && len(turn.Children) == 0 {
			return
		}
		h = new(holder)
		r.apps[turn.Scope] = h
	}
	h.updated = true
	if turn.Routed || isLayout {
		h.members = members(turn.Scope, turn.Widgets)
	}
	if len(turn.Children) == 0 {
		return
	}
	// The app may have changed these in a copy of its model, so they are newer than Route's.
	newer := map[string]member{}
	for _, child := range members(turn.Scope, turn.Children) {
		newer[child.path] = child
	}
	h.members = slices.DeleteFunc(h.members, func(m member) bool { return newer[m.path].Subscriber != nil })
	for _, path := range slices.Sorted(maps.Keys(newer)) {
		h.members = append(h.members, newer[path])
	}
}

// noteDrawn takes the view's copy of each member, and reports whether there were any. Route is
// given the copy of a value model that Update began with, so only the view shows a later change.
func (r *roster) noteDrawn(widgets []stage.Drawn) bool {
	drawn := map[string]tui.Subscriber{}
	for _, w := range slices.Backward(widgets) { // so that a widget wins over one inside it with the same ID
		if s, ok := w.Widget.(tui.Subscriber); ok {
			drawn[stage.Path(w.Scope, w.ZoneID())] = s
		}
	}
	if len(drawn) == 0 {
		return false
	}
	for _, h := range r.apps {
		for i, m := range h.members {
			if s := drawn[m.path]; s != nil && baseType(s) == baseType(m.Subscriber) {
				h.members[i].Subscriber = s
			}
		}
	}
	return true
}

func baseType(s tui.Subscriber) reflect.Type { return reflect.Indirect(reflect.ValueOf(s)).Type() }

// list calls yield with the subscriptions of each member in turn, and forgets the apps that have gone.
func (r *roster) list(yield func(scope string, subs []tui.Sub)) {
	if len(r.apps) == 0 {
		r.layout = false
		return
	}
	r.listApp("", yield)
	// A child app inside a widget is in no app's list. It stays for as long as each Layout reaches it.
	var nested []string
	for scope, h := range r.apps {
		h.nested = !h.listed && (h.updated || h.nested && !r.layout)
		if h.nested {
			nested = append(nested, scope)
		}
	}
	slices.Sort(nested)
	for _, scope := range nested {
		r.listApp(scope, yield)
	}
	for scope, h := range r.apps {
		if !h.listed {
			delete(r.apps, scope)
		}
		h.listed, h.updated = false, false
	}
	r.layout = false
}

func (r *roster) listApp(scope string, yield func(string, []tui.Sub)) {
	h := r.apps[scope]
	if h == nil || h.listed {
		return
	}
	h.listed = true
	for _, m := range h.members {
		yield(scope, m.Subscriptions())
		r.listApp(m.path, yield)
	}
}

// listed returns the subscriptions that the app and its widgets list now. What a later list
// repeats is left out, since an app may list a widget's subscriptions itself.
func (e *Engine) listed() []tui.Sub {
	var (
		all    []tui.Sub
		listOf map[subID]int
		lists  int
	)
	add := func(scope string, subs []tui.Sub) {
		lists++
		for _, sub := range subs {
			if listOf == nil {
				listOf = map[subID]int{}
			}
			sub.Scope = cmp.Or(sub.Scope, scope)
			if first := listOf[idOf(&sub)]; first == 0 || first == lists {
				all, listOf[idOf(&sub)] = append(all, sub), lists
			}
		}
	}
	if e.app != nil {
		add("", e.app.subscriptions())
	}
	e.roster.list(add)
	return all
}
