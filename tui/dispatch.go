package tui

import (
	"math"
	"slices"
)

// A dispatch is the journey of one input message up the tree. Route moves it along during
// Update, and the Stage finishes it for an app that does not call Route.
type dispatch struct {
	active bool
	target int   // the tree node that the message is for, or -1
	chain  []int // tree nodes, innermost first
	next   int   // the first link whose bindings have not had their turn
	done   bool
	cmd    Cmd // of the binding or click that fired

	typed   []Key  // the start of a chord, kept between messages
	pressed string // the zone that a drag stays with
	holding bool
	widgets map[string]bool // the zones that Route has been given widgets for
}

const wholeChain = math.MaxInt

func (d *dispatch) begin(target int, chain []int) {
	d.active, d.next, d.done, d.cmd = true, 0, false, nil
	d.target, d.chain = target, chain
}

// unfocusedIn reports whether, to the app in a scope, the focus is nowhere.
func (d *dispatch) unfocusedIn(t tree, scope string) bool {
	return d.target < 0 || t[d.target].child && inScope(scope, t[d.target].id)
}

// beginKey starts the dispatch of a key or paste, and settles it if it is not for Update.
func (s *Stage) beginKey(msg Msg) {
	d, t := &s.dispatch, s.surface.tree
	focus := t.find(s.focus.current)
	target := t.keyTarget(focus)
	d.begin(target, t.appendKeyChain(d.chain[:0], target))
	key, isKey := msg.(Key)
	if isKey && len(d.typed) > 0 {
		for n, all := range t.activeBindings(focus) {
			if s.fire(n, key, all) {
				return
			}
		}
	}
	d.typed = d.typed[:0]
	if isKey && key == keyCtrlC {
		s.interrupt(focus)
	}
	if d.active && !d.done {
		s.advanceToWidget(msg)
		d.done = d.done || target < 0 && t.topModal() >= 0
	}
}

// advanceToWidget gives their turn to the links that no widget lies under, so that the app does
// not see what they take.
func (s *Stage) advanceToWidget(msg Msg) {
	d, t := &s.dispatch, s.surface.tree
	if link := slices.IndexFunc(d.chain, func(node int) bool { return d.widgets[t[node].id] }); link >= 0 {
		s.advance(msg, link)
	} else {
		s.finish(msg)
	}
}

// interrupt quits unless Ctrl+C is bound. A binding behind a modal counts, since it is
// usually there to save something first.
func (s *Stage) interrupt(focus int) {
	d, t := &s.dispatch, s.surface.tree
	binds := func(n *treeNode, all bool) bool {
		return slices.ContainsFunc(n.bindings, func(b Binding) bool {
			_, start := b.match([]Key{keyCtrlC})
			return start && (all || b.global)
		})
	}
	for n, all := range t.activeBindings(focus) {
		if binds(n, all) {
			return
		}
	}
	for i := range slices.Backward(t) {
		if t[i].blocked && binds(&t[i], true) {
			if !s.fire(&t[i], keyCtrlC, true) {
				d.active = false // a binding without a message: Update gets the key itself
			}
			return
		}
	}
	d.done, d.cmd = true, Quit()
}

// advance gives a turn to the bindings and click messages of the chain up to the link end.
func (s *Stage) advance(msg Msg, end int) {
	d, t := &s.dispatch, s.surface.tree
	for ; d.next < end && !d.done; d.next++ {
		n := &t[d.chain[d.next]]
		switch m := msg.(type) {
		case Key:
			s.fire(n, m, true)
		case Mouse:
			if n.click != nil && m.Action == MousePress && m.Button == LeftButton {
				d.send(n, n.click)
			}
		}
		if n.modal && !d.done {
			s.lastResort(msg)
			d.done = true
		}
	}
}

// finish takes msg to the end of the chain.
func (s *Stage) finish(msg Msg) {
	d := &s.dispatch
	if d.next > len(d.chain) {
		return
	}
	s.advance(msg, len(d.chain))
	d.next = len(d.chain) + 1
	s.lastResort(msg)
}

// lastResort tries the bindings off the chain, and then Tab.
func (s *Stage) lastResort(msg Msg) {
	d, t := &s.dispatch, s.surface.tree
	key, ok := msg.(Key)
	if !ok || d.done {
		return
	}
	for i := range slices.Backward(t) {
		if !t[i].blocked && s.fire(&t[i], key, s.focus.current == "") {
			return
		}
	}
	if step := tabStep(key); step != 0 && t.nextFocus(s.focus.current, step) != s.focus.current {
		d.done, d.cmd = true, MoveFocus(step)
	}
}

func tabStep(key Key) int {
	switch key {
	case KeyTab:
		return 1
	case keyShiftTab:
		return -1
	}
	return 0
}

// fire tries key on the bindings of n, or only on its global ones, and reports whether one took it.
func (s *Stage) fire(n *treeNode, key Key, all bool) bool {
	d := &s.dispatch
	for _, b := range n.bindings {
		if b.msg == nil || !all && !b.global {
			continue
		}
		typed := append(d.typed, key)
		switch whole, start := b.match(typed); {
		case whole:
			d.typed = typed[:0]
			d.send(n, b.msg)
			return true
		case start:
			d.typed, d.done = typed, true
			return true
		}
	}
	return false
}

// send ends the dispatch with a message or command of the app that drew n.
func (d *dispatch) send(n *treeNode, msg Msg) {
	cmd, ok := msg.(Cmd)
	if !ok {
		cmd = Send(msg)
	}
	if n.scope != "" {
		cmd = ScopeCmd{Scope: n.scope, Cmd: cmd}
	}
	d.done, d.cmd = true, cmd
}

// beginMouse starts the dispatch of m and returns it with its zone filled in.
func (s *Stage) beginMouse(m Mouse) Mouse {
	d, t := &s.dispatch, s.surface.tree
	held := d.holding && (m.Action == MouseDrag || m.Action == MouseRelease)
	target := t.find(d.pressed)
	if !held {
		target = t.mouseTarget(m)
	}
	d.begin(target, t.appendChain(d.chain[:0], target))
	m.Zone, m.LocalCol, m.LocalRow = "", m.Col, m.Row
	if zone := t.zoneAround(target); zone >= 0 {
		m.Zone, m.LocalCol, m.LocalRow = t[zone].id, m.Col-t[zone].rect.Col, m.Row-t[zone].rect.Row
	}
	if modal := t.topModal(); modal >= 0 && (target < 0 || t[target].blocked && !held) {
		d.done, m.Zone = true, ""
		if t[modal].dismiss != nil && m.Action == MousePress {
			d.send(&t[modal], t[modal].dismiss)
		}
	}
	switch m.Action {
	case MousePress:
		d.pressed, d.holding, d.typed = m.Zone, true, d.typed[:0]
	case MouseRelease:
		d.holding = false
	}
	s.advanceToWidget(m)
	return m
}
