package render

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/sixelcodec"
	"github.com/flipbook/flipbook/tui/cell"
)

// fewColors is the number of registers below which a photo shows bands unless it is dithered.
const fewColors = 64

// sixel shows pictures as Sixel. A terminal keeps those in its cells, where text replaces them.
// But tmux keeps each sequence whole, and only so many.
type sixel struct {
	r      *Renderer
	screen *grid.Screen // being painted
	inTmux overlays
}

func newSixel(r *Renderer) *sixel {
	// tmux deletes a picture when a space is written on it, but not for every kind of text or erasure.
	remove := func(p overlay) {
		corner := image.Rectangle{Min: p.at, Max: p.at.Add(image.Pt(1, 1))}
		r.overwrite(corner.Intersect(r.bounds()), func(int, int) (grid.Cell, bool) { return grid.Cell{}, true })
	}
	return &sixel{r: r, inTmux: overlays{r: r, remove: remove}}
}

func (x *sixel) prepare(s *grid.Screen) *grid.Screen {
	x.inTmux.review(s)
	return s
}

func (x *sixel) paint(s *grid.Screen) {
	if x.r.images.missing {
		x.inTmux.review(s)
	}
	x.screen = s
	patches := x.r.missingPatches(s, x.withinLimit)
	if x.r.term.Tmux { // if there are too many, the smallest are left to half blocks
		slices.SortStableFunc(patches, func(a, b patch) int { return b.tiles.Dx()*b.tiles.Dy() - a.tiles.Dx()*a.tiles.Dy() })
	}
	x.r.deliver(s, patches, x)
	x.screen = nil
}

func (x *sixel) release(bool) { x.inTmux.placed = nil }

// withinLimit returns p in pieces no larger than the terminal draws.
func (x *sixel) withinLimit(p patch) []patch {
	limit, size := x.r.term.SixelLimit, p.image.CellSize
	if x.r.term.Tmux {
		limit = image.Pt(tmuxMaxSide, tmuxMaxSide)
	}
	return p.cut(p.tiles.Min, image.Pt(max(cmp.Or(limit.X, sixelcodec.MaxSide)/size.X, 1), max(cmp.Or(limit.Y, sixelcodec.MaxSide)/size.Y, 1)))
}

func (x *sixel) job(p patch) job {
	term := &x.r.term
	format := sixelFormat{colors: max(term.ColorRegisters, 0)}
	if term.Tmux {
		return job{p, tmuxFormat{format, cmp.Or(cell.Color(p.image.Background), term.Background)}}
	}
	return job{p, format}
}

func (*sixel) holds(job) bool { return false }

// send writes a patch, having erased whatever other picture would show through it or beside it.
func (x *sixel) send(p patch, _ job, encoded encoding) {
	r, area := x.r, p.cells()
	x.inTmux.makeWay(p)
	if (len(x.inTmux.placed) >= tmuxMaxImages || encoded.data == nil) && p.image.Halves != nil {
		offset := p.tiles.Min.Sub(p.at)
		r.overwrite(area, func(col, row int) (grid.Cell, bool) {
			return p.image.HalfBlock(col+offset.X, row+offset.Y, r.images.setup.depth), true
		})
		return
	}
	r.overwrite(area, func(col, row int) (grid.Cell, bool) {
		have := r.shown[row][col]
		switch {
		case encoded.lastRow != nil && row == area.Max.Y-1:
			return encoded.lastRow[col-area.Min.X], true
		case r.term.Tmux: // where half blocks may have stood in
			return p.image.Blank(), have != p.image.Blank()
		}
		opaque := encoded.opaque[(row-area.Min.Y)*area.Dx()+col-area.Min.X]
		return p.image.Blank(), !opaque && have.IsImage() && have != x.screen.Rows[row][col]
	})

	// Terminals disagree on where a picture leaves the cursor.
	r.moveTo(p.at.X, p.at.Y)
	r.setPen(grid.Pen{})
	if r.relative {
		r.put("\x1b7")
		r.buf = append(r.buf, encoded.data...)
		r.put("\x1b8")
	} else {
		r.buf = append(r.buf, encoded.data...)
		r.position(p.at.X, p.at.Y)
	}
	if r.term.Tmux {
		x.inTmux.placed = append(x.inTmux.placed, overlay{patch: p})
	}
}

// A sixelFormat encodes a patch as one sequence.
type sixelFormat struct{ colors int } // zero if unknown

func (f sixelFormat) encode(p patch) encoding {
	result := encoding{data: f.sequence(p.image.Crop(p.tiles))}
	for y := p.tiles.Min.Y; y < p.tiles.Max.Y; y++ {
		for x := p.tiles.Min.X; x < p.tiles.Max.X; x++ {
			tile := p.image.Crop(image.Rect(x, y, x+1, y+1))
			result.opaque = append(result.opaque, tile.Rect.Size() == p.image.CellSize && tile.Opaque())
		}
	}
	return result
}

// sequence returns nil for an image without pixels, or over the codec's limits.
func (f sixelFormat) sequence(img image.Image) []byte {
	// Unless told to keep the background, foot paints the rest of the last band, over the row below.
	options := sixelcodec.Options{Colors: f.colors, Dither: f.colors > 0 && f.colors < fewColors, KeepBackground: true}
	var out bytes.Buffer
	if err := sixelcodec.Encode(&out, img, options); err != nil {
		return nil
	}
	return out.Bytes()
}
