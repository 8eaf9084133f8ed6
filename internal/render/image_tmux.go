package render

import "strings"

// What tmux takes of Sixel. It drops a longer sequence, and with one more picture the oldest.
const (
	tmuxMaxSequence = 1<<20 - 1<<10
	tmuxMaxImages   = 9
)

// tmuxState deals with the sequences that tmux passes through to its terminal. It drops those while it
// has a pane to redraw, as it has after a change of screen.
type tmuxState struct {
	redrawing bool // the screen has changed since the terminal last answered
	heldBack  bool // a picture waits for that
}

// AwaitsAnswer reports whether a picture waits until the terminal has answered some question that is
// asked after the last frame.
func (r *Renderer) AwaitsAnswer() bool { return r.images.tmux.heldBack }

// Answered records that the terminal has answered a question. It reports whether it is worth calling
// [Renderer.Frame] again.
func (r *Renderer) Answered() bool {
	held := r.images.tmux.heldBack
	r.images.tmux = tmuxState{}
	return held
}

// throughTmux wraps a sequence so that tmux hands it to its terminal.
func throughTmux(sequence string) string {
	return "\x1bPtmux;" + strings.ReplaceAll(sequence, "\x1b", "\x1b\x1b") + stringEnd
}
