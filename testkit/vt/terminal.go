package vt

import (
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Terminal interprets a program's output. It starts no goroutine, and is safe for
// concurrent use. Make one with [New], [Replay] or [Load].
//
// Any control or sequence ends a grapheme cluster, but a mark of no width always joins the glyph before
// the cursor. Overwriting half of a wide glyph leaves a space in the other half.
//
// After a character in the last column, the cursor stands on it until the next one wraps. As in xterm,
// EL, ED, ECH, ICH and DCH then act on that character and cancel the wrap: "0123456789", EL and "b" on
// ten columns leave "012345678b".
//
// The terminal remembers where it wrapped a line, through scrolling, widening and a saved state. That
// ends when the end of the row is erased, deleted or cut off, or when another line takes the place of
// the next. The gap that a wide glyph leaves when it wraps early is no part of the text.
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

// Resize changes the size as xterm does. Without [Reflow], lines are cut or padded, in the scrollback
// too. A shorter screen loses the rows below the cursor and then scrolls, and a taller one takes lines
// back from the scrollback. The margins and origin mode are reset. Resize panics at a size that [New]
// refuses.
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

// Sixels returns the images in [Terminal.Frame]. Each is one Sixel sequence or kitty placement, and
// lasts while it owns a cell.
//
// A Sixel image starts at the cursor, and is cut at the right edge:
//   - The screen scrolls to fit it, and the cursor ends in its own column on the image's last row. If
//     that is the bottom row and a graphics newline falls on it, the screen scrolls once more.
//   - Unpainted pixels within the declared size have register 0's colour, unless P2 is 1. Then a cell
//     in which the image paints no pixel keeps any text, image or different background that it had.
//   - Each image has its own colour registers. One that sixel.Decode would refuse is ignored.
//   - Its memory follows the length of its sequence, and only the pixels that show are kept.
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
