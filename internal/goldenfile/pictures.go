package goldenfile

import (
	"fmt"
	"image"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// ComparePictures returns an error if an image in got has the place and size of one in want, but not
// its hash. It passes over a photo that only one of the frames has had through an encoder.
func ComparePictures(want, got cell.Frame) error {
	type place struct {
		first  image.Point
		bounds image.Rectangle
		size   image.Point
	}
	placeOf := func(p *grid.Placement) place { return place{p.Strips[0].At, p.Bounds, p.Size()} }
	wanted := map[place]grid.Placement{}
	for _, p := range grid.Snapshot(want).Screen().Placements() {
		wanted[placeOf(&p)] = p
	}
	for _, have := range grid.Snapshot(got).Screen().Placements() {
		meant, ok := wanted[placeOf(&have)]
		if ok && hash(have.Pixels()) != hash(meant.Pixels()) && !recolored(meant.Image, have.Image) && !recolored(have.Image, meant.Image) {
			return fmt.Errorf("the image at col %d, row %d shows another picture", have.Bounds.Min.X, have.Bounds.Min.Y)
		}
	}
	return nil
}

// recolored reports whether an encoder would have to choose the colours of source to send it as decoded.
func recolored(source, decoded *grid.Image) bool {
	return source.Raw == nil && decoded.Raw != nil && isPhoto(source.Pixels())
}
