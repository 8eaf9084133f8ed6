package emulator

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
)

// A saver writes a saved state, and follows what that does to the terminal reading it.
type saver struct {
	buf   []byte
	parts []part
	width int
	refs  *grid.Refs // of the cells being written

	cursor     // all but its position
	protection protection
	link       string
	title      string
	hidden     bool
	shape      uint8
	images     map[*grid.Image]int // numbered as they are defined
	imageCount int
}

// A part is a stretch of a saved state that [Compare] can name.
type part struct {
	name  string
	start int
}

func (s *saver) begin(name string) { s.parts = append(s.parts, part{name, len(s.buf)}) }

func (s *saver) contents(i int) []byte {
	if i+1 < len(s.parts) {
		return s.buf[s.parts[i].start:s.parts[i+1].start]
	}
	return s.buf[s.parts[i].start:]
}

func (s *saver) printf(format string, args ...any) { s.buf = fmt.Appendf(s.buf, format, args...) }

func (s *saver) directive(op string, args ...int) {
	s.printf("\x1b]%d;%s", capture.StateOSC, op)
	for _, arg := range args {
		s.buf = strconv.AppendInt(append(s.buf, ';'), int64(arg), 10)
	}
	s.printf("\x1b\\")
}

func (s *saver) privateMode(mode int, on bool) { s.printf("\x1b[?%d%c", mode, "lh"[bit(on)]) }

func (s *saver) setPen(pen grid.Pen) {
	s.buf, s.pen = ansi.AppendSGR(s.buf, s.pen, pen), pen
	if link := s.refs.URL(pen.Link()); link != s.link {
		s.buf, s.link = ansi.AppendLink(s.buf, link), link
	}
}

func (s *saver) setProtected(on bool) {
	if on != s.protected {
		s.printf("\x1b[%d\"q", bit(on))
		s.protected, s.protection = on, protectDEC
	}
}

func (s *saver) setTitle(title string) {
	if title != s.title {
		s.printf("\x1b]2;%s\x1b\\", title)
		s.title = title
	}
}

func (s *saver) cursorLook(visible bool, shape uint8) {
	if visible == s.hidden {
		s.privateMode(25, visible)
	}
	if shape != s.shape {
		s.printf("\x1b[%d q", shape)
	}
	s.hidden, s.shape = !visible, shape
}

// setCursor takes the position that origin mode counts from.
func (s *saver) setCursor(c cursor, homeCol, homeRow int) {
	if c.origin != s.origin {
		s.privateMode(modeOrigin, c.origin)
	}
	for i, set := range c.charsets {
		if set != s.charsets[i] {
			s.printf("\x1b%c%c", slots[i], designators[set])
		}
	}
	if c.shifted != s.shifted {
		s.printf("%s", [...]string{"\x0f", "\x0e", "\x1bn", "\x1bo"}[c.shifted])
	}
	s.setPen(c.pen)
	s.setProtected(c.protected)
	s.printf("\x1b[%d;%dH", c.row-homeRow+1, c.col-homeCol+1)
	if s.cursor = c; c.pendingWrap {
		s.directive(opPendingWrap)
	}
}

func (s *saver) clear() {
	s.setCursor(cursor{}, 0, 0)
	s.printf("\x1b[2J")
}

// heldFrame draws what shows during a synchronized update, and begins the update.
func (s *saver) heldFrame(held *grid.Screen, g *graphics) {
	const name = "the frame before an unfinished update"
	s.refs = &held.Refs
	s.rows(linesOf(held), name)
	s.graphics(g, name)
	s.begin("the cursor and title before an unfinished update")
	s.setTitle(held.Title)
	s.cursorLook(held.Cursor.Visible, held.Cursor.Shape)
	s.setCursor(cursor{col: held.Cursor.Col, row: held.Cursor.Row}, 0, 0)
	s.privateMode(modeSynchronized, true)
	s.clear()
	if len(g.virtual) > 0 {
		s.freeImages()
	}
	clear(s.images) // to be shown again
}

// newline means the same whether or not a tty or an editor puts CR before LF.
const newline = "\x1b[G\n"

// scrollback prints lines and scrolls them off the screen.
func (s *saver) scrollback(lines []*line, height int) {
	for i, l := range lines {
		s.begin(fmt.Sprintf("line %d of the scrollback", i))
		s.line(l, false)
		s.printf(newline)
	}
	if len(lines) > 0 {
		s.begin("the end of the scrollback")
		s.buf = append(s.buf, slices.Repeat([]byte{'\n'}, height-1)...)
	}
}

func (s *saver) screen(screen *screen, name string) {
	s.rows(screen.lines, name)
	s.graphics(&screen.graphics, name)
	s.begin("the keyboard flags of " + name)
	for i, flags := range append(slices.Clone(screen.kittyStack), screen.kitty) {
		if i > 0 {
			s.printf("\x1b[>%du", flags)
		} else if flags != 0 {
			s.printf("\x1b[=%du", flags)
		}
	}
	s.begin("the saved cursor of " + name)
	if screen.saved != (cursor{}) {
		s.setCursor(screen.saved, 0, 0)
		s.printf("\x1b7")
		s.setCursor(cursor{}, 0, 0)
	}
}

func (s *saver) rows(lines []*line, name string) {
	s.begin("the images of " + name)
	shown := s.showImages(lines)
	s.printf("\x1b[H")
	for row, l := range lines {
		s.begin(fmt.Sprintf("row %d of %s", row, name))
		if s.line(l, shown); row < len(lines)-1 {
			s.printf(newline)
		}
	}
}

// showImages defines the images that other terminals can show in their places without
// scrolling, and reports whether there were any.
func (s *saver) showImages(lines []*line) bool {
	before := s.imageCount
	for row, l := range lines {
		for col, c := range l.content() {
			if !c.IsImage() {
				continue
			}
			id, x, y := c.Tile()
			img := s.refs.Image(id)
			_, defined := s.images[img]
			if _, rows := img.Cells(); !defined && col >= x && row >= y && row-y+rows < len(lines) {
				s.printf("\x1b[%d;%dH", row-y+1, col-x+1)
				s.defineImage(img, "")
			}
		}
	}
	return s.imageCount > before
}

func (s *saver) defineImage(img *grid.Image, prefix string) {
	s.images[img] = s.imageCount
	s.imageCount++
	s.setPen(grid.Pen{}.WithBg(img.Background))
	s.directive(opImage, img.CellSize.X, img.CellSize.Y)
	s.printf("\x1bP%s%s", prefix, img.Raw[len("\x1bP"):])
	s.setPen(grid.Pen{})
}

// line writes a line from its first column. With erase, it also clears the rest, where
// another terminal may be showing too much of an image.
func (s *saver) line(l *line, erase bool) {
	cells := l.content()
	adrift := false // the cursor may not be at col, or the next glyph may join the last
	for col := 0; col < len(cells); {
		c := cells[col]
		r, single := c.Rune()
		plain := single && grid.PlainWidth(r) > 0
		if adrift || !plain && col > 0 {
			s.printf("\x1b[%dG", col+1)
		}
		if adrift = !plain; c.IsImage() {
			col += s.tiles(cells, col)
			continue
		}
		s.setPen(c.Unprotected().Pen())
		s.setProtected(c.IsProtected())
		s.buf = s.refs.AppendText(s.buf, c)
		col += c.Width()
	}
	s.setPen(grid.Pen{})
	s.setProtected(false)
	if erase && len(cells) < s.width {
		s.printf("\x1b[%dG\x1b[K", len(cells)+1)
	}
	if l.wrap == (grid.Wrap{End: s.width}) {
		s.directive(opWrapped)
	} else if l.wrap.Wraps() {
		s.directive(opWrapped, l.wrap.End, l.wrap.Next)
	}
}

// tiles writes the strip of an image that begins at col, and returns its length.
func (s *saver) tiles(cells []grid.Cell, col int) int {
	id, strip := grid.StripAt(cells, col, 0)
	img := s.refs.Image(id)
	if _, defined := s.images[img]; !defined {
		s.defineImage(img, hiddenImage)
	}
	s.directive(opTiles, s.images[img], strip.Tile.X, strip.Tile.Y, strip.Width)
	return strip.Width
}
