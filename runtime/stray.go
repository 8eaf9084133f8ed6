package runtime

import "bytes"

// A diversion keeps what the process writes to its standard streams off the terminal, until the
// session can show it. If the process ends first, the diversion shows it.
type diversion interface {
	begin() // diverts the streams that are the terminal
	end()   // puts them back
	// close leaves undo, if any, to be written when a stalled terminal takes output again.
	close(undo []byte)

	// take returns the whole lines that have come since the last take, or with all the last
	// part of one too. It reports whether writers must wait until shown is called.
	take(all bool) (text []byte, full bool)
	shown() // the terminal has all that was taken
	// onDeath sets the bytes that restore the terminal if the process ends before end.
	onDeath(undo []byte)
}

// strays is the state of a session's stray output.
type strays struct {
	diversion diversion // nil if the streams are left alone
	diverted  bool
	undo      []byte // as the diversion has it
	scratch   []byte
}

func (s *session) noteStrays() {
	s.straysArrived.Store(true)
	s.port.wake()
}

func (s *session) divert() {
	if d := s.strays.diversion; d != nil {
		d.begin()
		s.strays.diverted, s.strays.undo = true, s.strays.undo[:0]
	}
}

// takeStrays gives stray output to the renderer, which prints it as it does the app's own lines.
// It reports whether writers are waiting for that.
func (s *session) takeStrays(all bool) (full bool) {
	if !s.strays.diverted {
		return false
	}
	text, full := s.strays.diversion.take(all)
	if len(text) > 0 {
		s.out.renderer.PrintStray(text)
		s.out.dirty = true
	}
	return full
}

// printStrays takes stray output, and makes room for more if there is none.
func (s *session) printStrays() (full bool) {
	if full = s.takeStrays(false); full && s.out.renderer.Backlog() > 0 {
		s.emit(s.out.renderer.Pause) // a full screen would hold the lines back
		s.out.dirty = true
	}
	return full
}

// reportWritten keeps the diversion up to date with what the terminal has taken.
func (s *session) reportWritten() {
	st, drained := &s.strays, len(s.out.pending) == 0
	if !st.diverted {
		return
	}
	if drained && s.out.renderer.Backlog() == 0 {
		st.diversion.shown()
	}
	if !drained && len(st.undo) > 0 {
		return // what is pending may be the renderer's own undoing, and may never arrive
	}
	if st.scratch = s.out.renderer.AppendRescue(st.scratch[:0]); !bytes.Equal(st.scratch, st.undo) {
		st.undo, st.scratch = st.scratch, st.undo
		st.diversion.onDeath(st.undo)
	}
}

// undivert puts the streams back once the renderer has left the terminal, and prints the rest of
// what was written to them.
func (s *session) undivert() {
	if !s.strays.diverted {
		return
	}
	s.printRest() // first, since what is written after end goes straight to the terminal
	s.strays.diversion.end()
	s.printRest()
	s.strays.diverted = false
}

// closeDiversion must follow undivert.
func (s *session) closeDiversion() {
	if d := s.strays.diversion; d != nil && len(s.out.pending) > 0 {
		d.close(s.strays.undo)
	} else if d != nil {
		d.close(nil)
	}
}

func (s *session) printRest() {
	if len(s.out.pending) == 0 && !s.out.broken {
		s.takeStrays(true)
		s.emit(s.out.renderer.Leave)
		s.failToRestore(s.flush())
	}
}
