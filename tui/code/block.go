package code

import (
	"hash/maphash"
	"strings"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Block is highlighted code as a plain node, as tall as its lines. It has no state, so make it in View.
// A tab that indents is four columns wide (and is copied as a tab), and a line that wraps goes on further in than it started.
//
// Only what shows is lexed, in pieces of a few kilobytes that are cut between declarations. So in a
// long block, a string or comment that holds a blank line and then an unindented one can be cut too.
type Block struct {
	Source   string
	Language string // a name such as "go", or a file's name; any other is left plain
	NoWrap   bool   // cut long lines

	// Growing says that the source is still being written. Its end is then lexed a few lines at a time,
	// so that adding to it costs little. That can miscolour a long comment until Growing is cleared.
	Growing bool
}

// The lengths in bytes from which a piece ends between declarations, and at any line.
const (
	minPiece = 2 << 10
	maxPiece = 8 << 10
)

// cutPiece returns the first lines of source that are lexed together, and those after them.
func cutPiece(source string) (piece, rest string, more bool) {
	for at := lineEnd(source, minPiece) + 1; at < len(source); at = lineEnd(source, at) + 1 {
		if at > maxPiece || declares(source, at) {
			return source[:at], source[at:], true
		}
	}
	return source, "", false
}

func (b Block) node() tui.Node {
	var pieces []tui.Node
	for source, more := b.Source, true; more; {
		p := piece{language: b.Language, noWrap: b.NoWrap}
		p.text, source, more = cutPiece(source)
		p.growing = b.Growing && !more
		pieces = append(pieces, p)
	}
	return tui.Column(pieces...)
}

// Measure implements tui.Node.
func (b Block) Measure(space tui.Space) tui.Size { return space.Measure(b.node()) }

// Draw implements tui.Node.
func (b Block) Draw(c tui.Canvas) { c.Draw(c.Bounds(), b.node()) }

// A piece is lines of a block, with their ends.
type piece struct {
	text, language  string
	noWrap, growing bool
}

// How many columns a tab takes in a text and when it indents, and how much further in a wrapped line goes on.
const (
	textTab   = 8
	indentTab = 4
	hang      = 2
)

var link = stage.Link.(interface {
	AsCode(tui.TextNode) tui.TextNode
})

// placed returns the node of a line and its area. It starts left of the edge by what its tabs are too wide,
// so that they are still there to be copied.
func (p piece) placed(line string, text tui.TextNode, space tui.Space) (tui.TextNode, tui.Rect) {
	tabs := len(line) - len(strings.TrimLeft(line, "\t"))
	hidden := tabs * (textTab - indentTab)
	area := tui.Rect{Col: -hidden, Width: tabs*textTab + cell.Width(line[tabs:]), Height: 1}
	if space.Width += hidden; area.Width > space.Width && !p.noWrap {
		spaces := len(line) - tabs - len(strings.TrimLeft(line[tabs:], " "))
		text = link.AsCode(text).Hang(hidden + min(tabs*indentTab+spaces+hang, (space.Width-hidden)/2))
		space.Height = tui.Unbounded
		area.Width, area.Height = space.Width, text.Measure(space).Height
	}
	return text, area
}

type sizeKey struct {
	text   uint64 // its hash, so that the cache does not hold the whole of a long source
	width  int
	noWrap bool
}

var (
	seed       = maphash.MakeSeed()
	pieceSizes = newCache[sizeKey, tui.Size](1 << 20)
)

func (p piece) Measure(space tui.Space) tui.Size {
	return pieceSizes.get(sizeKey{maphash.String(seed, p.text), space.Width, p.noWrap}, 0, func() (size tui.Size) {
		for line := range strings.SplitSeq(strings.TrimSuffix(clean(p.text), "\n"), "\n") {
			_, area := p.placed(line, tui.Text(line), space)
			size.Width, size.Height = max(size.Width, area.Right()), size.Height+area.Height
		}
		return size
	})
}

func (p piece) Draw(c tui.Canvas) {
	var (
		text    = clean(p.text)
		visible = c.Visible()
		styled  []tui.TextNode
	)
	if !visible.Empty() { // a selection and a resize need the text, but not its colours
		styled = styledLines(c, text, p.language, p.growing)
	}
	row := 0
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		node := tui.Text(line)
		if len(styled) > 0 {
			node, styled = styled[0], styled[1:]
		}
		node, area := p.placed(line, node, c.Space())
		area.Row, area.Width, row = row, c.Width()-area.Col, row+area.Height
		if area.Overlaps(visible) || visible.Empty() || c.Selecting() {
			c.Draw(area, node)
		}
	}
}
