package render

import (
	"fmt"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/kitty"
)

// placeholders shows kitty images through characters that stand for their cells. Text replaces those
// as it does any other, so tmux can hold them too.
type placeholders struct{ store }

func (*placeholders) prepare(s *grid.Screen) *grid.Screen { return s }

func (k *placeholders) paint(s *grid.Screen) {
	m := &k.r.images
	if k.tmux && m.tmux.redrawing && m.missing && m.encoder.inBackground() {
		m.tmux.heldBack, m.missing = true, false
		return
	}
	k.r.deliver(s, k.r.missingPatches(s, bySheet), k)
	k.sweep(false)
}

func (k *placeholders) send(p patch, j job, result encoding) {
	r := k.r
	id := k.load(j, result, fmt.Sprintf("a=T,U=1,c=%d,r=%d", j.tiles.Dx(), j.tiles.Dy()))
	r.setWrap(true) // or the marks of the last column may go to the cell before it
	r.setPen(p.image.Blank().Pen())
	r.buf = fmt.Appendf(r.buf, "\x1b[38;5;%dm", id&0xff) // not as a pen, whose colours are reduced
	tiles := p.tiles.Sub(j.tiles.Min)
	for y := range tiles.Dy() {
		r.moveTo(p.at.X, p.at.Y+y)
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			// A cell without marks would depend on its neighbour, which a popup may take.
			for _, char := range [...]rune{kitty.Placeholder, kitty.Diacritics[tiles.Min.Y+y], kitty.Diacritics[x], kitty.Diacritics[id>>24]} {
				r.buf = utf8.AppendRune(r.buf, char)
			}
		}
		r.advance(tiles.Dx())
	}
	r.put("\x1b[39m")
}

// direct places kitty images at the cursor. They lie over the text, which never erases them, so a popup
// gets cropped placements around it.
type direct struct {
	store
	overlays    overlays
	placementID uint32 // the last
}

func newDirect(r *Renderer) *direct {
	d := &direct{store: store{r: r}}
	d.overlays = overlays{r: r, remove: func(p overlay) { d.command("a=d,d=i,i=%d,p=%d,q=2", p.imageID, p.placementID) }}
	return d
}

func (d *direct) prepare(s *grid.Screen) *grid.Screen {
	d.overlays.review(s)
	return s
}

func (d *direct) paint(s *grid.Screen) {
	if d.r.images.missing {
		d.overlays.review(s)
	}
	d.r.deliver(s, d.r.missingPatches(s, bySheet), d)
	d.sweep(false)
}

func (d *direct) send(p patch, j job, result encoding) {
	r, id := d.r, d.load(j, result, "a=t")
	background := p.image.Blank() // which shows through, and may not be that of the picture before
	r.overwrite(p.cells(), func(x, y int) (grid.Cell, bool) { return background, r.shown[y][x] != background })
	d.overlays.makeWay(p)
	d.placementID++
	d.overlays.placed = append(d.overlays.placed, overlay{p, id, d.placementID})
	crop := p.pixels().Sub(j.pixels().Min)
	r.moveTo(p.at.X, p.at.Y)
	d.command("a=p,i=%d,p=%d,x=%d,y=%d,w=%d,h=%d,c=%d,r=%d,C=1,q=2",
		id, d.placementID, crop.Min.X, crop.Min.Y, crop.Dx(), crop.Dy(), p.tiles.Dx(), p.tiles.Dy())
}

func (d *direct) release(keepShown bool) {
	d.store.release(keepShown)
	d.overlays.placed = nil
}
