package imagecache

import (
	"image"
	"image/color"
	"image/draw"
)

// Goldens hold hashes of scaled pictures. So the arithmetic here is whole, which makes it the same on
// every CPU, and its results must never change.

// wholeWeight is the sum of a tap's weights.
const wholeWeight = 1 << 16

// A tap is the run of source pixels that make one scaled pixel, along one axis.
type tap struct {
	first   int
	weights []uint32
}

// taps returns those of the pixels from lo up to hi, when a length of from is scaled to one of to.
// Shrinking averages the area that a pixel covers, and enlarging interpolates between neighbours.
func taps(from, to int64, lo, hi int) []tap {
	all := make([]tap, 0, hi-lo)
	for i := int64(lo); i < int64(hi); i++ {
		// The pixel covers the source from start to end, in units of 1/(2*to).
		unit, start, end := 2*to, 2*i*from, 2*(i+1)*from
		if from < to {
			start = min(max((2*i+1)*from-to, 0), (from-1)*unit)
			end = start + unit
		}
		t, given := tap{first: int(start / unit)}, int64(0)
		for edge := (start/unit + 1) * unit; given < wholeWeight; edge += unit {
			share := (min(edge, end) - start) * wholeWeight / (end - start)
			t.weights, given = append(t.weights, uint32(share-given)), share
		}
		all = append(all, t)
	}
	return all
}

// scale returns a cut of source, with bounds that start at (0, 0).
func scale(source image.Image, c Cut) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: c.Window.Size()})
	if out.Rect.Empty() {
		return out
	}
	bounds := source.Bounds()
	across := taps(int64(bounds.Dx()), int64(c.Size.X), c.Window.Min.X, c.Window.Max.X)
	down := taps(int64(bounds.Dy()), int64(c.Size.Y), c.Window.Min.Y, c.Window.Max.Y)
	left, last := across[0].first, across[len(across)-1]
	line := image.NewRGBA(image.Rect(0, 0, last.first+len(last.weights)-left, 1))

	// Neighbouring rows of the result share at most two of the source.
	sums := make([]uint32, out.Stride)
	narrowed, holds := [2][]uint32{make([]uint32, out.Stride), make([]uint32, out.Stride)}, [2]int{-1, -1}
	for y, t := range down {
		clear(sums)
		for i, weight := range t.weights {
			row := t.first + i
			if holds[row%2] != row {
				holds[row%2] = row
				draw.Draw(line, line.Rect, source, bounds.Min.Add(image.Pt(left, row)), draw.Src)
				scaleRow(narrowed[row%2], line.Pix, across)
			}
			for x, level := range narrowed[row%2][:len(sums)] {
				sums[x] += level * weight
			}
		}
		storeRow(out.Pix[y*out.Stride:], sums)
	}
	return out
}

// scaleRow scales premultiplied pixels, which start at the first tap's, to levels of 16 bits.
func scaleRow(levels []uint32, pixels []byte, across []tap) {
	for x, t := range across {
		// Two channels share each sum, which halves the multiplications.
		var redBlue, greenAlpha uint64
		run := pixels[4*(t.first-across[0].first):]
		for i, weight := range t.weights {
			p := run[4*i : 4*i+4]
			redBlue += (uint64(p[0]) | uint64(p[2])<<32) * uint64(weight)
			greenAlpha += (uint64(p[1]) | uint64(p[3])<<32) * uint64(weight)
		}
		to := levels[4*x : 4*x+4]
		to[0], to[1], to[2], to[3] = uint32(redBlue)>>8, uint32(greenAlpha)>>8, uint32(redBlue>>40), uint32(greenAlpha>>40)
	}
}

// storeRow rounds premultiplied sums of 32 bits to straight pixels.
func storeRow(pixels []byte, sums []uint32) {
	for ; len(sums) >= 4; sums, pixels = sums[4:], pixels[4:] {
		alpha := uint8((sums[3] + 1<<23) >> 24)
		for i, sum := range sums[:3] {
			if alpha == 0xff {
				pixels[i] = uint8((sum + 1<<23) >> 24)
			} else if alpha > 0 {
				pixels[i] = uint8(min((uint64(sum)*0xff+uint64(sums[3]/2))/uint64(sums[3]), 0xff))
			}
		}
		pixels[3] = alpha
	}
}

// sample returns a view of source with at most three pixels each way for one of the given size.
func sample(source image.Image, size image.Point) image.Image {
	const samples = 3
	bounds := source.Bounds()
	return sampled{source, bounds, image.Pt(min(bounds.Dx(), samples*size.X), min(bounds.Dy(), samples*size.Y))}
}

type sampled struct {
	image.Image
	whole image.Rectangle
	size  image.Point
}

func (s sampled) Bounds() image.Rectangle { return image.Rectangle{Max: s.size} }
func (s sampled) At(x, y int) color.Color { return s.RGBA64At(x, y) }

func (s sampled) RGBA64At(x, y int) color.RGBA64 {
	middle := func(i, of, length int) int { return int((2*int64(i) + 1) * int64(length) / (2 * int64(of))) }
	x, y = s.whole.Min.X+middle(x, s.size.X, s.whole.Dx()), s.whole.Min.Y+middle(y, s.size.Y, s.whole.Dy())
	if direct, ok := s.Image.(image.RGBA64Image); ok {
		return direct.RGBA64At(x, y)
	}
	return color.RGBA64Model.Convert(s.Image.At(x, y)).(color.RGBA64)
}
