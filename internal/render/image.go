package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/sixelcodec"
)

// outdated stands in the Renderer's copy for a cell that shows some picture that no screen holds.
var outdated = grid.NoImage.Tile(0, 0)

// images is the part of a Renderer that deals with pictures.
//
// Text is painted first, and never waits for them. Until a picture has been encoded its cells are
// blank, or keep the picture that they had, so that one follows another without a flicker.
type images struct {
	encoder encoder
	present bool        // the copy of the screen may hold image cells
	missing bool        // and lacks some of the frame's
	waiting bool        // the last frame left jobs with the encoder, which the next one replaces
	scratch []grid.Cell // one row
}

// keepImages carries the image cells of the copy over to the table of refs, so that they are not sent again.
func (r *Renderer) keepImages(refs *grid.Refs) {
	if !r.images.present {
		return
	}
	ids := map[*grid.Image]grid.ImageID{}
	for id, img := range refs.Images() {
		ids[img] = grid.ImageID(id)
	}
	for _, row := range r.shown {
		for x, c := range row {
			if !c.IsImage() || c == outdated {
				continue
			}
			old, tileX, tileY := c.Tile()
			row[x] = outdated
			if id, ok := ids[r.refs.Image(old)]; ok {
				row[x] = id.Tile(tileX, tileY)
			}
		}
	}
}

// showsImages reports whether there is a picture on the terminal. Terminals disagree on what scrolling
// a part of the screen does to one.
func (r *Renderer) showsImages() bool {
	r.images.present = r.images.present && slices.ContainsFunc(r.shown, func(row []grid.Cell) bool {
		return slices.ContainsFunc(row, grid.Cell.IsImage)
	})
	return r.images.present
}

// paintAroundImages paints the text of row y, and blanks the text that is in the way of its pictures.
func (r *Renderer) paintAroundImages(y int, row []grid.Cell) {
	shown := r.shown[y]
	text := append(r.images.scratch[:0], row...)
	r.images.scratch = text
	for x, c := range row {
		if !c.IsImage() || c == shown[x] {
			continue
		}
		r.images.missing = true
		if text[x] = shown[x]; !shown[x].IsImage() {
			text[x] = r.behind(c)
		}
	}
	r.paintRow(y, text, shown)
	for x, c := range text {
		if c.IsImage() && shown[x] == unknown { // the glyph before it may have run over it
			text[x], r.images.missing = outdated, true
		}
	}
	copy(shown, text)
}

// behind returns the blank that belongs under an image cell.
func (r *Renderer) behind(c grid.Cell) grid.Cell {
	id, _, _ := c.Tile()
	return r.refs.Image(id).Blank()
}

// A patch is a rectangle of cells that goes out as one sequence.
type patch struct {
	image *grid.Image
	tiles image.Rectangle
	at    image.Point
}

func (p patch) cells() image.Rectangle { return p.tiles.Add(p.at.Sub(p.tiles.Min)) }

// paintImages sends the pictures of s that the terminal lacks, or has them encoded for a later frame.
func (r *Renderer) paintImages(s *grid.Screen) {
	e := &r.images.encoder
	var patches []patch
	if r.images.missing {
		patches = r.missingPatches(s)
	}
	colors := r.term.ColorRegisters
	var waiting []job
	for _, p := range patches {
		j := job{p, colors}
		if encoded, ok := e.get(j); ok {
			r.send(p, encoded, s)
			for y, area := p.at.Y, p.cells(); y < area.Max.Y; y++ {
				copy(r.shown[y][area.Min.X:area.Max.X], s.Rows[y][area.Min.X:])
			}
			continue
		}
		waiting = append(waiting, j)
		// An animation that outruns the encoder would never be seen if only its latest frame would do.
		if late, encoded, ok := e.finishedAt(p.cells()); ok {
			r.send(late.patch, encoded, s)
			for y, area := p.at.Y, p.cells(); y < area.Max.Y; y++ {
				grid.Fill(r.shown[y][area.Min.X:area.Max.X], outdated)
			}
		}
	}
	r.images.missing, r.images.waiting = false, len(waiting) > 0
	e.request(waiting)
}

// missingPatches returns the rectangles to send. Only rectangles are safe: some terminals erase the text
// under a picture's transparent pixels.
func (r *Renderer) missingPatches(s *grid.Screen) []patch {
	var patches []patch
	for _, p := range s.Placements() {
		var lacking []grid.Strip
		for _, strip := range p.Strips {
			lacking = appendLacking(lacking, strip, s.Rows[strip.At.Y], r.shown[strip.At.Y])
		}
		if len(lacking) > 0 && p.Solid() {
			// The whole is likely to be encoded already, has no seams, and is one image to the terminal.
			lacking = p.Strips
		}
		for _, whole := range stack(p.Image, lacking) {
			patches = r.appendWithinLimit(patches, whole)
		}
	}
	return patches
}

// appendLacking appends the parts of a strip in which shown differs from row.
func appendLacking(parts []grid.Strip, strip grid.Strip, row, shown []grid.Cell) []grid.Strip {
	for x, end := strip.At.X, strip.At.X+strip.Width; x < end; x++ {
		start := x
		for x < end && row[x] != shown[x] {
			x++
		}
		if skip := image.Pt(start-strip.At.X, 0); x > start {
			parts = append(parts, grid.Strip{At: strip.At.Add(skip), Tile: strip.Tile.Add(skip), Width: x - start})
		}
	}
	return parts
}

// stack joins each strip to the one that it continues in the row above.
func stack(img *grid.Image, strips []grid.Strip) []patch {
	var patches []patch
	awaited := map[grid.Strip]int{}
	for _, strip := range strips {
		i, ok := awaited[strip]
		if ok {
			patches[i].tiles.Max.Y++
		} else {
			i, patches = len(patches), append(patches, patch{img, strip.Tiles(), strip.At})
		}
		strip.At.Y++
		strip.Tile.Y++
		awaited[strip] = i
	}
	return patches
}

// appendWithinLimit appends p in pieces no larger than the terminal draws.
func (r *Renderer) appendWithinLimit(patches []patch, p patch) []patch {
	limit, cell := r.term.SixelLimit, p.image.CellSize
	cols, rows := max(cmp.Or(limit.X, sixelcodec.MaxSide)/cell.X, 1), max(cmp.Or(limit.Y, sixelcodec.MaxSide)/cell.Y, 1)
	for y := p.tiles.Min.Y; y < p.tiles.Max.Y; y += rows {
		for x := p.tiles.Min.X; x < p.tiles.Max.X; x += cols {
			tiles := image.Rect(x, y, x+cols, y+rows).Intersect(p.tiles)
			patches = append(patches, patch{p.image, tiles, p.at.Add(tiles.Min.Sub(p.tiles.Min))})
		}
	}
	return patches
}

// send writes a patch, having erased whatever other picture would show through it or beside it.
func (r *Renderer) send(p patch, encoded encoding, s *grid.Screen) {
	r.showCursor(false)
	area := p.cells()
	for i, opaque := range encoded.opaque {
		x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()
		if c := r.shown[y][x]; !opaque && c.IsImage() && c != s.Rows[y][x] {
			r.moveTo(x, y)
			r.setPen(p.image.Blank().Pen())
			r.put(" ")
			if r.col++; r.col == r.width {
				r.col = unknownCol
			}
		}
	}

	// Terminals disagree on where a picture leaves the cursor.
	r.moveTo(p.at.X, p.at.Y)
	r.setPen(grid.Pen{})
	if r.relative {
		r.put("\x1b7")
		r.buf = append(r.buf, encoded.sequence...)
		r.put("\x1b8")
	} else {
		r.buf = append(r.buf, encoded.sequence...)
		r.position(p.at.X, p.at.Y)
	}
	r.images.present = true
}
