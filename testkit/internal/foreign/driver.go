package foreign

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

// Driver has the methods that every kit's driver has. Each returns once the app has settled.
type Driver struct{ host *Host }

// Driver returns the test's side of h.
func (h *Host) Driver() Driver { return Driver{h} }

// Send delivers messages one by one, and lets the app settle after each. Keys, mouse events, pastes
// and changes of focus go through the terminal and the framework's own decoder. A []tui.Msg, a
// []tui.Key or a slice of the framework's messages counts as its elements, and messages that are left
// when the app exits are dropped. Send refuses what the terminal would not report, a command, a bare
// rune or key that is no message, and any call after the app has exited.
func (d Driver) Send(msgs ...tui.Msg) {
	d.host.Guard.T().Helper()
	d.host.input("Send", func() { d.host.send(msgs...) })
}

// SendBytes delivers bytes as from a terminal that then falls silent.
func (d Driver) SendBytes(bytes []byte) {
	h := d.host
	h.Guard.T().Helper()
	h.input("SendBytes", func() {
		h.sendBytes(bytes)
		h.Step(fmt.Sprintf("bytes %q", bytes), nil)
		h.app.Settle()
	})
}

// Resize changes the size of the terminal.
func (d Driver) Resize(width, height int) {
	d.host.Guard.T().Helper()
	d.host.input("Resize", func() { d.host.send(tui.Resize{Width: width, Height: height}) })
}

// ClickText presses and releases the left button on the first cell of text, as Frame.Find finds it.
// It refuses text that is not on the screen.
func (d Driver) ClickText(text string) {
	h := d.host
	h.Guard.T().Helper()
	h.input("ClickText", func() {
		if h.BeforeClick != nil {
			h.BeforeClick()
		}
		at, ok := h.app.Frame().Find(text)
		if !ok {
			h.Guard.Refuse("cannot click the text %q: it is not on the screen", text)
		}
		h.send(mousesim.Press(at.Col, at.Row))
		if release := mousesim.Release(at.Col, at.Row); h.CanSend(release) { // the press may have turned the mouse off
			h.send(release)
		}
	})
}

// AdvanceTime moves the app's time on. What falls due is handled at its own instant.
func (d Driver) AdvanceTime(by time.Duration) {
	d.host.Guard.T().Helper()
	d.host.Call(func() { d.host.Advance(by, nil) })
}

// WaitFor advances time until the frame meets a condition. If it has not within limit, the error says
// what was seen instead and shows the screen. A condition that a blank screen meets, such as the absence
// of a text, is met only once the app has drawn something.
func (d Driver) WaitFor(condition testkit.Condition, limit time.Duration) (err error) {
	h := d.host
	h.Guard.T().Helper()
	met := func() bool {
		drawn := h.hasDrawn()
		if err = condition.Check(h.app.Frame()); err == nil && !drawn && condition.Check(h.blank) == nil {
			err = errors.New("the app has drawn nothing")
		}
		return err == nil
	}
	h.Call(func() {
		if !met() {
			h.Advance(limit, met)
			met()
		}
	})
	if err != nil {
		return fmt.Errorf("waited %v for %s, but %w\n%v", limit, condition.Want, err, d.Frame())
	}
	return nil
}

// Do calls f inside the app's bubble, and lets the app settle. Only there can a test use a channel,
// timer or context that the app shares. Do refuses an f that is still blocked once the app has settled.
func (d Driver) Do(f func()) {
	h := d.host
	h.Guard.T().Helper()
	h.Call(func() {
		var returned atomic.Bool
		h.Bubble.Go(func() {
			f()
			returned.Store(true)
		})
		h.Bubble.Wait()
		h.app.Settle()
		if !returned.Load() {
			h.Guard.Refuse("the function given to Do is blocked, and the app has settled; to leave it waiting, start it with go")
		}
	})
}

// Now returns what time.Now gives in the app.
func (d Driver) Now() time.Time {
	if d.host.inside.Load() {
		return time.Now()
	}
	return d.host.now
}

// Frame returns the whole of the terminal's screen, with the cursor and the title, as a snapshot.
// After the app has exited it is the last that the app drew.
func (d Driver) Frame() tui.Frame { return d.host.app.Frame() }

// Modes returns the modes that the app has put the terminal in.
func (d Driver) Modes() tui.Modes {
	set := d.host.Terminal.Modes()
	modes := tui.Modes{Title: d.Frame().Title(), Inline: !set.AltScreen}
	if set.Mouse == input.TrackMotion {
		modes.Mouse = tui.MouseMotion
	} else if set.Mouse != input.TrackNothing {
		modes.Mouse = tui.MouseClicks
	}
	return modes
}

// Clipboard returns the text that the app last copied through the terminal.
func (d Driver) Clipboard() string { return d.host.Terminal.Clipboard() }

// Exited reports whether the app has quit.
func (d Driver) Exited() bool { return d.host.app.Exited() }
