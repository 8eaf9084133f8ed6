package sixelcodec

import (
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
	"slices"
)

// A column is the six pixels under one data character, three to a word, so that
// painting it takes no branch. Each is a register's number plus one, or zero
// while unpainted.
type column struct{ upper, lower uint64 }

const (
	laneBits  = 21
	laneMask  = 1<<laneBits - 1
	everyLane = 1 | 1<<laneBits | 1<<(2*laneBits)
)

// masks gives the lanes that each data character paints.
var masks = func() (table [64]column) {
	spread := func(three uint64) uint64 {
		return (three&1 | three>>1&1<<laneBits | three>>2&1<<(2*laneBits)) * laneMask
	}
	for i := range table {
		table[i] = column{spread(uint64(i)), spread(uint64(i) >> 3)}
	}
	return table
}()

func (c *column) paint(sixel byte, ink uint64) {
	mask := &masks[sixel%64]
	c.upper ^= (c.upper ^ ink) & mask.upper
	c.lower ^= (c.lower ^ ink) & mask.lower
}

// height counts the rows down to the lowest painted one.
func (c column) height() int {
	if c.lower != 0 {
		return 3 + (bits.Len64(c.lower)+laneBits-1)/laneBits
	}
	return (bits.Len64(c.upper) + laneBits - 1) / laneBits
}

// A run is a stretch of equal columns in a finished band.
type run struct {
	column
	end int // the first column after it
}

// A band is six finished rows that are not all blank.
type band struct{ y, runs int }

// A canvas collects an image whose size is not yet known. It holds finished
// bands as runs, so its memory follows the length of the input, not the size
// that the input claims.
type canvas struct {
	raster  image.Point // the size declared
	painted image.Point // the size reached by painted pixels
	x, y    int
	ink     uint64  // the selected register, in every lane
	palette []pixel // by lane value
	work    int     // columns visited on behalf of repeats

	columns *[MaxSide]column // the band being painted
	reach   int              // columns are blank from max(reach, x) on

	keepPixels bool
	bands      []band
	runs       []run
}

// recycled returns a blank canvas that reuses c's memory.
func (c *canvas) recycled(keepPixels bool) canvas {
	if c.columns == nil {
		c.columns = new([MaxSide]column)
	}
	c.carriageReturn()
	clear(c.columns[:c.reach])
	fresh := canvas{
		palette:    append(c.palette[:0], 0),
		columns:    c.columns,
		keepPixels: keepPixels,
		bands:      c.bands[:0],
		runs:       c.runs[:0],
	}
	fresh.selectRegister(len(vt340) - 1)
	return fresh
}

// selectRegister makes a register the ink, and returns its colour.
func (c *canvas) selectRegister(register int) *pixel {
	for len(c.palette) <= register+1 {
		c.palette = append(c.palette, defaultColor(len(c.palette)-1))
	}
	c.ink = uint64(register+1) * everyLane
	return &c.palette[register+1]
}

func larger(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }

func (c *canvas) size() image.Point { return larger(c.raster, c.painted) }

// grow makes c.raster or c.painted at least the given size.
func (c *canvas) grow(extent *image.Point, width, height int) error {
	*extent = larger(*extent, image.Pt(width, height))
	return CheckSize(c.size().X, c.size().Y)
}

func (c *canvas) spend(columns int) error {
	if c.work += columns; c.work > maxWork {
		return fmt.Errorf("%w: it paints over itself with more than %d repeated characters", ErrTooLarge, maxWork)
	}
	return nil
}

func (c *canvas) paint(sixel byte, count int) error {
	end := c.x + count
	if sixel == 0 {
		c.x = min(end, MaxSide)
		return nil
	}
	if end > MaxSide {
		return CheckSize(end, c.y+bits.Len8(sixel))
	}
	columns, ink := c.columns[c.x:end], c.ink
	for i := range columns {
		columns[i].paint(sixel, ink)
	}
	c.x = end
	return c.spend(count - 1)
}

// paintPlain paints the ordinary tokens at the start of p, and returns how many
// bytes they take. It stops at anything unusual, and so at any error.
func (c *canvas) paintPlain(p []byte) int {
	columns, x, ink := c.columns, uint(c.x), c.ink
	i := 0
	for i+8 < len(p) && x < MaxSide {
		first := p[i]
		if isData(first) {
			columns[x].paint(first-'?', ink)
			x++
			i++
			continue
		}
		if first == '$' {
			c.reach, x = max(c.reach, int(x)), 0
			i++
			continue
		}
		number, digits, next := shortNumber(binary.LittleEndian.Uint32(p[i+1:]))
		if first == '!' && isData(next) && number > 0 && x+number <= MaxSide {
			if next != '?' {
				if c.work+int(number) > maxWork {
					break
				}
				c.work += int(number) - 1
				stretch := columns[x : x+number]
				for j := range stretch {
					stretch[j].paint(next-'?', ink)
				}
			}
			x += number
			i += digits + 2
		} else if first == '#' && (isData(next) || next == '!') && int(number)+1 < len(c.palette) {
			ink = uint64(number+1) * everyLane
			i += digits + 1
		} else {
			break
		}
	}
	c.x, c.ink = int(x), ink
	return i
}

// shortNumber reads up to three digits from four bytes without a branch, and
// also returns the byte after them.
func shortNumber(text uint32) (number uint, digits int, next byte) {
	values := text ^ 0x30303030
	width := uint(bits.TrailingZeros32((values+0x767676|values)&0x808080|1<<31)) & 24
	// One multiplication weighs the digits by 100, 10 and 1, and adds them.
	values <<= (24 - width) & 31
	number = uint((values&0xff)*100 + (values&0xffff00*(10<<8+1))>>16&0xff)
	return number, int(width / 8), byte(text >> width)
}

func (c *canvas) carriageReturn() { c.reach, c.x = max(c.reach, c.x), 0 }

// nextBand files the band being painted, and moves below it.
func (c *canvas) nextBand() error {
	c.carriageReturn()
	columns, y := c.columns[:c.reach], c.y
	if err := c.spend(len(columns)); err != nil {
		return err
	}
	c.y = min(y+bandHeight, MaxSide)
	for len(columns) > 0 && columns[len(columns)-1] == (column{}) {
		columns = columns[:len(columns)-1]
	}
	c.reach = 0
	if len(columns) == 0 {
		return nil
	}
	defer clear(columns)

	runs := slices.Grow(c.runs, len(columns))
	count, all := compress(runs[len(runs):cap(runs)], columns)
	if c.keepPixels {
		c.bands = append(c.bands, band{y, count})
		c.runs = runs[:len(runs)+count]
	}
	return c.grow(&c.painted, len(columns), y+all.height())
}

// compress writes columns as runs. It returns their count, and the union of the
// columns. Like fill, it avoids a branch at the end of a run, which in a photo
// cannot be predicted.
func compress(runs []run, columns []column) (count int, all column) {
	last, previous := 0, columns[0]
	for x, c := range columns {
		differs := (c.upper ^ previous.upper) | (c.lower ^ previous.lower)
		last += int(-differs >> 63)
		runs[last] = run{c, x + 1}
		all, previous = column{all.upper | c.upper, all.lower | c.lower}, c
	}
	return last + 1, all
}

func (c *canvas) image() *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: c.size()})
	runs := c.runs
	for _, b := range c.bands {
		var rows [bandHeight][]byte
		for i := range rows {
			// Rows past the bottom land on the last one, which is written after them.
			rows[i] = img.Pix[min(b.y+i, img.Rect.Max.Y-1)*img.Stride:][:img.Stride]
		}
		fill(&rows, runs[:b.runs], c.palette)
		runs = runs[b.runs:]
	}
	return img
}

func fill(rows *[bandHeight][]byte, runs []run, palette []pixel) {
	for x, i := 0, 0; i < len(runs); {
		r := &runs[i]
		put := func(row []byte, lane uint64) {
			binary.LittleEndian.PutUint32(row[4*x:4*x+4:4*x+4], uint32(palette[lane&laneMask]))
		}
		put(rows[5], r.lower>>(2*laneBits))
		put(rows[4], r.lower>>laneBits)
		put(rows[3], r.lower)
		put(rows[2], r.upper>>(2*laneBits))
		put(rows[1], r.upper>>laneBits)
		put(rows[0], r.upper)
		x++
		i += int(uint32(r.end-x-1) >> 31)
	}
}

func fillUnpainted(img *image.RGBA, size image.Point, background pixel) {
	for y := range size.Y {
		for row := img.Pix[y*img.Stride:][:4*size.X]; len(row) >= 4; row = row[4:] {
			if row[3] == 0 {
				binary.LittleEndian.PutUint32(row, uint32(background))
			}
		}
	}
}
