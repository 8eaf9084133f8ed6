package imagecache

import "image"

// Resample returns a cut of source, with bounds that start at (0, 0), at a cost that follows the
// window: a source of which each pixel of the result would cover very many is sampled.
func Resample(source image.Image, c Cut) *image.NRGBA {
	const mostAveraged = 256
	size := source.Bounds().Size()
	if int64(size.X)*int64(size.Y) > mostAveraged*int64(c.Size.X)*int64(c.Size.Y) {
		source = sample(source, c.Size)
	}
	return scale(source, c)
}
