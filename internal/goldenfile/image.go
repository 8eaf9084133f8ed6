package goldenfile

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

func imageLines(frame cell.Frame) []string {
	var lines []string
	for _, p := range grid.Snapshot(frame).Screen().Placements() {
		var runs []block[struct{}]
		for _, strip := range p.Strips {
			if last := len(runs) - 1; last >= 0 && runs[last].area.Row == strip.At.Y && runs[last].area.Right() == strip.At.X {
				runs[last].area.Width += strip.Width
			} else {
				runs = append(runs, block[struct{}]{area: cell.Rect{Col: strip.At.X, Row: strip.At.Y, Width: strip.Width, Height: 1}})
			}
		}
		var places []string
		for _, b := range stack(runs) {
			places = append(places, placeText(b.area))
		}
		pixels := p.Pixels()
		line := fmt.Sprintf("%s: %dx%d pixels, hash %s", strings.Join(places, " + "), pixels.Rect.Dx(), pixels.Rect.Dy(), hash(pixels))
		if background := cell.Color(p.Image.Background); background != cell.Default {
			line += ", bg=" + background.String()
		}
		if p.Image.Raw != nil && isPhoto(pixels) {
			line += fmt.Sprintf(", sketch %x", sketch(pixels))
		}
		lines = append(lines, line)
	}
	return lines
}

// hash digests what Sixel can show of a picture: whole percentages of each channel, and pixels that
// are painted or not.
func hash(img *image.NRGBA) string {
	percent := func(level uint8) byte { return byte((int(level)*100 + 127) / 255) }
	digest := sha256.New()
	var line []byte
	for y := range img.Rect.Dy() {
		line = line[:0]
		for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) > 0; row = row[4:] {
			if row[3] < 0x80 {
				line = append(line, 0xff, 0xff, 0xff)
			} else {
				line = append(line, percent(row[0]), percent(row[1]), percent(row[2]))
			}
		}
		digest.Write(line)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}

// An encoder keeps the colours of a picture that has few, but chooses those of a photo, and so decides
// its hash. A sketch is what every good encoder leaves alike: the mean colours of a coarse grid. It
// misses thin lines and small text, so only [CompareTolerant] goes by it.
const (
	maxKeptColors = 128 // an encoder that must choose uses nearly all of its 256
	sketchBlocks  = 8   // the most each way
	sketchPixels  = 16  // the least each way in a block
	sketchSlack   = 4   // levels in 255 for any one mean, and a quarter of that on average
)

// isPhoto reports whether img has so many colours that an encoder chooses them.
func isPhoto(img *image.NRGBA) bool {
	seen, last := map[uint32]bool{}, uint32(0)
	for y := 0; y < img.Rect.Dy() && len(seen) <= maxKeptColors; y++ {
		for pix := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(pix) > 0; pix = pix[4:] {
			if color := binary.LittleEndian.Uint32(pix); color != last {
				seen[color], last = true, color
			}
		}
	}
	return len(seen) > maxKeptColors
}

// sketch returns the mean red, green and blue of each block of img, in reading order.
func sketch(img *image.NRGBA) []byte {
	size := img.Rect.Size()
	blocks := func(pixels int) int { return min(max(pixels/sketchPixels, 1), sketchBlocks) }
	cols, rows := blocks(size.X), blocks(size.Y)
	var means []byte
	for i := range cols * rows {
		col, row := i%cols, i/cols
		area := image.Rect(col*size.X/cols, row*size.Y/rows, (col+1)*size.X/cols, (row+1)*size.Y/rows)
		var r, g, b int
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for pix := img.Pix[img.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(pix) >= 4; pix = pix[4:] {
				if pix[3] < 0x80 { // magenta, so that a hole does not pass for black or white
					r, b = r+0xff, b+0xff
				} else {
					r, g, b = r+int(pix[0]), g+int(pix[1]), b+int(pix[2])
				}
			}
		}
		n := area.Dx() * area.Dy()
		means = append(means, byte((r+n/2)/n), byte((g+n/2)/n), byte((b+n/2)/n))
	}
	return means
}

// An imageEntry is what a golden says of an image.
type imageEntry struct {
	place, size, hash, background string
	sketch                        []byte
}

func (e imageEntry) String() string {
	return fmt.Sprintf("image (%s: %s pixels, hash %s%s)", e.place, e.size, e.hash, e.background)
}

// excuse gives each photo in got the hash of its counterpart in want, if only an encoder sets them apart.
func excuse(want, got []imageEntry) {
	for i := range min(len(want), len(got)) {
		if alike(want[i].sketch, got[i].sketch) {
			got[i].hash = want[i].hash
		}
	}
}

func alike(a, b []byte) bool {
	if len(a) == 0 || len(a) != len(b) {
		return false
	}
	total, worst := 0, 0
	for i := range a {
		gap := int(max(a[i], b[i]) - min(a[i], b[i]))
		total, worst = total+gap, max(worst, gap)
	}
	return worst <= sketchSlack && 4*total <= sketchSlack*len(a)
}
