package testkit

import (
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

// Send delivers messages one by one, letting the commands of each settle and drawing after it. A
// []tui.Msg or []tui.Key among them counts as its elements. Messages that are left when the app exits
// are dropped. Send refuses a command or a function that makes one, a bare rune, and any call after
// the app has exited.
func (d *TestDriver[M]) Send(msgs ...tui.Msg) {
	d.guard.T().Helper()
	d.input("Send", func() { d.send(msgs...) })
}

// Resize changes the size of the screen.
func (d *TestDriver[M]) Resize(width, height int) {
	d.guard.T().Helper()
	d.input("Resize", func() { d.send(tui.Resize{Width: width, Height: height}) })
}

// SendBytes delivers what the real decoder makes of bytes from a terminal that then falls silent,
// so a lone "\x1b" is the Escape key. Replies to queries are left out.
func (d *TestDriver[M]) SendBytes(bytes []byte) {
	d.guard.T().Helper()
	d.input("SendBytes", func() {
		for _, msg := range input.Decode(bytes) {
			switch msg := msg.(type) {
			case input.Reply:
			case error:
				d.deliver(tui.Error{Err: msg})
			default:
				d.mustOwnTerminal()
				d.deliver(msg)
			}
		}
	})
}

// input guards the body of a method that needs a running app.
func (d *driver) input(method string, body func()) {
	d.guard.T().Helper()
	d.guard.Do(func() {
		if d.engine.Exited() {
			d.guard.Refuse("%s was called after the app had exited", method)
		}
		body()
	})
}

func (d *driver) send(msgs ...tui.Msg) {
	for _, msg := range msgs {
		if d.engine.Exited() {
			return
		}
		switch m := msg.(type) {
		case nil:
		case []tui.Msg:
			d.send(m...)
		case []tui.Key:
			for _, key := range m {
				d.send(key)
			}
		case tui.Cmd:
			d.guard.Refuse("Send was given the command %T; it takes messages", m)
		case rune:
			d.guard.Refuse("Send was given a rune, which is not a key; use keysim.Char")
		case tui.Resize:
			checkSize(m.Width, m.Height)
			d.deliver(m)
		case tui.Key, tui.Mouse, tui.Paste, tui.WindowFocus:
			d.mustOwnTerminal()
			if d.wire != nil {
				d.deliver(d.wire.carry(m, d.watch)...)
			} else {
				d.deliver(m)
			}
		default:
			d.deliver(m)
		}
	}
}

func (d *driver) deliver(msgs ...tui.Msg) {
	for _, msg := range msgs {
		if !d.engine.Exited() {
			d.undelayed = 0
			d.engine.Send(msg)
			d.draw()
		}
	}
}
