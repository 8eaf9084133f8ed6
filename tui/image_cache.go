package tui

import (
	"cmp"
	"image"
	"image/draw"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/flipbook/flipbook/internal/grid"
)

// An imageIdentity tells images apart without ==, which panics on a struct that holds a slice.
type imageIdentity struct {
	kind    reflect.Type
	pointer unsafe.Pointer
	memory  string // of a value; the cache keeps what it points to alive, so no address is reused
}

func identify(img image.Image) imageIdentity {
	v := reflect.ValueOf(img)
	id := imageIdentity{kind: v.Type()}
	if v.Kind() != reflect.Pointer {
		boxed := reflect.New(v.Type())
		boxed.Elem().Set(v)
		v = boxed
	} else if v.Type().Elem().PkgPath() != "image" {
		id.pointer = v.UnsafePointer()
		return id
	}
	// The standard images go by their fields too, so that calling SubImage in View changes nothing.
	id.memory = string(unsafe.Slice((*byte)(v.UnsafePointer()), v.Type().Elem().Size()))
	return id
}

// An imageKey is everything that decides how a picture looks.
type imageKey struct {
	source     imageIdentity
	revision   revision
	cut        cut
	cell       image.Point
	background grid.Color
	blocks     bool
}

// What an imageCache keeps of pictures that have left the view, their sources included.
const (
	maxIdleImages     = 256
	maxIdleImageBytes = 64 << 20
)

// An imageCache gives a picture the same *grid.Image in frame after frame.
type imageCache struct {
	entries map[imageKey]*cachedImage
	order   []*cachedImage
	frame   int
}

type cachedImage struct {
	key    imageKey
	source image.Image
	image  *grid.Image
	used   int // the last frame that drew it
}

func (c *imageCache) get(key imageKey, source image.Image) *grid.Image {
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil {
			c.entries = map[imageKey]*cachedImage{}
		}
		entry = &cachedImage{key: key, source: source, image: prepare(key, source)}
		c.entries[key], c.order = entry, append(c.order, entry)
	}
	entry.used = c.frame
	return entry.image
}

// endFrame drops the pictures that have been out of view the longest, down to the limits.
func (c *imageCache) endFrame() {
	slices.SortFunc(c.order, func(a, b *cachedImage) int { return cmp.Compare(b.used, a.used) })
	count, bytes := 0, 0
	c.order = slices.DeleteFunc(c.order, func(entry *cachedImage) bool {
		if entry.used == c.frame {
			return false
		}
		size := entry.image.Memory()
		if count == maxIdleImages || bytes+size > maxIdleImageBytes {
			delete(c.entries, entry.key)
			return true
		}
		count, bytes = count+1, bytes+size
		return false
	})
	c.frame++
}

// maxSourcePixels is more than any camera takes. A larger source, such as an image.Uniform, is sampled.
const maxSourcePixels = 1 << 28

// prepare returns the picture for key. Scaling waits until somebody wants the pixels.
func prepare(key imageKey, source image.Image) *grid.Image {
	bounds := source.Bounds()
	pixels := int(min(int64(bounds.Dx())*int64(bounds.Dy()), maxSourcePixels))
	img := &grid.Image{CellSize: key.cell, Background: key.background, SourceBytes: 4 * pixels}
	shown := key.cut
	if key.blocks {
		img.CellSize, shown = image.Pt(1, 2), shown.inHalfBlocks(key.cell)
	}
	img.Size = shown.window.Size()

	// Half blocks are needed at once, so their cost must not grow with the source.
	if key.blocks || pixels == maxSourcePixels {
		scaled := scale(sample(source, shown.size), shown)
		img.Pixels = func() *image.NRGBA { return scaled }
		return img
	}
	if key.revision.set {
		frozen := image.NewRGBA(bounds)
		draw.Draw(frozen, bounds, source, bounds.Min, draw.Src)
		source = frozen
	}
	img.Pixels = sync.OnceValue(func() *image.NRGBA { return scale(source, shown) })
	return img
}

// inHalfBlocks returns the cut for a screen whose cells are one pixel wide and two tall.
func (c cut) inHalfBlocks(cell image.Point) cut {
	convert := func(p image.Point) image.Point { return toCells(image.Pt(p.X, 2*p.Y), cell) }
	start := image.Pt(c.window.Min.X/cell.X, 2*c.window.Min.Y/cell.Y)
	return cut{convert(c.size), image.Rectangle{Min: start, Max: start.Add(convert(c.window.Size()))}}
}
