package testkit

import (
	"bytes"
	"fmt"
	"image"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/sixelcodec"
)

// A pairing is a sequence on the terminal, and the place in a node's picture from which it should have been cut.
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
		}
	}
	w.paired = checked
	return nil
}

func (p pairing) matches() bool {
	cols, rows := p.got.Cells()
	var encoded bytes.Buffer
	if sixelcodec.Encode(&encoded, p.want.Crop(image.Rect(0, 0, cols, rows).Add(p.offset)), sixelcodec.Options{KeepBackground: true}) != nil {
		return false
	}
	return min(p.offset.X, p.offset.Y) >= 0 && bytes.Equal(encoded.Bytes(), p.got.Raw)
}

// showsThrough returns the blank behind an image cell that paints nothing, since a terminal may leave such
// a cell to the text. It returns any other cell as it is.
func showsThrough(c grid.Cell, refs *grid.Refs) grid.Cell {
	if id, col, row := c.Tile(); c.IsImage() && refs.Image(id).Clear(col, row) {
		return refs.Image(id).Blank()
	}
	return c
}
