package grid

import "image"

// A Strip is a run of cells in one row that show neighbouring tiles of an image.
type Strip struct {
	At, Tile image.Point // the first cell, and the tile that it shows
	Width    int
}

// Cells returns the strip's place on the screen.
func (s Strip) Cells() image.Rectangle {
	return image.Rect(s.At.X, s.At.Y, s.At.X+s.Width, s.At.Y+1)
}

// Tiles returns the strip's place in its image.
func (s Strip) Tiles() image.Rectangle { return s.Cells().Add(s.Tile.Sub(s.At)) }

// StripAt returns the image that owns the cell of cells at col, and the strip that starts there.
func StripAt(cells []Cell, col, row int) (ImageID, Strip) {
	id, x, y := cells[col].Tile()
	n := 1
	for col+n < len(cells) && cells[col+n] == id.Tile(x+n, y) {
		n++
	}
	return id, Strip{image.Pt(col, row), image.Pt(x, y), n}
}

// A Placement is what a screen shows of one Image node or one Sixel sequence.
type Placement struct {
	Image  *Image
	Strips []Strip         // the cells that it owns, in reading order
	Bounds image.Rectangle // of those cells
}

// Placements returns the images on the screen, in the reading order of their first cells.
func (s *Screen) Placements() []Placement {
	if !s.Refs.HasImages() {
		return nil
	}
	// Nodes share an Image when they show the same picture, so their origins tell them apart. A
	// sequence stays one image even when scrolling has torn it.
	type identity struct {
		id     ImageID
		origin image.Point
	}
	var found []Placement
	index := map[identity]int{}
	for row, cells := range s.Rows {
		for col := 0; col < len(cells); col++ {
			if !cells[col].IsImage() {
				continue
			}
			id, strip := StripAt(cells, col, row)
			key, img := identity{id: id}, s.Refs.Image(id)
			if img.Raw == nil {
				key.origin = strip.At.Sub(strip.Tile)
			}
			i, ok := index[key]
			if !ok {
				i, index[key] = len(found), len(found)
				found = append(found, Placement{Image: img})
			}
			p := &found[i]
			p.Strips, p.Bounds = append(p.Strips, strip), p.Bounds.Union(strip.Cells())
			col += strip.Width - 1
		}
	}
	return found
}

// Solid reports whether the placement is one rectangle of its image, neither torn nor partly covered.
func (p *Placement) Solid() bool {
	first := p.Strips[0]
	for i, strip := range p.Strips {
		if strip.Width != p.Bounds.Dx() || strip.At.Y != first.At.Y+i || strip.Tile != first.Tile.Add(image.Pt(0, i)) {
			return false
		}
	}
	return true
}

// target returns where a strip's pixels go in the placement's.
func (p *Placement) target(strip Strip) image.Rectangle {
	at, cell := strip.At.Sub(p.Bounds.Min), p.Image.CellSize
	return image.Rectangle{Max: p.Image.TileRect(strip.Tiles()).Size()}.Add(image.Pt(at.X*cell.X, at.Y*cell.Y))
}

// Size returns the size of [Placement.Pixels].
func (p *Placement) Size() image.Point {
	var size image.Point
	for _, strip := range p.Strips {
		end := p.target(strip).Max
		size = image.Pt(max(size.X, end.X), max(size.Y, end.Y))
	}
	return size
}

// Pixels returns what shows within Bounds, starting at (0, 0). Cells that the image does not own are
// transparent. Callers must not change the result.
func (p *Placement) Pixels() *image.NRGBA {
	if p.Solid() {
		return p.Image.Crop(p.Strips[0].Tiles().Union(p.Strips[len(p.Strips)-1].Tiles()))
	}
	out := image.NewNRGBA(image.Rectangle{Max: p.Size()})
	for _, strip := range p.Strips {
		from, to := p.Image.Crop(strip.Tiles()), p.target(strip)
		for y := range to.Dy() {
			copy(out.Pix[out.PixOffset(to.Min.X, to.Min.Y+y):], from.Pix[y*from.Stride:][:4*to.Dx()])
		}
	}
	return out
}
