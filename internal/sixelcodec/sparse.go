package sixelcodec

import (
	"encoding/binary"
	"image"
	"io"
	"iter"
	"sort"
)

// A Sparse is an image whose memory follows the length of its sequence, not the size that the
// sequence declares. It never changes, and is safe for concurrent use.
type Sparse struct {
	bounds     image.Rectangle
	bands      [][]stretch // from the top, as far as the last that is painted
	backdrop   image.Rectangle
	background pixel // of the backdrop
}

// A stretch is a run with the colours of its registers.
type stretch struct {
	rows [bandHeight]pixel
	end  int32
}

// DecodeSparse is [DecodeShown] for an image of which only parts may be needed. Its errors are
// those of [Decode].
func DecodeSparse(r io.Reader) (*Sparse, error) {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	if err := d.read(r, true); err != nil {
		return nil, err
	}
	s := &Sparse{bounds: image.Rectangle{Max: d.size()}, bands: make([][]stretch, (d.painted.Y+bandHeight-1)/bandHeight)}
	if !d.transparent {
		s.backdrop.Max, s.background = d.backdrop, *d.selectRegister(0)
	}
	all := make([]stretch, len(d.runs))
	for i, r := range d.runs {
		all[i].end = int32(r.end)
		for row := range 3 {
			all[i].rows[row] = d.palette[r.upper>>(row*laneBits)&laneMask]
			all[i].rows[row+3] = d.palette[r.lower>>(row*laneBits)&laneMask]
		}
	}
	for _, b := range d.bands {
		s.bands[b.y/bandHeight], all = all[:b.runs], all[b.runs:]
	}
	return s, nil
}

// Bounds returns the rectangle of the whole image, which starts at (0, 0).
func (s *Sparse) Bounds() image.Rectangle { return s.bounds }

// Crop returns the pixels in area, with bounds that start at (0, 0).
func (s *Sparse) Crop(area image.Rectangle) *image.NRGBA {
	area = area.Intersect(s.bounds)
	img := image.NewNRGBA(area.Sub(area.Min))
	backdrop := s.backdrop.Intersect(area)
	fillUnpainted((*image.RGBA)(img), backdrop.Size(), s.background)
	for y, stretches := range s.rows(area) {
		row, x := img.Pix[(y-area.Min.Y)*img.Stride:], area.Min.X
		for i := 0; i < len(stretches) && x < area.Max.X; i++ {
			color, end := stretches[i].rows[y%bandHeight], min(int(stretches[i].end), area.Max.X)
			for ; color != 0 && x < end; x++ {
				binary.LittleEndian.PutUint32(row[4*(x-area.Min.X):], uint32(color))
			}
			x = end
		}
	}
	return img
}

// Paints reports whether any pixel in area is opaque.
func (s *Sparse) Paints(area image.Rectangle) bool {
	for y, stretches := range s.rows(area.Intersect(s.bounds)) {
		for _, r := range stretches {
			if r.rows[y%bandHeight] != 0 {
				return true
			}
			if int(r.end) >= area.Max.X {
				break
			}
		}
	}
	return s.backdrop.Overlaps(area)
}

// rows yields each row of area that may be painted, with its stretches from area's left edge on.
func (s *Sparse) rows(area image.Rectangle) iter.Seq2[int, []stretch] {
	return func(yield func(int, []stretch) bool) {
		for y := area.Min.Y; y < min(area.Max.Y, len(s.bands)*bandHeight); y++ {
			band := s.bands[y/bandHeight]
			first := sort.Search(len(band), func(i int) bool { return int(band[i].end) > area.Min.X })
			if !yield(y, band[first:]) {
				return
			}
		}
	}
}
