package grid

import "image"

// An Image is a picture that owns cells: one Image node of a view, or in a terminal one
// Sixel sequence or kitty placement. It never changes once a cell refers to it.
// Its first pixel lies at the top left corner of tile (0, 0).
type Image struct {
	Size     image.Point // in pixels
	CellSize image.Point // the pixels of a cell when the image was placed

	// Pixels returns the picture, with bounds (0, 0) to Size. It may do its work on
	// first use, and is safe for concurrent use. Callers must not change the result.
	// For what shows, use [Image.Crop] or [Placement.Pixels], which may cost far less.
	Pixels func() *image.NRGBA

	// Part, if it is not nil, returns a rectangle of Pixels, with bounds that start at (0, 0),
	// and makes no more than that. A sequence can declare far more than any screen shows.
	Part func(image.Rectangle) *image.NRGBA

	// Halves, if it is not nil, returns the picture with one pixel across and two down for each cell. It is
	// like Pixels otherwise, but quick however large the source.
	Halves func() *image.NRGBA

	// Cached, if it is not nil, reports whether the app's cache still has the image, so that a later
	// frame may show it again.
	Cached func() bool

	// Raw is the Sixel sequence that a terminal received, DCS wrapper included. It is nil
	// for an Image node and a kitty placement, whose colours no encoder has chosen.
	Raw []byte

	// Background shows through transparent pixels, and in what the picture leaves of
	// its last column and row of cells.
	Background Color

	// SourceBytes is roughly the memory that Pixels keeps alive to do its work.
	SourceBytes int
}

// Cells returns the image's size in cells, rounded up.
func (m *Image) Cells() (cols, rows int) {
	return (m.Size.X + m.CellSize.X - 1) / m.CellSize.X, (m.Size.Y + m.CellSize.Y - 1) / m.CellSize.Y
}

// Memory returns roughly the bytes that the image keeps alive.
func (m *Image) Memory() int {
	if m.Part != nil {
		return len(m.Raw) + m.SourceBytes
	}
	return 4*m.Size.X*m.Size.Y + len(m.Raw) + m.SourceBytes
}

// Blank returns a cell that shows what is behind the image.
func (m *Image) Blank() Cell { return Pen{}.WithBg(m.Background).Blank() }

// TileRect returns the pixels that a rectangle of tiles shows.
func (m *Image) TileRect(tiles image.Rectangle) image.Rectangle {
	c := m.CellSize
	return image.Rect(tiles.Min.X*c.X, tiles.Min.Y*c.Y, tiles.Max.X*c.X, tiles.Max.Y*c.Y).Intersect(image.Rectangle{Max: m.Size})
}

// Crop returns the pixels of a rectangle of tiles, with bounds that start at (0, 0).
// Callers must not change the result.
func (m *Image) Crop(tiles image.Rectangle) *image.NRGBA {
	if m.Part != nil {
		return m.Part(m.TileRect(tiles))
	}
	part := m.Pixels().SubImage(m.TileRect(tiles)).(*image.NRGBA)
	part.Rect = part.Rect.Sub(part.Rect.Min)
	return part
}

// NoImage is an ID that no Table gives out.
const NoImage ImageID = maxIndex

// Images returns the images by ID. Callers must not change the result.
func (r *Refs) Images() []*Image { return r.images }

// Clear reports whether a tile has no pixel that Sixel would paint.
func (m *Image) Clear(col, row int) bool {
	tile := m.Crop(image.Rect(col, row, col+1, row+1))
	for y := range tile.Rect.Dy() {
		for x := range tile.Rect.Dx() {
			if tile.NRGBAAt(x, y).A >= 0x80 {
				return false
			}
		}
	}
	return true
}
