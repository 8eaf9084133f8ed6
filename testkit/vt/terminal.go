package vt

import (
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Terminal interprets a program's output. It starts no goroutine, and is safe for
// concurrent use. Make one with [New], [Replay] or [Load].
type Terminal struct{ face }

type face = emulator.Face

func (t *Terminal) core() *emulator.Terminal { return emulator.Unwrap(&t.face) }

// New returns a blank terminal. It panics unless width and height are from 1 to [MaxSize],
// and make at most [MaxCells].
func New(width, height int, options ...Option) *Terminal {
	return emulator.Wrap[Terminal](emulator.New(width, height, collect(options)...))
}

// Write interprets p, which may begin or end anywhere in a sequence or a character.
// It never blocks on a reader of replies, and always returns len(p), nil.
func (t *Terminal) Write(p []byte) (int, error) { return t.core().Write(p) }

// WriteString is [Terminal.Write] for a string.
func (t *Terminal) WriteString(s string) (int, error) { return t.core().WriteString(s) }

// Size returns the number of columns and rows.
func (t *Terminal) Size() (width, height int) { return t.core().Size() }

// Resize changes the size as xterm does. Nothing reflows: lines are cut or padded. A
// shorter screen loses the rows below the cursor and then scrolls, and a taller one
// takes lines back from the scrollback. The margins are reset. Resize panics at a
// size that [New] refuses.
func (t *Terminal) Resize(width, height int) { t.core().Resize(width, height) }

// CellSize returns the pixels of a cell.
func (t *Terminal) CellSize() (width, height int) { return t.core().CellSize() }

// SetCellSize changes the pixels of a cell, as a change of font does. Images keep the
// cells that they own. It panics unless width and height are from 1 to 1024.
func (t *Terminal) SetCellSize(width, height int) { t.core().SetCellSize(width, height) }

// Frame returns a snapshot of the screen. During a synchronized update (mode 2026) it
// is the screen as the update found it.
func (t *Terminal) Frame() cell.Frame { return t.core().Frame() }

// PartialFrame is [Terminal.Frame] with any unfinished synchronized update showing. It
// is what a real terminal shows once it tires of waiting, as after a crash.
func (t *Terminal) PartialFrame() cell.Frame { return t.core().PartialFrame() }

// Sixels returns the images in [Terminal.Frame]. Each is one Sixel sequence, and lasts
// while it owns a cell.
func (t *Terminal) Sixels() sixel.Capture { return t.core().Sixels() }

// Scrollback returns the lines that have left the top of the main screen, oldest first.
func (t *Terminal) Scrollback() cell.Frame { return t.core().Scrollback() }

// Transcript returns the text of the scrollback and the main screen as a person would
// copy it: lines that wrapped are joined, and trailing spaces and empty lines are left out.
func (t *Terminal) Transcript() string { return t.core().Transcript() }

// TakeReplies returns the answers to queries since the last call, for the program's
// input. Once 1 MiB is waiting, further answers are dropped.
func (t *Terminal) TakeReplies() []byte { return t.core().TakeReplies() }

// Bells returns how many times the bell has rung.
func (t *Terminal) Bells() int { return t.core().Bells() }

// Clipboard returns the text that was last copied with OSC 52.
func (t *Terminal) Clipboard() string { return t.core().Clipboard() }

// Notifications returns the latest 1000 desktop notifications, oldest first. One with a
// title (OSC 777) reads "title: body".
func (t *Terminal) Notifications() []string { return t.core().Notifications() }

// CheckRestored returns nil if the program has left the terminal as it found it, apart
// from what is on the screen and where the cursor stands. Otherwise the error lists
// everything that the next program would inherit.
func (t *Terminal) CheckRestored() error { return t.core().CheckRestored() }
