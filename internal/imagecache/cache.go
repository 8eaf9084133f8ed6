// Package imagecache scales the pictures of a view, and keeps each for as long as it shows and a
// while after, so that it is scaled and sent once.
package imagecache

import (
	"cmp"
	"image"
	"image/draw"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/flipbook/flipbook/internal/grid"
)

// A Look is everything but its source that decides how a picture looks.
type Look struct {
	Cut        Cut
	Cell       image.Point // in pixels
	Background grid.Color
	Blocks     bool // only its Halves are wanted, and at once

	Revised  bool // the source changes in place
	Revision int
}

// A Cut is a window on a picture that has been scaled to a size.
type Cut struct {
	Size   image.Point
	Window image.Rectangle
}

// What a Cache keeps of pictures that have left the view, their sources included.
const (
	maxIdleImages     = 256
	maxIdleImageBytes = 64 << 20
)

// A Cache gives a picture the same *grid.Image in frame after frame. The zero Cache is empty.
type Cache struct {
	byLook map[Look][]*entry
	order  []*entry
	frame  int
}

type entry struct {
	look   Look
	source reflect.Value // see identify
	image  *grid.Image
	used   int          // the last frame that drew it
	gone   *atomic.Bool // from the cache
}

// Get returns the picture of source with a look.
func (c *Cache) Get(source image.Image, look Look) *grid.Image {
	id := identify(source)
	for _, e := range c.byLook[look] {
		if same(e.source, id) {
			e.used = c.frame
			return e.image
		}
	}
	if c.byLook == nil {
		c.byLook = map[Look][]*entry{}
	}
	gone := new(atomic.Bool)
	e := &entry{look, id, prepare(look, source), c.frame, gone}
	e.image.Cached = func() bool { return !gone.Load() }
	c.byLook[look], c.order = append(c.byLook[look], e), append(c.order, e)
	return e.image
}

// EndFrame drops the pictures that have been out of view the longest, down to the limits.
func (c *Cache) EndFrame() {
	slices.SortFunc(c.order, func(a, b *entry) int { return cmp.Compare(b.used, a.used) })
	count, bytes := 0, 0
	c.order = slices.DeleteFunc(c.order, func(e *entry) bool {
		if e.used == c.frame {
			return false
		}
		size := e.image.Memory()
		if count == maxIdleImages || bytes+size > maxIdleImageBytes {
			c.forget(e)
			return true
		}
		count, bytes = count+1, bytes+size
		return false
	})
	c.frame++
}

func (c *Cache) forget(e *entry) {
	e.gone.Store(true)
	c.byLook[e.look] = slices.DeleteFunc(c.byLook[e.look], func(other *entry) bool { return other == e })
	if len(c.byLook[e.look]) == 0 {
		delete(c.byLook, e.look)
	}
}

// maxSourcePixels is more than any camera takes. A larger source, such as an image.Uniform, is sampled.
const maxSourcePixels = 1 << 28

// prepare returns the picture for a look. Scaling waits until somebody wants the pixels.
func prepare(look Look, source image.Image) *grid.Image {
	bounds := source.Bounds()
	pixels := int(min(int64(bounds.Dx())*int64(bounds.Dy()), maxSourcePixels))
	img := &grid.Image{Size: look.Cut.Window.Size(), CellSize: look.Cell, Background: look.Background, SourceBytes: 4 * pixels}
	halves := look.Cut.inHalfBlocks(look.Cell)
	switch {
	case look.Blocks:
		img.Size, img.CellSize = halves.Window.Size(), image.Pt(1, 2)
	case pixels == maxSourcePixels:
		source = sample(source, look.Cut.Size)
	}
	if look.Revised && !look.Blocks {
		frozen := image.NewRGBA(source.Bounds())
		draw.Draw(frozen, frozen.Rect, source, frozen.Rect.Min, draw.Src)
		source = frozen
	}
	// A frame waits for half blocks, so their cost must not grow with the source.
	img.Halves = sync.OnceValue(func() *image.NRGBA { return scale(sample(source, halves.Size), halves) })
	img.Pixels = sync.OnceValue(func() *image.NRGBA { return scale(source, look.Cut) })
	if look.Blocks {
		img.Pixels = img.Halves
	}
	return img
}

// inHalfBlocks returns the cut for a screen whose cells are one pixel wide and two tall.
func (c Cut) inHalfBlocks(cell image.Point) Cut {
	convert := func(p image.Point) image.Point { return ToCells(image.Pt(p.X, 2*p.Y), cell) }
	start := image.Pt(c.Window.Min.X/cell.X, 2*c.Window.Min.Y/cell.Y)
	return Cut{convert(c.Size), image.Rectangle{Min: start, Max: start.Add(convert(c.Window.Size()))}}
}

// ToCells returns how many cells a size in pixels takes.
func ToCells(size, cell image.Point) image.Point {
	return image.Pt((size.X+cell.X-1)/cell.X, (size.Y+cell.Y-1)/cell.Y)
}
