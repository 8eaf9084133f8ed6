package render

import (
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// A protocol is a way of showing pictures.
//
// Text is painted first, and never waits for them. Until a picture has been encoded its cells are
// blank, or keep the picture that they had, so that one follows another without a flicker.
type protocol interface {
	// prepare comes before the text of a frame, and returns the screen to paint.
	prepare(s *grid.Screen) *grid.Screen
	// paint comes after the text. It shows the pictures of s that the terminal lacks.
	paint(s *grid.Screen)
	// release frees what the terminal holds, before its screen is cleared or left. With keepShown it
	// leaves the pictures that show to the terminal.
	release(keepShown bool)
}

func (r *Renderer) newProtocol() protocol {
	switch r.term.Images {
	case tui.ImagesBlocks:
		return &blocks{r: r}
	case tui.ImagesKitty:
		return &placeholders{store{r: r, tmux: r.term.Tmux}}
	case tui.ImagesKittyDirect:
		return newDirect(r)
	}
	return newSixel(r)
}

// outdated stands in the Renderer's copy for a cell that shows some picture that no screen holds.
var outdated = grid.NoImage.Tile(0, 0)

// images is the part of a Renderer that deals with pictures, whatever their protocol.
type images struct {
	protocol protocol
	setup    setup // that the protocol was made for
	encoder  encoder
	present  bool        // the copy of the screen may hold image cells
	missing  bool        // and lacks some of the frame's
	waiting  bool        // the last frame left jobs with the encoder, which the next one replaces
	scratch  []grid.Cell // one row
	tmux     tmuxState
}

// A setup is what makes the pictures that have been sent useless if it changes.
type setup struct {
	protocol  tui.ImageProtocol
	tmux      bool
	registers int
	depth     grid.Depth // of half blocks
}

// chooseProtocol takes up the terminal's protocol, and has the pictures of any other painted over.
func (r *Renderer) chooseProtocol() {
	m, now := &r.images, setup{r.term.Images, r.term.Tmux, r.term.ColorRegisters, grid.Depth(r.term.Colors)}
	if r.term.ReducesColors {
		now.depth = min(now.depth, grid.Colors256)
	}
	if m.protocol == nil || now != m.setup {
		r.stale = r.stale || r.showsImages()
		r.releaseImages(false)
		m.protocol, m.setup = r.newProtocol(), now
	}
}

func (r *Renderer) releaseImages(keepShown bool) {
	if m := &r.images; m.protocol != nil {
		m.protocol.release(keepShown)
		m.encoder.request(nil)
		m.missing, m.waiting = false, false
	}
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

// dropOutdated blanks the cells of the copy that no screen can hold, so that it can be painted as one.
func (r *Renderer) dropOutdated() {
	for _, row := range r.shown {
		for x, c := range row {
			if c == outdated || c == unknown {
				row[x] = grid.Cell{}
			}
		}
	}
}

// showsImages reports whether there is a picture on the terminal. Terminals disagree on what scrolling
// a part of the screen does to one.
func (r *Renderer) showsImages() bool {
	r.images.present = r.images.present && slices.ContainsFunc(r.shown, hasImage)
	return r.images.present
}

func hasImage(row []grid.Cell) bool { return slices.ContainsFunc(row, grid.Cell.IsImage) }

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
	r.noErase = r.term.Tmux && hasImage(shown) // there, erasing any part of a row deletes its pictures
	r.paintRow(y, text, shown)
	r.noErase = false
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

// overwrite writes text over the cells of an area. It leaves alone those for which text returns false,
// and does not change the copy of the screen.
func (r *Renderer) overwrite(area image.Rectangle, text func(x, y int) (grid.Cell, bool)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c, ok := text(x, y); ok {
				r.moveTo(x, y)
				r.setPen(c.Pen())
				r.buf = r.refs.AppendText(r.buf, c)
				r.advance(1)
			}
		}
	}
}

// advance records that some narrow characters have been written.
func (r *Renderer) advance(columns int) {
	if r.col += columns; r.col >= r.width {
		r.col = unknownCol
	}
}

// record sets the cells of an area in the copy, as far as that reaches.
func (r *Renderer) record(area image.Rectangle, c grid.Cell) {
	area = area.Intersect(r.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		grid.Fill(r.shown[y][area.Min.X:area.Max.X], c)
		r.blank[y] = false
	}
}

func (r *Renderer) bounds() image.Rectangle { return image.Rect(0, 0, r.width, len(r.shown)) }

// A sender is the part of a protocol that sends pixels.
type sender interface {
	// job returns the encoding that p needs. That may be of more than p.
	job(p patch) job
	// holds reports whether the terminal has the result of j already.
	holds(j job) bool
	// send shows p, given the result of j unless the terminal holds that.
	send(p patch, j job, result encoding)
}

// deliver sends the patches that are ready, and has the others encoded for a later frame.
func (r *Renderer) deliver(s *grid.Screen, patches []patch, to sender) {
	m := &r.images
	if len(patches) == 0 && !m.waiting {
		return
	}
	var waiting []job
	for _, p := range patches {
		j, area := to.job(p), p.cells()
		result, ready := encoding{}, to.holds(j)
		if !ready {
			result, ready = m.encoder.get(j)
		}
		if ready {
			r.showCursor(false)
			to.send(p, j, result)
			for y := area.Min.Y; y < area.Max.Y; y++ {
				copy(r.shown[y][area.Min.X:area.Max.X], s.Rows[y][area.Min.X:])
			}
			m.present = true
			continue
		}
		waiting = append(waiting, j)
		// An animation that outruns the encoder would never be seen if only its latest frame would do.
		if late, result, ok := m.encoder.finishedAt(j.cells()); ok {
			r.showCursor(false)
			to.send(patch{late.image, area.Add(late.tiles.Min.Sub(late.at)), p.at}, late, result)
			r.record(area, outdated)
			m.present = true
		}
	}
	m.missing, m.waiting = false, len(waiting) > 0
	m.encoder.request(waiting)
}
