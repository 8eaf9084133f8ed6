package engine

import (
	"slices"
	"time"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// chordPause is how long a key that is bound by itself waits for the rest of a chord.
const chordPause = 500 * time.Millisecond

// chordKey is the key of that timer, among those of the root app.
const chordKey = "tui.chord"

// chordPaused is the message of that timer. The app never sees it.
type chordPaused struct{}

// takes reports whether the engine acts on typed for b. A widget handles its own single keys.
func takes(b *stage.Binding, typed []stage.Key) bool {
	whole, longer := b.Match(typed)
	if b.Msg == nil {
		return b.Actions != nil && (longer || whole != nil && len(typed) > 1)
	}
	return whole != nil || longer
}

// claimTyped returns the claim of the keys that have been typed. If they are the start of an active
// chord it waits, with what they do by themselves in reserve. first is the binding that has
// precedence, and n its node; both are nil for whichever is first.
func (e *Engine) claimTyped(n *stage.Node, first *stage.Binding, typed []stage.Key, link int) claim {
	c := claim{link: link}
	consider := func(n *stage.Node, b *stage.Binding) {
		whole, longer := b.Match(typed)
		if b.Msg == nil && b.Actions == nil {
			return
		}
		if longer {
			c.typed = typed
		}
		switch {
		case whole == nil || c.cmd != nil:
		case b.Msg != nil:
			c.cmd = sendFrom(n, b.Msg)
		default:
			c.cmd = tui.Send(tuiLink.ActionOf(whole.Action))
		}
	}
	if first != nil {
		consider(n, first)
	}
	for n, b := range e.activeBindings() {
		consider(n, b)
	}
	return c
}

// awaitsChord reports whether a key that the focused widget would take for an action must first
// wait, since it also starts a chord.
func (e *Engine) awaitsChord(key tui.Key, typed []stage.Key) bool {
	if focus := e.stage.Layout.Find(e.stage.Focus); focus < 0 || key.Text() != "" && e.drawing.Tree[focus].TextInput {
		return false
	}
	var ofWidget, isStart bool
	for _, b := range e.activeBindings() {
		whole, longer := b.Match(typed)
		ofWidget = ofWidget || whole != nil && whole.Action != nil && b.Msg == nil
		isStart = isStart || longer && takes(b, typed)
	}
	return ofWidget && isStart
}

// holdChord keeps the keys of a claim until the next key, or until a pause if they do something by themselves.
func (e *Engine) holdChord(c claim) {
	e.stage.Typed, e.layoutDue = c.typed, true
	if c.cmd != nil {
		e.gesture.reserve = c.cmd
	}
	if e.gesture.reserve != nil {
		e.begin(&Job{Kind: Timer, Key: chordKey, Cmd: tui.AfterCmd{Key: chordKey, Delay: chordPause, Msg: chordPaused{}}})
	}
}

// dropChord forgets the keys that wait, and returns what they do by themselves.
func (e *Engine) dropChord() tui.Cmd {
	if e.stage.Typed == nil {
		return nil
	}
	reserve := e.gesture.reserve
	e.stage.Typed, e.gesture.reserve, e.layoutDue = nil, nil, true
	e.cancel(e.byKey[workKey{key: chordKey}])
	return reserve
}

// breakChord ends the chord that waits, unless msg goes on with it or is only the pointer moving. It
// returns what the keys so far do by themselves, which Esc calls off.
func (e *Engine) breakChord(msg tui.Msg) tui.Cmd {
	if m, isMouse := msg.(tui.Mouse); e.stage.Typed == nil || isMouse && m.Action != tui.MousePress {
		return nil
	}
	key, isKey := msg.(tui.Key)
	typed := append(slices.Clip(e.stage.Typed), stage.Key(key))
	for _, b := range e.activeBindings() {
		if isKey && takes(b, typed) {
			return nil
		}
	}
	if reserve := e.dropChord(); key != tui.KeyEscape {
		return reserve
	}
	return nil
}
