package sixel

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/sixelcodec"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Region is an image on a screen: under the test driver one Image node, and in a terminal one Sixel
// sequence or kitty placement. It is the smallest rectangle around the cells that the image still owns,
// so what is clipped, scrolled off or erased at an edge is not part of it.
//
// A Region written as a literal has a place and a size, but no pixels.
type Region struct {
	Col, Row                int // the first cell
	Width, Height           int // in cells, rounded up
	PixelWidth, PixelHeight int

	shown *grid.Placement // in coordinates of its own, so that a Region can be moved
}

func regionOf(p *grid.Placement) Region {
	size := p.Size()
	return Region{p.Bounds.Min.X, p.Bounds.Min.Y, p.Bounds.Dx(), p.Bounds.Dy(), size.X, size.Y, p}
}

// NewRegion returns the Region of a copy of img at a cell, for cells of the given size in pixels. It
// returns an error if img is nil or empty or the cell size is not positive, and one that wraps
// [ErrTooLarge] if img is over [MaxSide] or [MaxPixels].
func NewRegion(col, row int, img image.Image, cellWidth, cellHeight int) (Region, error) {
	if cellWidth <= 0 || cellHeight <= 0 {
		return Region{}, fmt.Errorf("sixel: the cell size %dx%d is not positive", cellWidth, cellHeight)
	}
	if img == nil || img.Bounds().Empty() {
		return Region{}, fmt.Errorf("sixel: the image at col %d, row %d has no pixels", col, row)
	}
	size := img.Bounds().Size()
	if err := sixelcodec.CheckSize(size.X, size.Y); err != nil {
		return Region{}, err
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, img, img.Bounds().Min, draw.Src)
	p := &grid.Placement{Image: &grid.Image{
		Size:     size,
		CellSize: image.Pt(cellWidth, cellHeight),
		Pixels:   func() *image.NRGBA { return pixels },
	}}
	cols, rows := p.Image.Cells()
	p.Bounds = image.Rect(col, row, col+cols, row+rows)
	for i := range rows {
		p.Strips = append(p.Strips, grid.Strip{At: image.Pt(col, row+i), Tile: image.Pt(0, i), Width: cols})
	}
	return regionOf(p), nil
}

// Bounds returns the region's rectangle of cells.
func (r Region) Bounds() cell.Rect {
	return cell.Rect{Col: r.Col, Row: r.Row, Width: r.Width, Height: r.Height}
}

// End returns the first column and row after the region.
func (r Region) End() (col, row int) { return r.Col + r.Width, r.Row + r.Height }

// IsAt reports whether the region starts at the given cell.
func (r Region) IsAt(col, row int) bool { return r.Col == col && r.Row == row }

// Within reports whether the whole region lies in area.
func (r Region) Within(area cell.Rect) bool { return r.Bounds().Within(area) }

// Overlaps reports whether the image shows in any cell of area. It does not where something, such
// as a popup, has taken its cells.
func (r Region) Overlaps(area cell.Rect) bool { return !r.overlap(area).Empty() }

// overlap returns the bounds of the cells that the image owns in area.
func (r Region) overlap(area cell.Rect) cell.Rect {
	area = area.Intersect(r.Bounds())
	if r.shown == nil || area.Empty() {
		return area
	}
	var owned cell.Rect
	shift := image.Pt(r.Col, r.Row).Sub(r.shown.Bounds.Min)
	for _, strip := range r.shown.Strips {
		at := strip.At.Add(shift)
		owned = owned.Union(area.Intersect(cell.Rect{Col: at.X, Row: at.Y, Width: strip.Width, Height: 1}))
	}
	return owned
}

// Pixels returns a copy of what shows, with bounds that start at (0, 0). It is transparent in cells
// that the image does not own, and nil for a literal Region.
func (r Region) Pixels() *image.NRGBA {
	if r.shown == nil {
		return nil
	}
	shared := r.shown.Pixels()
	own := image.NewNRGBA(shared.Rect)
	for y := range own.Rect.Dy() {
		copy(rowOf(own, y), rowOf(shared, y))
	}
	return own
}

func rowOf(img *image.NRGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// Raw returns the image's Sixel sequence with its DCS wrapper: the one that a terminal received, or for
// a node or a kitty placement what [Encode] makes of the pixels. It is nil for a literal Region.
func (r Region) Raw() []byte {
	if r.shown == nil {
		return nil
	}
	if raw := r.shown.Image.Raw; raw != nil {
		return slices.Clone(raw)
	}
	var out bytes.Buffer
	_ = Encode(&out, r.shown.Pixels(), nil) // fails only over the limits, which every image keeps to
	return out.Bytes()
}

// String returns text such as "13x10 at col 20, row 3 (100x60 pixels)".
func (r Region) String() string {
	return fmt.Sprintf("%v (%dx%d pixels)", r.Bounds(), r.PixelWidth, r.PixelHeight)
}

// equal reports whether two regions show the same in the same place.
func (r Region) equal(other Region) bool {
	a, b := r, other
	a.shown, b.shown = nil, nil
	if a != b || r.shown == nil || other.shown == nil {
		return r == other
	}
	return r.shown.Image == other.shown.Image && slices.Equal(r.shown.Strips, other.shown.Strips) || r.samePixels(other)
}

// samePicture reports whether other is r, perhaps moved or cropped.
func (r Region) samePicture(other Region) bool {
	if r.shown == nil || other.shown == nil {
		return r.Bounds() == other.Bounds()
	}
	return r.shown.Image == other.shown.Image || r.samePixels(other)
}

func (r Region) samePixels(other Region) bool {
	if r.shown.Size() != other.shown.Size() {
		return false
	}
	a, b := r.shown.Pixels(), other.shown.Pixels()
	for y := range a.Rect.Dy() {
		if !bytes.Equal(rowOf(a, y), rowOf(b, y)) {
			return false
		}
	}
	return true
}
