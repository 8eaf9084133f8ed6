package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
)

const (
	maxChunk = 4096 // bytes of base64 in one command

	// A picture is stored in sheets of at most this size. Placeholders count up to 297, and kitty
	// takes up to 10,000 pixels.
	maxSheetCells  = 256
	maxSheetPixels = 8192
)

// A store tracks the pixels that a terminal with kitty graphics holds. Each picture is sent once, and
// any part of it can be shown from then on.
type store struct {
	r      *Renderer
	tmux   bool
	left   int      // slots that were given up with the pictures that stay on the screen
	sheets []*sheet // by slot; nil if that is free
}

// A sheet is an image in the terminal's store: all of a picture, unless that is very large.
type sheet struct {
	job         // with the place where it was last shown
	id          uint32
	lastAtPlace bool // no other has been shown there since, so it may be standing in for one that is not ready
}

func sheetSize(img *grid.Image) image.Point {
	side := func(cell int) int { return min(max(maxSheetPixels/cell, 1), maxSheetCells) }
	return image.Pt(side(img.CellSize.X), side(img.CellSize.Y))
}

func bySheet(p patch) []patch { return p.cut(image.Point{}, sheetSize(p.image)) }

func (*store) job(p patch) job {
	whole := image.Rectangle{Max: sheetSize(p.image)}
	cols, rows := p.image.Cells()
	tiles := whole.Add(p.tiles.Min.Sub(p.tiles.Min.Mod(whole))).Intersect(image.Rect(0, 0, cols, rows))
	return job{p.with(tiles), pngFormat{}}
}

func (t *store) find(j job) int {
	return slices.IndexFunc(t.sheets, func(s *sheet) bool { return s != nil && s.image == j.image && s.tiles == j.tiles })
}

func (t *store) holds(j job) bool { return t.find(j) >= 0 }

// load returns the ID of the sheet that holds the result of j, having sent it with the given action if need be.
func (t *store) load(j job, result encoding, action string) uint32 {
	slot := t.find(j)
	if slot < 0 {
		if slot = slices.Index(t.sheets, nil); slot < 0 {
			slot, t.sheets = len(t.sheets), append(t.sheets, nil)
		}
		t.sheets[slot] = &sheet{job: j, id: imageID(t.r.term.ImageSeed + t.left + slot)}
		t.transmit(t.sheets[slot], result.data, action)
	}
	for _, other := range t.sheets {
		if other != nil && other.cells() == j.cells() {
			other.lastAtPlace = false
		}
	}
	s := t.sheets[slot]
	s.job, s.lastAtPlace = j, true
	return s.id
}

// imageID returns the nth of the IDs whose three low bytes are an entry of the palette past the user's
// sixteen. As the colour of a placeholder, that comes through tmux unchanged whatever the terminal's depth.
func imageID(n int) uint32 {
	const lows, highs = 240, 127
	return uint32(1+n/lows%highs)<<24 | uint32(16+n%lows)
}

func (t *store) transmit(s *sheet, data []byte, action string) {
	if t.tmux {
		t.r.images.tmux.relayed++
	}
	keys := fmt.Sprintf("%s,i=%d,f=100,", action, s.id)
	for ; len(data) > maxChunk; data, keys = data[maxChunk:], "" {
		t.command("%sm=1,q=2;%s", keys, data[:maxChunk])
	}
	t.command("%sm=0,q=2;%s", keys, data)
}

func (t *store) command(format string, args ...any) {
	sequence := "\x1b_G" + fmt.Sprintf(format, args...) + stringEnd
	if t.tmux {
		sequence = throughTmux(sequence)
	}
	t.r.put(sequence)
}

// sweep frees the sheets that no longer show, once their picture has left the app's cache. With all, it
// does not wait for that.
func (t *store) sweep(all bool) {
	var shown map[*grid.Image]bool
	for slot, s := range t.sheets {
		if s == nil || !all && s.image.Cached != nil && s.image.Cached() {
			continue
		}
		if shown == nil {
			shown = t.r.shownImages()
		}
		if !shown[s.image] && (!s.lastAtPlace || !t.r.showsOutdated(s.cells())) {
			t.free(slot)
		}
	}
}

func (t *store) free(slot int) {
	t.command("a=d,d=I,i=%d,q=2", t.sheets[slot].id)
	t.sheets[slot] = nil
}

func (t *store) release(keepShown bool) {
	if keepShown {
		t.sweep(true)
		t.left, t.sheets = t.left+len(t.sheets), nil
	}
	for slot, s := range t.sheets {
		if s != nil {
			t.free(slot)
		}
	}
}

func (r *Renderer) shownImages() map[*grid.Image]bool {
	shown := map[*grid.Image]bool{}
	for _, row := range r.shown {
		for _, c := range row {
			if id, _, _ := c.Tile(); c.IsImage() && c != outdated {
				shown[r.refs.Image(id)] = true
			}
		}
	}
	return shown
}

func (r *Renderer) showsOutdated(area image.Rectangle) bool {
	area = area.Intersect(r.bounds())
	return slices.ContainsFunc(r.shown[area.Min.Y:area.Max.Y], func(row []grid.Cell) bool {
		return slices.Contains(row[area.Min.X:area.Max.X], outdated)
	})
}

// pixels returns the place of the patch's whole cells in its picture.
func (p patch) pixels() image.Rectangle {
	cell := p.image.CellSize
	return image.Rect(p.tiles.Min.X*cell.X, p.tiles.Min.Y*cell.Y, p.tiles.Max.X*cell.X, p.tiles.Max.Y*cell.Y)
}
