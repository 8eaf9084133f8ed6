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

// prepareRescue tells the diversion how to undo the pending output, before any of it is written.
// If that output leaves the terminal, the old undoing holds until all of it has been.
func (s *session) prepareRescue() {
	st := &s.strays
	if !st.diverted {
		return
	}
	st.scratch = s.out.renderer.AppendRescue(st.scratch[:0])
	if leaving := len(st.scratch) == 0 && len(s.out.pending) > 0; !leaving && !bytes.Equal(st.scratch, st.undo) {
		st.undo, st.scratch = st.scratch, st.undo
		st.diversion.onDeath(st.undo)
	}
}

// reportWritten tells the diversion if the terminal has taken all output.
func (s *session) reportWritten() {
	if s.strays.diverted && len(s.out.pending) == 0 {
		s.prepareRescue()
		if s.out.renderer.Backlog() == 0 {
			s.strays.diversion.shown()
		}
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
