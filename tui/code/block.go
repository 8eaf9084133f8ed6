package code

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A Block is highlighted code as a plain node, as tall as its lines. It has no state, so make it in View.
//
// Only what shows is lexed, in pieces of a few kilobytes that are cut between declarations. So in a
// long block, a string or comment that holds a blank line and then an unindented one can be cut too.
// A [View] lexes its text whole.
type Block struct {
	Source   string
	Language string // a name such as "go", or a file's name; any other is left plain
	NoWrap   bool   // cut long lines

	// Growing says that the last line is still being written. It is then lexed by itself, so that
	// adding to it costs no more than the line.
	Growing bool
}

// The lengths in bytes from which a piece ends between declarations, and at any line.
const (
	minPiece = 2 << 10
	maxPiece = 8 << 10
)

// cutPiece returns the first lines of source that are lexed together, and those after them.
func cutPiece(source string) (piece, rest string, more bool) {
	for at := minPiece; at < len(source); {
		n := strings.IndexByte(source[at:], '\n')
		if at += n + 1; n < 0 || at == len(source) {
			break
		}
		afterBlank := strings.HasSuffix(source[:at], "\n\n") || strings.HasSuffix(source[:at], "\n\r\n")
		if at > maxPiece || afterBlank && source[at] > ' ' {
			return source[:at-1], source[at:], true
		}
	}
	return source, "", false
}

func (b Block) node() tui.Node {
	var pieces []tui.Node
	source, last := strings.TrimSuffix(b.Source, "\n"), ""
	if at := strings.LastIndexByte(b.Source, '\n'); b.Growing && at >= 0 {
		source, last = b.Source[:at], b.Source[at+1:]
	}
	for more := true; more; {
		var text string
		text, source, more = cutPiece(source)
		pieces = append(pieces, piece{text, b.Language, b.NoWrap})
	}
	if last != "" {
		pieces = append(pieces, piece{last, b.Language, b.NoWrap})
	}
	return tui.Column(pieces...)
}

// Measure implements tui.Node.
func (b Block) Measure(space tui.Space) tui.Size { return space.Measure(b.node()) }

// Draw implements tui.Node.
func (b Block) Draw(c tui.Canvas) { c.Draw(c.Bounds(), b.node()) }

type piece struct {
	text, language string
	noWrap         bool
}

func (p piece) wrapped(text tui.TextNode) tui.Node {
	if p.noWrap {
		return text
	}
	return text.Wrap()
}

// lexed is a piece made clean, with the spans of its lines.
type lexed struct {
	text  string
	lines [][]span
}

var lexedPieces = newCache[piece, lexed](1 << 20)

func (p piece) cleaned() string { return strings.TrimSuffix(clean(p.text+"\n"), "\n") }

func (p piece) Measure(space tui.Space) tui.Size { return space.Measure(p.wrapped(tui.Text(p.text))) }

func (p piece) Draw(c tui.Canvas) {
	if c.Visible().Empty() { // a selection and a resize need the text, but not its colours
		c.Draw(c.Bounds(), p.wrapped(tui.Text(p.cleaned())))
		return
	}
	// The key is a copy, so that the cache does not hold the whole of a long source.
	l := lexedPieces.get(piece{text: strings.Clone(p.text), language: p.language}, 8*len(p.text), func() lexed {
		text := strings.Clone(p.cleaned())
		return lexed{text, slices.Collect(lexLines(text, p.language))}
	})
	var nodes []tui.TextNode
	colors, row := paletteOf(c), 0
	for line := range strings.Lines(l.text) {
		nodes = colors.appendSpans(nodes, line, spansOf(l.lines, row), unchanged)
		row++
	}
	c.Draw(c.Bounds(), p.wrapped(tui.Spans(nodes...)))
}

func spansOf(lines [][]span, line int) []span {
	if line < len(lines) {
		return lines[line]
	}
	return nil
}
