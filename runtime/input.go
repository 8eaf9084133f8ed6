package runtime

import (
	"fmt"
	"slices"
	"time"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
)

// pasteChunk is how many bytes of a paste are read at once.
const pasteChunk = 4096

// A reader is the state of a session's input.
type reader struct {
	decoder        input.Decoder
	key            [1]byte
	chunk          []byte    // of a paste
	decoded        []tui.Msg // scratch
	queue          []tui.Msg // the user's input that the app has yet to get
	flushAt        time.Time // when what the decoder holds is all there is; zero if it holds nothing
	lastMouse      time.Time
	focus          tui.Msg // the last tui.WindowFocus
	pressedOutside bool    // of an inline app
	broken         bool
}

// read decodes some of the input that has arrived, and reports whether there was any.
//
// Outside a paste it takes one byte, as a shell does: a terminal cannot be given input back,
// and what follows this key may be meant for an editor that it starts, or for the prompt.
func (s *session) read() bool {
	in := &s.in
	buf := in.key[:]
	if in.decoder.Wait() == input.PasteWait {
		if in.chunk == nil {
			in.chunk = make([]byte, pasteChunk)
		}
		buf = in.chunk
	}
	n, err := s.port.read(buf)
	switch {
	case err != nil:
		in.broken = true
		s.fail(fmt.Errorf("flipbook: reading the terminal: %w", err))
		return false
	case n > 0:
		in.decoded = in.decoder.Feed(in.decoded[:0], buf[:n])
	case !in.flushAt.IsZero() && !time.Now().Before(in.flushAt):
		in.decoded = in.decoder.Flush(in.decoded[:0])
	default:
		return false
	}
	s.sortInput()
	return true
}

// sortInput takes the replies out of what was decoded, and queues the rest.
func (s *session) sortInput() {
	in := &s.in
	in.flushAt = time.Time{}
	if wait := in.decoder.Wait(); wait > 0 {
		in.flushAt = time.Now().Add(wait)
	}
	for i, msg := range in.decoded {
		in.decoded[i] = nil
		switch m := msg.(type) {
		case input.Reply:
			s.takeReply(m)
		case tui.Mouse:
			in.lastMouse = time.Now()
			// What happens outside an inline app is not its business, unless it began inside.
			m.Row -= s.out.renderer.Top()
			ours := m.Row >= 0 && m.Row < s.out.height
			switch m.Action {
			case tui.MousePress:
				in.pressedOutside = !ours
			case tui.MouseDrag, tui.MouseRelease:
				ours = !in.pressedOutside
			}
			if ours {
				in.queue = append(in.queue, m)
			}
		case tui.WindowFocus:
			if msg != in.focus { // some terminals repeat it whenever reports are turned on
				in.focus, in.queue = msg, append(in.queue, msg)
			}
		case error:
			in.queue = append(in.queue, tui.Error{Err: m})
		default:
			in.queue = append(in.queue, msg)
		}
	}
}

// takeInput gives the app the input that has arrived, and reports whether there may be more.
func (s *session) takeInput() (more bool) {
	in := &s.in
	for start, first := time.Now(), true; s.attentive(); first = false {
		if caps, changed := s.probe.news(); changed {
			s.recordSize()
			s.out.renderer.SetTerminal(s.probe.terminal())
			s.send(caps)
		}
		if len(in.queue) == 0 && s.attentive() && !s.read() {
			return false
		}
		if first {
			s.checkSize(false) // the signal may come after the key that followed it, or never
		}
		if len(in.queue) > 0 && s.attentive() {
			s.out.urgent = true
			s.probe.graphics.tmux.noteInput()
			s.send(in.pop())
		}
		if time.Since(start) > frameGap {
			return true
		}
	}
	return false
}

func (in *reader) pop() tui.Msg {
	msg := in.queue[0]
	in.queue = slices.Delete(in.queue, 0, 1)
	return msg
}
