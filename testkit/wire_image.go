package testkit

import (
	"bytes"
	"fmt"
	"image"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/internal/sixelcodec"
	"github.com/flipbook/flipbook/tui/cell"
)

// A pairing is an image on the terminal, and the place in a node's picture from which it should have been cut.
type pairing struct {
	want, got *grid.Image
	offset    image.Point // in tiles
}

// comparePixels checks that each image cell on the terminal shows just what the encoder makes of the
// frame's picture there. The frame starts at the terminal's row top.
func (w *wire) comparePixels(want, got *grid.Screen, top int) error {
	if !want.Refs.HasImages() {
		return nil
	}
	checked := map[pairing]bool{}
	for row, cells := range want.Rows {
		for col, meant := range cells {
			have := got.Rows[top+row][col]
			if !meant.IsImage() || !have.IsImage() {
				continue
			}
			wantID, wantX, wantY := meant.Tile()
			gotID, gotX, gotY := have.Tile()
			p := pairing{want.Refs.Image(wantID), got.Refs.Image(gotID), image.Pt(wantX-gotX, wantY-gotY)}
			if !checked[p] && !w.paired[p] && !p.matches() {
				return fmt.Errorf("col %d, row %d shows another picture, or another part of it", col, row)
			}
			checked[p] = true
			// Sixel leaves the cells as they were, so the terminal knows only the background of its corner.
			if behind := render.Reduce(p.want.Blank().Pen(), w.caps.Colors).Bg(); p.got.Raw == nil && p.got.Background != behind {
				return fmt.Errorf("col %d, row %d shows its picture on %v, not %v", col, row, cell.Color(p.got.Background), cell.Color(behind))
			}
		}
	}
	w.paired = checked
	return nil
}

func (p pairing) matches() bool {
	if min(p.offset.X, p.offset.Y) < 0 {
		return false
	}
	cols, rows := p.got.Cells()
	want := p.want.Crop(image.Rect(0, 0, cols, rows).Add(p.offset))
	if p.got.Raw == nil {
		return isPadded(p.got.Pixels(), want)
	}
	var encoded bytes.Buffer
	return sixelcodec.Encode(&encoded, want, sixelcodec.Options{KeepBackground: true}) == nil && bytes.Equal(encoded.Bytes(), p.got.Raw)
}

// isPadded reports whether got is want, with nothing but clear pixels to its right and below.
func isPadded(got, want *image.NRGBA) bool {
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if got.NRGBAAt(x, y) != want.NRGBAAt(x, y) { // which is clear outside its bounds
				return false
			}
		}
	}
	return want.Rect.In(got.Rect)
}

// showsThrough returns the blank behind an image cell that paints nothing, since a terminal may leave such
// a cell to the text. It returns any other cell as it is.
func showsThrough(c grid.Cell, refs *grid.Refs) grid.Cell {
	if id, col, row := c.Tile(); c.IsImage() && refs.Image(id).Clear(col, row) {
		return refs.Image(id).Blank()
	}
	return c
}
