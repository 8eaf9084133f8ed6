package emulator

import (
	"bytes"
	"image"
	"strings"
	"sync"
	"weak"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/sixelcodec"
	"github.com/flipbook/flipbook/sixel"
)

// Sixels returns the images in [Terminal.Frame]. Each is one Sixel sequence or one
// placement of kitty graphics.
func (t *Terminal) Sixels() sixel.Capture { return sixel.CaptureFrame(t.Frame()) }

const (
	maxTiles   = 8192 // the columns or rows of an image that a cell can name
	bandHeight = 6
)

// A picture is a Sixel sequence that has arrived.
type picture struct {
	*grid.Image
	sparse func() *sixelcodec.Sparse
}

// parseImage returns the image in the data of a DCS, if it holds one. It is decoded
// only if someone asks for pixels, and then only those are made.
func parseImage(data string, cellSize image.Point, background grid.Color) (picture, bool) {
	if !ansi.IsSixel(data) {
		return picture{}, false
	}
	raw := append(append(append(make([]byte, 0, len(data)+4), "\x1bP"...), data...), "\x1b\\"...)
	config, err := sixelcodec.DecodeConfig(bytes.NewReader(raw))
	if err != nil {
		return picture{}, false
	}
	sparse := sync.OnceValue(func() *sixelcodec.Sparse {
		s, err := sixelcodec.DecodeSparse(bytes.NewReader(raw))
		must(err) // DecodeConfig has accepted it
		return s
	})
	// A sparse image takes 28 bytes for each run, and 24 for each band.
	const bytesPerCharacter = 28
	return picture{sparse: sparse, Image: &grid.Image{
		Size:        image.Pt(config.Width, config.Height),
		CellSize:    cellSize,
		Raw:         raw,
		Background:  background,
		Pixels:      whileHeld(func() *image.NRGBA { return sparse().Crop(sparse().Bounds()) }),
		Part:        func(area image.Rectangle) *image.NRGBA { return sparse().Crop(area) },
		SourceBytes: min(bytesPerCharacter*len(raw), 5*config.Width*config.Height),
	}}, true
}

// whileHeld returns a function that gives the same result of build for as long as a caller keeps it.
func whileHeld[T any](build func() *T) func() *T {
	var mu sync.Mutex
	var last weak.Pointer[T]
	return func() *T {
		mu.Lock()
		defer mu.Unlock()
		pixels := last.Value()
		if pixels == nil {
			pixels = build()
			last = weak.Make(pixels)
		}
		return pixels
	}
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
	img, ok := parseImage(data, t.cellSize, t.backgroundOf(corner))
	if !ok || len(hiddenImage)+len(data) > ansi.MaxDCSBytes { // a saved state could not hold it
		return
	}
	t.compact()
	p := placement{picture: img, id: t.table.AddImage(img.Image), overlay: keepsBackground(data)}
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
			t.makeRoom(min(rows, maxTiles) - row)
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
	picture
	id      grid.ImageID
	overlay bool // what lies beneath shows through unpainted pixels
}

// place puts one row of tiles on a line. An overlay leaves a cell that holds something
// to its owner if it paints no pixel there.
func (p *placement) place(l *line, col, row int) {
	cols, _ := p.Cells()
	empty := grid.Pen{}.WithBg(p.Background).Blank()
	cols = min(cols, len(l.cells)-col)
	if !p.overlay {
		for i, cells := 0, l.span(col, col+cols); i < cols; i++ {
			cells[i] = p.id.Tile(i, row)
		}
		return
	}
	for i := range cols {
		if l.cells[col+i] == empty || p.sparse().Paints(p.TileRect(image.Rect(i, row, i+1, row+1))) {
			l.span(col+i, col+i+1)[0] = p.id.Tile(i, row)
		}
	}
}
