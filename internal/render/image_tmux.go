package render

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// What tmux takes of Sixel. It drops a longer sequence or a larger picture, and with one more picture the oldest.
const (
	tmuxMaxSequence = 1<<20 - 1<<10
	tmuxMaxSide     = 2016
	tmuxMaxImages   = 9
)

// A tmuxFormat is Sixel for tmux. It gives no data for a patch that cannot be made to fit.
//
// tmux rounds a picture's height up to whole bands of six pixels, and then to whole cells, which would
// take the row below. So the picture ends at its last whole band, and blanks in the colours of its bottom
// edge fill the gap. What is unpainted within it may come out black, so it is put on its background.
type tmuxFormat struct {
	sixelFormat
	background cell.Color // the default if unknown
}

func (f tmuxFormat) encode(p patch) encoding {
	const band = 6
	size := p.pixels().Size()
	img := image.NewRGBA(image.Rect(0, 0, size.X, size.Y/band*band))
	if r, g, b := f.background.RGB(); f.background != cell.Default {
		draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{r, g, b, 0xff}), image.Point{}, draw.Src)
	}
	pixels := p.image.Crop(p.tiles)
	draw.Draw(img, img.Rect, pixels, image.Point{}, draw.Over)
	lastRow := make([]grid.Cell, p.tiles.Dx())
	for x := range lastRow {
		lastRow[x] = p.image.Blank()
		if c := pixels.NRGBAAt((2*x+1)*p.image.CellSize.X/2, size.Y-1); c.A >= 0x80 {
			lastRow[x] = grid.Pen{}.WithBg(grid.RGB(c.R, c.G, c.B)).Blank()
		}
	}
	for _, colors := range []int{f.colors, fewColors} { // fewer make a shorter sequence
		if data := (sixelFormat{colors}).sequence(img); len(data) <= tmuxMaxSequence {
			return encoding{data: data, lastRow: lastRow}
		}
	}
	return encoding{}
}

// tmuxState deals with the sequences that tmux passes through to its terminal. It drops those while it
// has a pane to redraw, as it has after a change of screen or size.
type tmuxState struct {
	redrawing bool // the screen has changed since the terminal last answered
	heldBack  bool // a picture waits for that
	relayed   int
}

// AwaitsAnswer reports whether a picture waits until the terminal has answered some question that is
// asked after the last frame.
func (r *Renderer) AwaitsAnswer() bool { return r.images.tmux.heldBack }

// Answered records that the terminal has answered a question. It reports whether it is worth calling
// [Renderer.Frame] again.
func (r *Renderer) Answered() bool {
	t := &r.images.tmux
	held := t.heldBack
	t.redrawing, t.heldBack = false, false
	return held
}

// Relayed returns how many images have been sent through tmux to its terminals.
func (r *Renderer) Relayed() int { return r.images.tmux.relayed }

// throughTmux wraps a sequence so that tmux hands it to its terminal.
func throughTmux(sequence string) string {
	return "\x1bPtmux;" + strings.ReplaceAll(sequence, "\x1b", "\x1b\x1b") + stringEnd
}
