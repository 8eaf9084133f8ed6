package headless

import (
	"errors"
	"fmt"
	"time"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const maxQueuedWrites = 1024

// escapeGap is the silence after a key such as Esc, by which programs tell it from the start of a
// sequence. Most take 25 to 100 ms to decide.
const escapeGap = 150 * time.Millisecond

// redrawWait is how long input waits for a program to react to a resize. Some, such as less, lose a
// key that comes together with the signal.
const redrawWait = 250 * time.Millisecond

type redraw struct {
	begun    <-chan struct{}
	deadline time.Time
}

func (s *Session) awaitRedraw() {
	s.mu.Lock()
	r := s.redraw
	s.mu.Unlock()
	if left := time.Until(r.deadline); left > 0 {
		select {
		case <-r.begun:
		case <-s.ended:
		case <-time.After(left):
		}
	}
}

type write struct {
	data []byte
	gap  bool       // escapeGap must follow
	done chan error // nil if nobody waits
}

func (s *Session) writeInput() {
	for {
		select {
		case <-s.ended:
			return
		case w := <-s.writes:
			s.noteInput(w)
			_, err := s.process.Write(w.data)
			if w.done != nil {
				w.done <- err
			}
			if w.gap {
				s.pauseAfterInput(escapeGap, 2*time.Second)
			}
		}
	}
}

// pauseAfterInput lets a pause pass from when the program reads its input, however busy the machine.
// It waits for that read only as long as its patience.
func (s *Session) pauseAfterInput(pause, patience time.Duration) {
	for start := time.Now(); s.process.HasUnreadInput() && time.Since(start) < patience && s.State() == nil; {
		time.Sleep(pollInterval)
	}
	select {
	case <-s.ended:
	case <-time.After(pause):
	}
}

// Send types messages, each encoded for the modes that the program has set. A []tui.Msg counts as
// its elements, and a tui.Resize resizes. A mouse or focus event waits for its mode to be set.
// Each wait lasts for limit at most. Messages that are left when the program exits are dropped.
func (s *Session) Send(limit time.Duration, msgs ...tui.Msg) error {
	if err := s.checkRunning(); err != nil {
		return err
	}
	b := batch{Session: s, limit: limit}
	if err := b.add(msgs); err != nil {
		return err
	}
	return b.flush(false)
}

// SendBytes types data as it is, with no pause after it.
func (s *Session) SendBytes(limit time.Duration, data []byte) error {
	if err := s.checkRunning(); err != nil {
		return err
	}
	s.noteSignalKeys(data)
	return s.write(write{data: data}, limit)
}

func (s *Session) checkRunning() error {
	if s.State() != nil {
		return s.Explain(errors.New("cannot send input after the exit"))
	}
	return nil
}

func (s *Session) write(w write, limit time.Duration) error {
	s.awaitRedraw()
	w.done = make(chan error, 1)
	deadline := time.After(limit)
	for queue := s.writes; ; {
		select {
		case queue <- w:
			queue = nil
		case err := <-w.done:
			if err != nil && s.process.State() == nil {
				return s.Explain(fmt.Errorf("cannot send input: %w", err))
			}
			return nil
		case <-s.ended:
			return nil
		case <-deadline:
			return s.Explain(fmt.Errorf("waited %v for the program to read its input, but it has not", limit))
		}
	}
}

// A batch gathers the bytes of messages, so that typing a long text takes few writes.
type batch struct {
	*Session
	limit time.Duration
	data  []byte
}

func (b *batch) add(msgs []tui.Msg) error {
	for _, msg := range msgs {
		var err error
		switch msg := msg.(type) {
		case nil:
		case []tui.Msg:
			err = b.add(msg)
		case tui.Resize:
			if err = b.flush(false); err == nil {
				err = b.Resize(msg.Width, msg.Height)
			}
		default:
			err = b.encode(msg)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) encode(msg tui.Msg) error {
	data, err := b.Terminal.Encode(msg)
	if err != nil {
		if data, err = b.awaitMode(msg); err != nil {
			return err
		}
	}
	b.data = append(b.data, data...)
	if _, isKey := msg.(tui.Key); isKey {
		plain, _ := input.Encode(msg, input.Modes{}) // Ctrl+C means the same in any protocol
		b.noteSignalKeys(plain)
		var decoder input.Decoder
		if decoder.Feed(nil, data); decoder.Wait() > 0 {
			return b.flush(true)
		}
	}
	return nil
}

// awaitMode encodes msg once the program asks for its kind, which many do after their first frame.
func (b *batch) awaitMode(msg tui.Msg) (data []byte, err error) {
	if _, err := input.Encode(msg, input.Modes{Mouse: input.TrackMotion, SGRMouse: true, Focus: true}); err != nil {
		return nil, err // no mode would help
	}
	if err := b.flush(false); err != nil {
		return nil, err
	}
	_, err = b.until(cell.Condition{Want: "the program to ask for such events", Check: func(cell.Frame) (err error) {
		data, err = b.Terminal.Encode(msg)
		return err
	}}, b.limit)
	if b.State() != nil {
		return nil, nil
	}
	return data, err
}

func (b *batch) flush(gap bool) error {
	data := b.data
	if b.data = nil; len(data) == 0 {
		return nil
	}
	return b.write(write{data: data, gap: gap}, b.limit)
}
