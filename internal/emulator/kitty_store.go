package emulator

import (
	"image"
	"slices"

	"github.com/flipbook/flipbook/internal/kitty"
)

// What one screen keeps for kitty graphics.
const (
	maxStoredImages = 4096
	maxStoredBytes  = 256 << 20 // as they were sent
	maxPlacements   = 4096      // direct ones, and as many virtual ones
)

// A storedImage is an image that a program has transmitted. It never changes once it is stored.
type storedImage struct {
	id, number uint32
	serial     int // rises with each image of a screen
	*source
}

// isNameless reports whether img is of no use without its placement.
func isNameless(img *storedImage) bool { return img.id == 0 }

// A placed is a placement. A virtual one has only its view.
type placed struct {
	*view
	at                 image.Point // of the first cell. The rows of the scrollback are negative
	cutAbove, cutBelow int         // the rows that margins have cut off
}

func (p *placed) bounds() image.Rectangle {
	return image.Rectangle{Min: p.at.Add(image.Pt(0, p.cutAbove)), Max: p.at.Add(p.cells).Sub(image.Pt(0, p.cutBelow))}
}

func (p *placed) onScreen() bool { return p.bounds().Max.Y > 0 }

// graphics is a screen's images and placements. Each list is in the order in which the images came.
type graphics struct {
	images          []*storedImage
	direct, virtual []placed
	bytes, serial   int
}

// find returns the image that a command names, or nil.
func (g *graphics) find(c kitty.Command) *storedImage {
	for _, img := range slices.Backward(g.images) {
		if c.ID != 0 && img.id == c.ID || c.ID == 0 && c.Number != 0 && img.number == c.Number {
			return img
		}
	}
	return nil
}

func (g *graphics) unusedID() uint32 {
	used := make([]bool, len(g.images)+1)
	for _, img := range g.images {
		if img.id-1 < uint32(len(used)) {
			used[img.id-1] = true
		}
	}
	return uint32(slices.Index(used, false) + 1)
}

// add stores img. To make room it frees the oldest images, first those that are not placed.
func (g *graphics) add(img *storedImage) {
	count := len(g.images)
	full := func() bool { return count >= maxStoredImages || g.bytes+len(img.data) > maxStoredBytes }
	evict := func(*storedImage) bool {
		if !full() {
			return false
		}
		count--
		return true
	}
	if full() {
		g.freeUnplaced(evict)
		g.free(evict)
	}
	g.serial++
	img.serial = g.serial
	g.images, g.bytes = append(g.images, img), g.bytes+len(img.data)
}

// free removes the images that match, with their placements.
func (g *graphics) free(match func(*storedImage) bool) {
	var freed []int
	g.images = slices.DeleteFunc(g.images, func(img *storedImage) bool {
		if !match(img) {
			return false
		}
		freed, g.bytes = append(freed, img.serial), g.bytes-len(img.data)
		return true
	})
	if freed == nil {
		return
	}
	orphaned := func(p placed) bool {
		_, found := slices.BinarySearch(freed, p.image.serial)
		return found
	}
	g.direct, g.virtual = slices.DeleteFunc(g.direct, orphaned), slices.DeleteFunc(g.virtual, orphaned)
}

// freeID removes the image with an ID, if there is one, and returns its number.
func (g *graphics) freeID(id uint32) (number uint32) {
	old := g.find(kitty.Command{ID: id})
	if old == nil {
		return 0
	}
	g.free(func(img *storedImage) bool { return img == old })
	return old.number
}

// freeUnplaced removes the images that match and have no placement.
func (g *graphics) freeUnplaced(match func(*storedImage) bool) {
	direct, virtual := g.direct, g.virtual
	g.free(func(img *storedImage) bool {
		return len(take(&direct, img))+len(take(&virtual, img)) == 0 && match(img)
	})
}

// take removes the placements of img from the front of a list, and returns them.
func take(list *[]placed, img *storedImage) []placed {
	n := 0
	for n < len(*list) && (*list)[n].image == img {
		n++
	}
	taken := (*list)[:n]
	*list = (*list)[n:]
	return taken
}

// place adds p, instead of any placement of its image that has its ID. Without room, the
// oldest image loses a placement.
func (g *graphics) place(p placed) {
	if id := p.keys.Placement; id != 0 {
		same := func(old placed) bool { return old.image == p.image && old.keys.Placement == id }
		g.direct, g.virtual = slices.DeleteFunc(g.direct, same), slices.DeleteFunc(g.virtual, same)
	}
	list := &g.direct
	if p.keys.Virtual != 0 {
		list = &g.virtual
	} else if p.bounds().Empty() {
		return
	}
	end, _ := slices.BinarySearchFunc(*list, p.image.serial+1, func(old placed, serial int) int { return old.image.serial - serial })
	*list = slices.Insert(*list, end, p)
	if len(*list) > maxPlacements {
		*list = slices.Delete(*list, 0, 1)
		g.freeUnplaced(isNameless)
	}
}

// unplace removes the direct placements that match. With free, an image goes with its last placement.
func (g *graphics) unplace(free bool, match func(*placed) bool) {
	var touched []int
	kept := g.direct[:0]
	for i := range g.direct {
		if p := &g.direct[i]; match(p) {
			touched = append(touched, p.image.serial)
		} else {
			kept = append(kept, *p)
		}
	}
	clear(g.direct[len(kept):])
	if g.direct = kept; touched != nil {
		g.freeUnplaced(func(img *storedImage) bool {
			_, found := slices.BinarySearch(touched, img.serial)
			return free && found || isNameless(img)
		})
	}
}

// clearScreen removes the direct placements that show, and then every image that has none of either kind.
func (g *graphics) clearScreen() {
	g.unplace(false, (*placed).onScreen)
	g.freeUnplaced(func(*storedImage) bool { return true })
}

// delete follows a=d. A capital letter also frees the images.
func (g *graphics) delete(c kitty.Command, cursor image.Point) {
	const lowerCase = 0x20
	free := c.Delete != 0 && c.Delete&lowerCase == 0
	cell := image.Pt(int(c.X)-1, int(c.Y)-1)
	switch c.Delete | lowerCase {
	case lowerCase, 'a':
		g.unplace(free, (*placed).onScreen)
	case 'i':
		g.deleteByID(free, c.ID, c.ID, c.Placement)
	case 'n':
		if img := g.find(kitty.Command{Number: c.Number}); img != nil {
			g.deleteByID(free, img.id, img.id, c.Placement)
		}
	case 'r':
		g.deleteByID(free, c.X, c.Y, 0)
	case 'c':
		g.unplace(free, func(p *placed) bool { return cursor.In(p.bounds()) })
	case 'p':
		g.unplace(free, func(p *placed) bool { return cell.In(p.bounds()) })
	case 'q':
		g.unplace(free, func(p *placed) bool { return cell.In(p.bounds()) && p.keys.Z == c.Z })
	case 'x':
		g.unplace(free, func(p *placed) bool { return image.Pt(cell.X, p.bounds().Min.Y).In(p.bounds()) })
	case 'y':
		g.unplace(free, func(p *placed) bool { return image.Pt(p.at.X, cell.Y).In(p.bounds()) })
	case 'z':
		g.unplace(free, func(p *placed) bool { return p.keys.Z == c.Z })
	}
}

// deleteByID removes placements of either kind from the images with IDs from first to last: all of
// them, if placement is zero.
func (g *graphics) deleteByID(free bool, first, last, placement uint32) {
	named := func(img *storedImage) bool { return img.id >= max(first, 1) && img.id <= last }
	match := func(p placed) bool { return named(p.image) && (placement == 0 || p.keys.Placement == placement) }
	before := len(g.direct) + len(g.virtual)
	g.direct, g.virtual = slices.DeleteFunc(g.direct, match), slices.DeleteFunc(g.virtual, match)
	if free && (placement == 0 || len(g.direct)+len(g.virtual) < before) {
		g.freeUnplaced(named)
	}
}

// showing returns a copy of g with only what can appear on the screen.
func (g *graphics) showing() graphics {
	copied := *g
	copied.images, copied.direct, copied.virtual = slices.Clone(g.images), slices.Clone(g.direct), slices.Clone(g.virtual)
	copied.unplace(false, func(p *placed) bool { return !p.onScreen() })
	copied.freeUnplaced(func(*storedImage) bool { return true })
	return copied
}
