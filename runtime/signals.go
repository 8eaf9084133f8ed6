package runtime

import (
	"os"
	"os/exec"
	"os/signal"
	goruntime "runtime"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/flipbook/flipbook/internal/jobcontrol"
)

// signals is those of the process. The zero value hears none.
type signals struct {
	interrupt, terminate, resize, resume chan os.Signal

	childEnded atomic.Pointer[time.Time] // the last one
}

// listenFor returns a channel for those of sigs that the process was not told to ignore.
func listenFor(sigs ...os.Signal) chan os.Signal {
	c := make(chan os.Signal, 1)
	relay(c, sigs...)
	return c
}

func relay(c chan os.Signal, sigs ...os.Signal) {
	for _, sig := range sigs {
		if !signal.Ignored(sig) {
			signal.Notify(c, sig)
		}
	}
}

func (s *signals) listen() {
	s.interrupt, s.terminate = listenFor(os.Interrupt), listenFor(syscall.SIGTERM, syscall.SIGHUP)
	s.resize, s.resume = make(chan os.Signal, 1), listenFor(resumeSignals...)
}

// listenForResizes can wait for the first frame, as long as the size is read again afterwards.
// Each signal costs a round trip to another thread.
func (s *signals) listenForResizes() {
	if s.resize != nil {
		relay(s.resize, resizeSignals...)
	}
}

func (s *signals) stop() {
	for _, c := range []chan os.Signal{s.interrupt, s.terminate, s.resize, s.resume} {
		if c != nil {
			signal.Stop(c)
		}
	}
}

// ownStop calls stop, which stops the process until the shell continues it. That is then no news.
func (s *signals) ownStop(stop func() error) error {
	signal.Stop(s.resume)
	defer relay(s.resume, resumeSignals...)
	return stop()
}

// shield makes the process deaf to Ctrl+C and Ctrl+\ until restore is called. The terminal
// sends them to a whole process group, but they are meant for the child.
func (s *signals) shield(child *exec.Cmd) (restore func()) {
	if s.interrupt == nil {
		return func() {}
	}
	interrupts, quits := listenFor(os.Interrupt), listenFor(syscall.SIGQUIT)
	signal.Stop(s.interrupt)
	signal.Stop(s.resume) // reclaiming the terminal covers a stop that the child caused
	return func() {
		const killed, interrupted = -1, 128 + 2
		if state := child.ProcessState; state != nil && (state.ExitCode() == killed || state.ExitCode() == interrupted) {
			select { // for this process's copy of the signal
			case <-interrupts:
			case <-quits:
			case <-time.After(jobcontrol.SignalLag):
			}
		}
		s.childEnded.Store(new(time.Now()))
		signal.Stop(quits) // which also waits for signals that are being delivered
		relay(s.interrupt, os.Interrupt)
		relay(s.resume, resumeSignals...)
		signal.Stop(interrupts)
	}
}

// meantForChild reports whether an interrupt that arrives now is the copy of one that ended a
// child. Windows gives each process its copy on a new thread, which can start after the child is gone.
func (s *signals) meantForChild() bool {
	ended := s.childEnded.Load()
	return goruntime.GOOS == "windows" && ended != nil && time.Since(*ended) < time.Second
}
