package emulator

import (
	"bytes"
	"image"
	"strings"
	"sync"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/sixel"
)

// Sixels returns the images in [Terminal.Frame]. Each is one Sixel sequence, and lasts
// while it owns a cell.
func (t *Terminal) Sixels() sixel.Capture { return sixel.CaptureFrame(t.Frame()) }

const (
	maxTiles   = 8192 // the columns or rows of an image that a cell can name
	bandHeight = 6
)

// parseImage returns the image in the data of a DCS, or nil if it holds none. Pixels
// are decoded only if someone asks for them.
func parseImage(data string, cellSize image.Point, background grid.Color) *grid.Image {
	if !ansi.IsSixel(data) {
		return nil
	}
	raw := append(append(append(make([]byte, 0, len(data)+4), "\x1bP"...), data...), "\x1b\\"...)
	config, err := sixel.DecodeConfig(bytes.NewReader(raw))
	if err != nil {
		return nil
	}
	return &grid.Image{
		Size:       image.Pt(config.Width, config.Height),
		CellSize:   cellSize,
		Raw:        raw,
		Background: background,
		Pixels:     sync.OnceValue(func() *image.NRGBA { return decode(raw) }),
	}
}

// decode takes a sequence that DecodeConfig has accepted. Its pixels are opaque or
// zero, which are the same in both colour models.
func decode(raw []byte) *image.NRGBA {
	img, err := sixel.DecodeShown(bytes.NewReader(raw))
	must(err)
	return (*image.NRGBA)(img.(*image.RGBA))
}

// keepsBackground reports whether a Sixel's second parameter is 1.
func keepsBackground(data string) bool {
	params := strings.SplitN(data[:strings.IndexByte(data, 'q')], ";", 3)
	return len(params) > 1 && strings.TrimLeft(params[1], "0") == "1"
}

// showImage gives an image the cells that it covers, from the cursor on. It scrolls to
// make room, and leaves the cursor in its column on the image's last row.
func (t *Terminal) showImage(data string) {
	corner := t.lines[t.row].cells[t.col]
	if t.modes.has(sixelDisplay) {
		corner = t.lines[0].cells[0]
	}
	img := parseImage(data, t.cellSize, t.backgroundOf(corner))
	if img == nil || len(hiddenImage)+len(data) > ansi.MaxDCSBytes { // a saved state could not hold it
		return
	}
	t.compact()
	p := placement{Image: img, id: t.table.AddImage(img), overlay: keepsBackground(data)}
	cols, rows := img.Cells()
	if t.modes.has(sixelDisplay) {
		for row, l := range t.lines[:min(rows, t.height)] {
			p.place(l, 0, row)
		}
		return
	}
	for row := range min(rows, maxTiles) {
		if row > 0 {
			if t.row == t.height-1 && t.bottom != t.height {
				break // below the margins, nothing scrolls
			}
			t.index()
		}
		p.place(t.lines[t.row], t.col, row)
	}
	// xterm makes room for another row whenever a band ends with a graphics newline.
	ended := min(bandHeight*strings.Count(data, "-"), img.Size.Y)
	if ended > (rows-1)*t.cellSize.Y && t.row == t.bottom-1 {
		t.index()
		t.up(1)
	}
	switch t.pendingWrap = false; {
	case !t.modes.has(sixelCursorRight):
	case t.col+cols < t.lineEnd():
		t.col += cols
	default:
		t.index()
		t.carriageReturn()
	}
}

func (t *Terminal) backgroundOf(c grid.Cell) grid.Color {
	if id, _, _ := c.Tile(); c.IsImage() {
		return t.table.Image(id).Background
	}
	return c.Pen().Bg()
}

// A placement is an image on its way to the screen.
type placement struct {
	*grid.Image
	id      grid.ImageID
	overlay bool         // what lies beneath shows through unpainted pixels
	pixels  *image.NRGBA // decoded if an overlay meets something, and not kept
}

// place puts one row of tiles on a line. An overlay leaves a cell that holds something
// to its owner if it paints no pixel there.
func (p *placement) place(l *line, col, row int) {
	cols, _ := p.Cells()
	empty := grid.Pen{}.WithBg(p.Background).Blank()
	for i := range min(cols, len(l.cells)-col) {
		if !p.overlay || l.cells[col+i] == empty || p.paints(i, row) {
			l.span(col+i, col+i+1)[0] = p.id.Tile(i, row)
		}
	}
}

func (p *placement) paints(col, row int) bool {
	if p.pixels == nil {
		p.pixels = decode(p.Raw)
	}
	corner := image.Pt(col*p.CellSize.X, row*p.CellSize.Y)
	tile := image.Rectangle{Min: corner, Max: corner.Add(p.CellSize)}.Intersect(p.pixels.Rect)
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		// An opaque pixel is the only kind with a byte of 0xff.
		if bytes.IndexByte(p.pixels.Pix[p.pixels.PixOffset(tile.Min.X, y):][:4*tile.Dx()], 0xff) >= 0 {
			return true
		}
	}
	return false
}
