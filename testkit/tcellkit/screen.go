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
	wired bool

	tview     atomic.Bool
	shown     atomic.Bool
	abandoned atomic.Bool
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
	s.shown.Store(true)
	s.Screen.Show()
}

// GetClipboard answers for the headless terminal, which gives its clipboard to no program.
func (s *screen) GetClipboard() {
	_ = s.PostEvent(tcell.NewEventClipboard([]byte(s.tty.host.Terminal.Clipboard())))
}

// PollEvent parks a goroutine that spins after Fini, which the end of its process would have stopped.
func (s *screen) PollEvent() tcell.Event {
	s.exitIfAbandoned()
	event := s.Screen.PollEvent()
	if event == nil && s.nilEvents.Add(1) > maxNilEvents {
		select {}
	}
	return event
}

func (s *screen) Clear() {
	s.exitIfAbandoned()
	s.Screen.Clear()
}

// abandon ends the app's goroutines as they next use the screen, to free their memory. An error would
// end more of them, but an app may pass that to log.Fatal.
func (s *screen) abandon() {
	s.abandoned.Store(true)
	_ = s.PostEvent(tcell.NewEventResize(s.Size()))
}

func (s *screen) exitIfAbandoned() {
	if s.abandoned.Load() {
		runtime.Goexit()
	}
}
