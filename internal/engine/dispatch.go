package engine

import (
	"iter"
	"slices"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

var (
	keyCtrlC    = tui.Key('c').With(tui.Ctrl)
	keyShiftTab = tui.KeyTab.With(tui.Shift)
)

// gesture is what input leaves for the input that follows it.
type gesture struct {
	reserve tui.Cmd // what the start of a chord does if no more of it comes
	pressed string  // the zone that a drag stays with
	holding bool
}

// A claim is what becomes of input that no widget consumes.
type claim struct {
	link  int         // of the chain, at which it is taken
	cmd   tui.Cmd     // of the binding or click
	typed []stage.Key // if it is the start of a chord; cmd is then held in reserve
}

// beforeWidgets is the link of a claim that no widget can forestall.
const beforeWidgets = -1

var unclaimed = claim{link: stage.Unclaimed}

// dispatch delivers a key, action, paste or mouse event. Which binding would take it depends only on the
// drawn tree, so that is known beforehand, and Update has only to offer it to the widgets.
func (e *Engine) dispatch(msg tui.Msg) tui.Cmd {
	msg = e.asBound(msg)
	if reserve := e.breakChord(msg); reserve != nil {
		return tui.Batch(reserve, tui.Send(msg))
	}
	t := e.drawing.Tree
	var (
		target int
		chain  []int
		c      claim
	)
	if m, isMouse := msg.(tui.Mouse); isMouse {
		msg, target, c = e.aimMouse(m)
		chain = t.Chain(target)
	} else {
		target = t.KeyTarget(e.stage.Layout.Find(e.stage.Focus))
		chain = t.KeyChain(target)
		var toUpdate bool
		if c, toUpdate = e.claimEarly(msg); toUpdate {
			return e.update(msg)
		}
	}
	if c.link == stage.Unclaimed {
		c = e.claimOnChain(msg, chain)
	}

	d := stage.Delivery{Chain: make([]string, len(chain)), Claimed: c.link, Unfocused: target < 0 || t[target].Child}
	if target >= 0 {
		d.Scope = t[target].ID
	}
	needsUpdate := c.link == stage.Unclaimed
	for link, node := range chain {
		d.Chain[link] = t[node].ID
		needsUpdate = needsUpdate || link <= c.link && e.routed[t[node].ID]
	}
	var cmd tui.Cmd
	if needsUpdate {
		e.stage.Delivery = &d
		cmd = e.update(msg)
		e.stage.Delivery = nil
	}
	if m, isMouse := msg.(tui.Mouse); isMouse && (!d.Consumed || m.Action == tui.MouseRelease) {
		cmd = tui.Batch(cmd, e.dragText(m))
	}
	if d.Consumed {
		return cmd
	}
	if c.typed != nil {
		e.holdChord(c)
		return cmd
	}
	return tui.Batch(cmd, c.cmd)
}

func (e *Engine) activeBindings() iter.Seq2[*stage.Node, *stage.Binding] {
	return e.drawing.Tree.ActiveBindings(e.stage.Layout.Find(e.stage.Focus))
}

// claimEarly handles what comes before the widgets: chords, bindings that override them, and Ctrl+C.
// toUpdate says that the app gets the key itself.
func (e *Engine) claimEarly(msg tui.Msg) (c claim, toUpdate bool) {
	key, isKey := msg.(tui.Key)
	if !isKey {
		return unclaimed, false
	}
	typed := append(slices.Clip(e.stage.Typed), stage.Key(key))
	if len(typed) > 1 {
		if c = e.claimTyped(nil, nil, typed, beforeWidgets); c.typed == nil {
			e.dropChord()
		}
		return c, false
	}
	bound := false
	for n, b := range e.activeBindings() {
		if b.Override && takes(b, typed) {
			return e.claimTyped(n, b, typed, beforeWidgets), false
		}
		bound = bound || starts(b, typed)
	}
	switch {
	case bound && e.awaitsChord(key, typed):
		return e.claimTyped(nil, nil, typed, beforeWidgets), false
	case bound || key != keyCtrlC:
		return unclaimed, false
	}
	// Ctrl+C quits unless it is bound. A binding behind a modal counts, since it is usually there to
	// save something first.
	for i, t := len(e.drawing.Tree)-1, e.drawing.Tree; i >= 0; i-- {
		if t[i].Blocked && slices.ContainsFunc(t[i].Bindings, func(b stage.Binding) bool { return starts(&b, typed) }) {
			c, ok := e.claimAt(&t[i], msg, true, beforeWidgets)
			return c, !ok
		}
	}
	return claim{link: beforeWidgets, cmd: tui.Quit()}, false
}

func starts(b *stage.Binding, typed []stage.Key) bool {
	whole, longer := b.Match(typed)
	return whole != nil || longer
}

// claimOnChain finds the first binding, click message or modal that takes msg on its way out.
func (e *Engine) claimOnChain(msg tui.Msg, chain []int) claim {
	t := e.drawing.Tree
	for link, node := range chain {
		n := &t[node]
		if c, ok := e.claimAt(n, msg, true, link); ok {
			return c
		}
		if m, ok := msg.(tui.Mouse); ok && n.Click != nil && m.Action == tui.MousePress && m.Button == tui.LeftButton {
			return claim{link: link, cmd: sendFrom(n, n.Click)}
		}
		if n.Modal {
			c, _ := e.claimOffChain(msg, link)
			return c
		}
	}
	if c, ok := e.claimOffChain(msg, len(chain)); ok || len(chain) == 0 && t.TopModal() >= 0 {
		return c
	}
	return unclaimed
}

// claimOffChain tries the bindings that are active wherever the focus is, and then Tab.
func (e *Engine) claimOffChain(msg tui.Msg, link int) (c claim, ok bool) {
	t, focus := e.drawing.Tree, e.stage.Focus
	for i := len(t) - 1; i >= 0; i-- {
		if c, ok := e.claimAt(&t[i], msg, focus == "", link); ok && !t[i].Blocked {
			return c, true
		}
	}
	key, _ := msg.(tui.Key)
	if step := tabStep(key); step != 0 && nextFocus(t, focus, step) != focus {
		return claim{link: link, cmd: tui.MoveFocus(step)}, true
	}
	return claim{link: link}, false
}

func tabStep(key tui.Key) int {
	switch key {
	case tui.KeyTab:
		return 1
	case keyShiftTab:
		return -1
	}
	return 0
}

// claimAt tries a key or an action on the bindings of n, or only on its global ones.
func (e *Engine) claimAt(n *stage.Node, msg tui.Msg, all bool, link int) (c claim, ok bool) {
	for i := range n.Bindings {
		b := &n.Bindings[i]
		if !all && !b.Global {
			continue
		}
		switch m := msg.(type) {
		case tui.Key:
			if takes(b, []stage.Key{stage.Key(m)}) {
				return e.claimTyped(n, b, []stage.Key{stage.Key(m)}, link), true
			}
		case tui.Action:
			if b.Msg != nil && slices.ContainsFunc(b.Actions, func(a *stage.Action) bool { return a.Name == m.String() }) {
				return claim{link: link, cmd: sendFrom(n, b.Msg)}, true
			}
		}
	}
	return claim{}, false
}

// sendFrom returns the command for a message or command of the app that drew n.
func sendFrom(n *stage.Node, msg tui.Msg) tui.Cmd {
	cmd, ok := msg.(tui.Cmd)
	if !ok {
		cmd = tui.Send(msg)
	}
	return tui.ScopeCmd{Scope: n.Scope, Cmd: cmd}
}

// aimMouse returns m with its zone filled in, the node that it is for, and the claim of a modal
// that shuts it out.
func (e *Engine) aimMouse(m tui.Mouse) (_ tui.Mouse, target int, c claim) {
	g, t := &e.gesture, e.drawing.Tree
	held := g.holding && (m.Action == tui.MouseDrag || m.Action == tui.MouseRelease)
	target, c = e.stage.Layout.Find(g.pressed), unclaimed
	if !held || dragsIntoPopup(t, target, m) {
		target = mouseTarget(t, m)
	}
	m.Zone, m.LocalCol, m.LocalRow = "", m.Col, m.Row
	if zone := t.ZoneAround(target); zone >= 0 {
		m.Zone, m.LocalCol, m.LocalRow = t[zone].ID, m.Col-t[zone].Rect.Col, m.Row-t[zone].Rect.Row
	}
	if modal := t.TopModal(); modal >= 0 && (target < 0 || t[target].Blocked && !held) {
		c, m.Zone = claim{link: beforeWidgets}, ""
		if t[modal].Dismiss != nil && m.Action == tui.MousePress {
			c.cmd = sendFrom(&t[modal], t[modal].Dismiss)
		}
	}
	switch m.Action {
	case tui.MousePress:
		g.pressed, g.holding = m.Zone, true
	case tui.MouseRelease:
		g.holding = false
	}
	return m, target, c
}

// dragsIntoPopup reports whether m is over a popup that has shut out the zone that was pressed, as a
// context menu does. The rest of the gesture is then the popup's.
func dragsIntoPopup(t stage.Tree, pressed int, m tui.Mouse) bool {
	return (pressed < 0 || t[pressed].Blocked) &&
		slices.ContainsFunc(t.Chain(t.Hit(m.Col, m.Row)), func(i int) bool { return t[i].Popup && !t[i].Blocked })
}

// mouseTarget returns the node that m is for. A press outside an open popup is for its owner.
func mouseTarget(t stage.Tree, m tui.Mouse) int {
	target := t.Hit(m.Col, m.Row)
	for i := len(t) - 1; i >= 0 && m.Action == tui.MousePress; i-- {
		if owner := t.ZoneAround(i); t[i].Popup && !t[i].Blocked && owner >= 0 && !t.Inside(target, owner) {
			return owner
		}
	}
	return target
}
