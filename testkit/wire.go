package testkit

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// Wire puts a terminal between the test and the app. Each frame also goes through the real renderer
// into a headless terminal, and any difference from the Frame fails t.
//
// Input goes through that terminal's encoder and the real decoder. What does not come through
// unchanged fails t too: a click while the mouse is off, say, or ctrl+i, which arrives as tab. The
// terminal has a legacy keyboard unless its [Capabilities] have KittyKeyboard. Their Images
// choose the protocol that carries pictures.
//
// The terminal must receive exactly the encoding of what shows of each picture.
//
// Wire includes [Test].
func Wire(t testing.TB) Option {
	return func(c *config) {
		if t != nil {
			c.test, c.wired = t, true
		}
	}
}

// A wire is the renderer and terminal of a driver in wire mode.
type wire struct {
	report   func(error)
	caps     tui.Capabilities
	size     tui.Resize
	renderer *render.Renderer
	terminal *vt.Terminal
	bytes    []byte
	paired   map[pairing]bool // the images that were right in the last frame
	failed   bool             // later frames would only repeat the difference
}

// adapt makes the terminal the one that ctx describes.
func (w *wire) adapt(ctx tui.Ctx) {
	caps := ctx.Capabilities()
	width, height := ctx.Size()
	size := tui.Resize{Width: max(width, 1), Height: max(height, 1)}
	if w.terminal == nil || caps != w.caps {
		options := []vt.Option{vt.CellSize(caps.CellWidth, caps.CellHeight), vt.Scrollback(0)}
		if !caps.KittyKeyboard {
			options = append(options, vt.LegacyKeyboard())
		}
		if !caps.Sixel && caps.Images != tui.ImagesSixel {
			options = append(options, vt.NoSixel())
		}
		w.terminal = vt.New(size.Width, size.Height, options...)
		w.renderer = render.New(render.Terminal{Colors: caps.Colors, Images: caps.Images, KittyKeyboard: caps.KittyKeyboard}, size.Width, size.Height)
	} else if size != w.size {
		w.terminal.Resize(size.Width, size.Height)
		w.renderer.Resize(size.Width, size.Height)
	}
	w.caps, w.size = caps, size
}

// show paints a screen and checks what the terminal makes of it.
func (w *wire) show(ctx tui.Ctx, screen *grid.Screen, modes tui.Modes) {
	w.adapt(ctx)
	if width, height := ctx.Size(); width == 0 || height == 0 {
		screen = &grid.Screen{Width: w.size.Width, Height: w.size.Height, Rows: grid.NewRows(w.size.Width, w.size.Height), Title: screen.Title}
	}
	w.bytes = w.renderer.Frame(w.bytes[:0], screen, modes)
	_, _ = w.terminal.Write(w.bytes)
	w.answer()
	if w.failed {
		return
	}
	if w.caps.Images == tui.ImagesBlocks {
		screen = screen.WithHalfBlocks(grid.Depth(w.caps.Colors))
	}
	shown := w.terminal.Frame()
	if err := w.compare(screen, grid.Snapshot(shown).Screen(), modes.Inline); err != nil {
		w.failed = true
		w.report(fmt.Errorf("the terminal does not show the frame: %w\nthe frame:\n%v\nthe terminal:\n%v\nthe last bytes: %.2000q",
			err, tui.Frame(grid.Freeze(screen)), shown, w.bytes))
	}
}

// answer hands the renderer the terminal's replies.
func (w *wire) answer() {
	var decoder input.Decoder
	decoder.ExpectCursorPosition()
	for _, reply := range decoder.Feed(nil, w.terminal.TakeReplies()) {
		if position, ok := reply.(input.CursorPosition); ok {
			w.renderer.CursorReported(position.Col, position.Row)
		}
	}
}

func (w *wire) compare(want, got *grid.Screen, inline bool) error {
	top := 0
	if inline { // the renderer leaves a hidden cursor on the live region's first row
		top = got.Cursor.Row - want.Cursor.Row
	}
	if top < 0 || top+want.Height > got.Height {
		return fmt.Errorf("its cursor is on row %d, which leaves no room for the frame", got.Cursor.Row)
	}
	for row, cells := range got.Rows[top:] {
		for col, have := range cells {
			var meant grid.Cell // below a live region
			if row < want.Height {
				meant = want.Rows[row][col]
			}
			if !have.IsImage() {
				meant = showsThrough(meant, &want.Refs)
			}
			if w.caps.Colors < tui.TrueColor {
				meant = meant.WithPen(render.Reduce(meant.Pen(), w.caps.Colors))
			}
			if !sameCell(meant, have, &want.Refs, &got.Refs) {
				return fmt.Errorf("col %d, row %d is %s, not %s", col, row, describeCell(have, got), describeCell(meant, want))
			}
		}
	}
	cursor := got.Cursor
	if cursor.Row -= top; !cursor.Visible {
		cursor = grid.Cursor{}
	}
	if cursor != want.Cursor {
		return fmt.Errorf("the cursor is %+v, not %+v", cursor, want.Cursor)
	}
	if got.Title != want.Title {
		return fmt.Errorf("the title is %q, not %q", got.Title, want.Title)
	}
	return w.comparePixels(want, got, top)
}

// sameCell compares cells of different tables. Any two image cells are the same.
func sameCell(a, b grid.Cell, aRefs, bRefs *grid.Refs) bool {
	if a == b && !a.IsCluster() && a.Pen().Link() == 0 {
		return true
	}
	aPen, bPen := a.Pen(), b.Pen()
	return a.IsImage() == b.IsImage() && a.Width() == b.Width() && aRefs.Text(a) == bRefs.Text(b) &&
		aPen.WithLink(0) == bPen.WithLink(0) && aRefs.URL(aPen.Link()) == bRefs.URL(bPen.Link())
}

func describeCell(c grid.Cell, of *grid.Screen) string {
	if c.IsImage() {
		return "part of an image"
	}
	alone := tui.Frame(grid.Freeze(&grid.Screen{Width: 1, Height: 1, Rows: [][]grid.Cell{{c}}, Refs: of.Refs})).Cell(0, 0)
	return fmt.Sprintf("%q (%v)", alone.Text, alone.Style)
}

// carry returns what reaches the app when the user sends msg, which is a key, a paste, a mouse
// event or a change of the window's focus.
func (w *wire) carry(msg tui.Msg, watch secret.Watch) []tui.Msg {
	if err := input.Check(msg, emulator.Unwrap(w.terminal).Modes().InputModes); err != nil {
		if watch.Hides(msg) {
			err = secretInputError{err}
		}
		w.report(err)
	}
	bytes, _ := w.terminal.Encode(msg) // none if it cannot be sent, which Check has reported
	return input.Decode(bytes)
}

// A secretInputError stands for an error of input.Check that would quote a secret.
type secretInputError struct{ cause error }

func (e secretInputError) Unwrap() error { return e.cause }

func (secretInputError) Error() string {
	return "what was typed or pasted into a masked field does not come through a terminal unchanged"
}
