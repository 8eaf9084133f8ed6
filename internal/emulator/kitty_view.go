package emulator

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/imagecache"
	"github.com/flipbook/flipbook/internal/kitty"
)

// A view is what a placement makes of its image, wherever it stands.
type view struct {
	image    *storedImage
	keys     kitty.Command // only those that shape a placement
	cellSize image.Point

	crop   image.Rectangle // of the image
	target image.Rectangle // the pixels that crop fills, from the corner of the first cell
	size   image.Point     // in pixels
	cells  image.Point

	shown *grid.Image          // the latest, so that frames share it
	clear map[image.Point]bool // the tiles that have been examined
}

func newView(img *storedImage, c kitty.Command, cellSize image.Point) (*view, error) {
	errTooLarge := fmt.Errorf("EINVAL:the placement is over %d columns or rows", maxTiles)
	if max(c.Cols, c.Rows) > maxTiles {
		return nil, errTooLarge
	}
	v := &view{image: img, cellSize: cellSize, keys: kitty.Command{
		Placement: c.Placement, Virtual: c.Virtual, Cols: c.Cols, Rows: c.Rows, Z: c.Z,
		X: c.X, Y: c.Y, W: c.W, H: c.H, CellX: c.CellX, CellY: c.CellY,
	}}
	if c.Virtual != 0 {
		v.fit()
	} else {
		v.stretch()
	}
	if v.cells = imagecache.ToCells(v.size, cellSize); max(v.cells.X, v.cells.Y) > maxTiles {
		return nil, errTooLarge
	}
	return v, nil
}

// proportion returns n*times/over, rounded, and at least 1.
func proportion(n, times, over int) int {
	return int(min(max((int64(n)*int64(times)+int64(over/2))/int64(over), 1), 1<<30))
}

// fit centres the whole image in the cells of a virtual placement, as large as it fits.
func (v *view) fit() {
	from := v.image.size
	natural := imagecache.ToCells(from, v.cellSize)
	v.size = image.Pt(cmp.Or(int(v.keys.Cols), natural.X)*v.cellSize.X, cmp.Or(int(v.keys.Rows), natural.Y)*v.cellSize.Y)
	to := image.Pt(min(proportion(v.size.Y, from.X, from.Y), v.size.X), min(proportion(v.size.X, from.Y, from.X), v.size.Y))
	v.crop, v.target = image.Rectangle{Max: from}, image.Rectangle{Max: to}.Add(v.size.Sub(to).Div(2))
}

// stretch fills the cells of a direct placement with its crop. A side that is not given keeps the proportions.
func (v *view) stretch() {
	c, whole := v.keys, v.image.size
	upTo := func(n uint32, limit int) int { return int(min(n, uint32(limit))) }
	corner := image.Pt(upTo(c.X, whole.X), upTo(c.Y, whole.Y))
	rest := whole.Sub(corner)
	from := image.Pt(cmp.Or(upTo(c.W, rest.X), rest.X), cmp.Or(upTo(c.H, rest.Y), rest.Y))
	if v.crop = (image.Rectangle{Max: from}).Add(corner); v.crop.Empty() {
		return
	}
	offset := image.Pt(upTo(c.CellX, v.cellSize.X-1), upTo(c.CellY, v.cellSize.Y-1))
	to := image.Pt(int(c.Cols)*v.cellSize.X, int(c.Rows)*v.cellSize.Y).Sub(offset)
	switch {
	case c.Cols == 0 && c.Rows == 0:
		to = from
	case c.Cols == 0:
		to.X = proportion(to.Y, from.X, from.Y)
	case c.Rows == 0:
		to.Y = proportion(to.X, from.Y, from.X)
	}
	v.size = offset.Add(to)
	v.target = image.Rectangle{Min: offset, Max: v.size}
}

// on returns the view as an image of a frame.
func (v *view) on(background grid.Color) *grid.Image {
	if v.shown == nil || v.shown.Background != background {
		v.shown = &grid.Image{
			Size:        v.size,
			CellSize:    v.cellSize,
			Background:  background,
			Pixels:      whileHeld(func() *image.NRGBA { return v.part(image.Rectangle{Max: v.size}) }),
			Part:        v.part,
			SourceBytes: len(v.image.data),
		}
	}
	return v.shown
}

// part returns an area of the view's pixels, with bounds that start at (0, 0).
func (v *view) part(area image.Rectangle) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: area.Size()})
	painted := area.Intersect(v.target)
	if painted.Empty() {
		return out
	}
	from, window := v.image.pixels().SubImage(v.crop), painted.Sub(v.target.Min)
	corner := window.Min.Add(v.crop.Min)
	if v.crop.Size() != v.target.Size() {
		from, corner = imagecache.Resample(from, imagecache.Cut{Size: v.target.Size(), Window: window}), image.Point{}
	}
	to := painted.Sub(area.Min)
	straight, ok := from.(*image.NRGBA)
	if !ok {
		draw.Draw(out, to, from, corner, draw.Src)
		return out
	}
	for y := range to.Dy() { // package draw would premultiply, and lose a little of what is translucent
		copy(out.Pix[out.PixOffset(to.Min.X, to.Min.Y+y):][:4*to.Dx()], straight.Pix[straight.PixOffset(corner.X, corner.Y+y):])
	}
	return out
}

// paints reports whether a tile hides anything of what lies beneath it.
func (v *view) paints(tile image.Point) bool {
	isClear, known := v.clear[tile]
	if !known {
		if v.clear == nil {
			v.clear = map[image.Point]bool{}
		}
		isClear = (&grid.Image{Size: v.size, CellSize: v.cellSize, Part: v.part}).Clear(tile.X, tile.Y)
		v.clear[tile] = isClear
	}
	return !isClear
}
