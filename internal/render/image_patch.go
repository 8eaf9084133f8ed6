package render

import (
	"image"

	"github.com/flipbook/flipbook/internal/grid"
)

// A patch is a rectangle of a picture's tiles, and the cell at which it starts.
type patch struct {
	image *grid.Image
	tiles image.Rectangle
	at    image.Point
}

func (p patch) cells() image.Rectangle { return p.tiles.Add(p.at.Sub(p.tiles.Min)) }

// with returns other tiles of the same picture, in the same place.
func (p patch) with(tiles image.Rectangle) patch {
	return patch{p.image, tiles, p.at.Add(tiles.Min.Sub(p.tiles.Min))}
}

// missingPatches returns the rectangles of s that the terminal lacks, each cut up by split. Only rectangles
// are safe: some terminals erase the text under a picture's transparent pixels.
func (r *Renderer) missingPatches(s *grid.Screen, split func(patch) []patch) []patch {
	if !r.images.missing {
		return nil
	}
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
			patches = append(patches, split(whole)...)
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

// cut returns the parts of p on a grid of the given size, which has a corner at the tile origin.
func (p patch) cut(origin, size image.Point) []patch {
	var parts []patch
	start := p.tiles.Min.Sub(p.tiles.Min.Sub(origin).Mod(image.Rectangle{Max: size}))
	for y := start.Y; y < p.tiles.Max.Y; y += size.Y {
		for x := start.X; x < p.tiles.Max.X; x += size.X {
			parts = append(parts, p.with(image.Rect(x, y, x+size.X, y+size.Y).Intersect(p.tiles)))
		}
	}
	return parts
}
