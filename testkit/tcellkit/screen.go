package tcellkit

import (
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
)

// maxNilEvents is how often PollEvent says that the screen is finished before it stops returning.
const maxNilEvents = 100

// A screen is tcell's, but for what a process of the app's own would see to.
type screen struct {
	tcell.Screen
	tty   *tty
	queue *queue
	wired bool

	tview     atomic.Bool
	shown     atomic.Bool // since the last input
	everShown atomic.Bool
	abandoned atomic.Bool
	answered  atomic.Bool // the app has begun to draw since it was abandoned
	nilEvents atomic.Int32
}

// Init stands in for tview's Run, which turns on the mouse and pastes only for a screen that it has made
// itself. An app that has not asked tview for pastes still gets their text as keys.
func (s *screen) Init() error {
	if caller, _, _, ok := runtime.Caller(1); ok && strings.HasSuffix(runtime.FuncForPC(caller).Name(), "tview.(*Application).SetScreen") {
		s.tview.Store(true)
		if !s.wired {
			s.EnableMouse()
			s.EnablePaste()
		}
	}
	return nil
}

func (s *screen) Show() {
	s.noteShown()
	s.Screen.Show()
}

func (s *screen) Sync() {
	s.noteShown()
	s.Screen.Sync()
}

func (s *screen) noteShown() {
	s.shown.Store(true)
	s.everShown.Store(true)
}

// GetClipboard answers for the headless terminal, which gives its clipboard to no program.
func (s *screen) GetClipboard() {
	_ = s.PostEvent(tcell.NewEventClipboard([]byte(s.tty.host.Terminal.Clipboard())))
}

func (s *screen) Fini() {
	s.queue.finish()
	s.Screen.Fini()
}

func (s *screen) PostEvent(event tcell.Event) error { return s.queue.post(event) }
func (s *screen) PostEventWait(event tcell.Event)   { s.queue.postWait(event) }
func (s *screen) HasPendingEvent() bool             { return len(s.queue.events) > 0 }

// PollEvent parks a goroutine that spins after Fini, which the end of its process would have stopped.
func (s *screen) PollEvent() tcell.Event {
	if s.abandoned.Load() {
		runtime.Goexit()
	}
	event, ok := s.queue.next(nil)
	if !ok && s.nilEvents.Add(1) > maxNilEvents {
		select {}
	}
	return event
}

func (s *screen) ChannelEvents(events chan<- tcell.Event, quit <-chan struct{}) {
	defer close(events)
	for event, ok := s.queue.next(quit); ok; event, ok = s.queue.next(quit) {
		select {
		case events <- event:
		case <-s.queue.finished:
			return
		case <-quit:
			return
		}
	}
}

func (s *screen) Clear() {
	if s.abandoned.Load() {
		s.answered.Store(true)
		s.tty.wake()
		runtime.Goexit()
	}
	s.Screen.Clear()
}

// abandon ends the app's goroutines as they next use the screen, to free their memory. An error would
// end more of them, but an app may pass that to log.Fatal.
func (s *screen) abandon() {
	if !s.abandoned.Swap(true) {
		_ = s.PostEvent(tcell.NewEventResize(s.Size()))
	}
}
