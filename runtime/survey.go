package runtime

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
)

// resizeLag is how long after one resize the next may have happened unannounced. tmux tells of
// resizes at most every 250 ms, and a window that is being dragged is always ahead of the news.
const resizeLag = 300 * time.Millisecond

func (w *writer) resizing() bool { return !w.resizedAt.IsZero() && time.Since(w.resizedAt) < resizeLag }

// survey asks the terminal where a resize has put an inline view, and waits for the answers.
// What erases or paints the view must follow at once.
func (s *session) survey() {
	w := &s.out
	due := w.surveyDue || w.held || w.resizing()
	if w.surveyDue = false; !due || !w.renderer.NeedsSurvey() || !s.probe.answers || len(w.pending) > 0 {
		return
	}
	if s.awaitReplies(); !s.probe.answers {
		return
	}
	s.expectAnswers(func() { w.extend(w.renderer.Survey) })
	s.write()
	s.awaitReplies()
	s.port.wake() // the wait may have used up one that was meant for the loop, or have read a key
	if w.renderer.Doubts() && s.inReachOfTmux() {
		s.lookAtPane()
	}
}

// expectAnswers prepares for the answers to what the renderer asks during render.
func (s *session) expectAnswers(render func()) {
	owed := s.out.renderer.Unanswered()
	render()
	for range s.out.renderer.Unanswered() - owed {
		s.in.decoder.ExpectCursorPosition()
		s.probe.askedAt = time.Now()
	}
}

// lookAtPane shows the renderer what tmux's command says is in the pane.
func (s *session) lookAtPane() {
	const history = "-1000" // rows, which is more than a view can have become
	pane := getenv(s.env, "TMUX_PANE")
	text := runTmux(context.WithoutCancel(s.ctx), s.env, "display-message", "-p", "-t", pane,
		"#{cursor_y} #{pane_width} #{pane_height}", ";", "capture-pane", "-p", "-t", pane, "-S", history)
	var cursorRow int
	var size image.Point
	if _, err := fmt.Sscan(text, &cursorRow, &size.X, &size.Y); err == nil && size.X > 0 {
		s.out.renderer.SawText(slices.Collect(strings.Lines(text))[1:], cursorRow, size)
	}
}

// pullBack has tmux's command bring back the rows of an inline view that lookAtPane has found in the scrollback.
func (s *session) pullBack() {
	s.out.renderer.PullBack(func(move []byte, size image.Point) bool {
		s.emit(func(dst []byte) []byte { return append(dst, move...) })
		s.ask("") // whose answer says that tmux has moved the cursor
		s.write()
		s.awaitReplies()
		s.port.wake()
		pane := getenv(s.env, "TMUX_PANE")
		sameSize := fmt.Sprintf("#{==:#{pane_width}x#{pane_height},%dx%d}", size.X, size.Y)
		return s.probe.rounds == 0 && runTmux(context.WithoutCancel(s.ctx), s.env,
			"if-shell", "-F", "-t", pane, sameSize, "resize-pane -T -t "+pane+" ; display-message -p done") != ""
	})
}
