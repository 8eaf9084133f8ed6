package tui

import (
	"fmt"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// A TextNode is lines of text. [Text], [Spans] and [ANSI] make one, and its methods return a
// changed copy. Lines that are too wide are cut unless it wraps. Its background covers the
// whole width of its lines.
type TextNode struct {
	text string
	pen  grid.Pen
	more *textExtras

	align                   Align
	wrap, ellipsis, escapes bool
	simple                  bool // text is a short line that is as wide as it is long
}

// textExtras keeps what is rare out of the node, of which a view makes hundreds. It never changes.
type textExtras struct {
	link  string
	spans []TextNode
}

// Text returns a node that shows s. It is only ever text: "\n" ends a line, tabs go to a stop
// every eight columns, and other control characters and whole escape sequences are left out.
func Text(s string) TextNode {
	return TextNode{text: s, simple: len(s) <= shortLine && grid.IsASCII(s)}
}

// Textf is Text(fmt.Sprintf(format, args...)).
func Textf(format string, args ...any) TextNode { return Text(fmt.Sprintf(format, args...)) }

// ANSI returns a node that shows s with its SGR styles and OSC 8 links, such as the output of
// lipgloss. Every other escape sequence is left out.
func ANSI(s string) TextNode { return TextNode{text: s, escapes: true} }

// StripANSI returns s without its escape sequences: the text that [ANSI] shows.
func StripANSI(s string) string { return ansi.Strip(s) }

// Spans joins pieces of text, each in its own style, into one text that wraps and aligns as a whole.
func Spans(spans ...TextNode) TextNode {
	own := make([]TextNode, len(spans))
	copy(own, spans)
	return TextNode{more: &textExtras{spans: own}}
}

// Style lays style over the text's own.
func (t TextNode) Style(style Style) TextNode {
	t.pen = grid.Pack(&style).Over(t.pen)
	if style.Link != "" {
		return t.Link(style.Link)
	}
	return t
}

// Fg sets the colour of the text.
func (t TextNode) Fg(c Color) TextNode {
	t.pen = t.pen.WithFg(grid.Color(c))
	return t
}

// Bg sets the colour behind the text.
func (t TextNode) Bg(c Color) TextNode {
	t.pen = t.pen.WithBg(grid.Color(c))
	return t
}

// Bold makes the text bold.
func (t TextNode) Bold() TextNode { return t.withAttr(grid.Bold) }

// Dim makes the text faint.
func (t TextNode) Dim() TextNode { return t.withAttr(grid.Dim) }

// Italic makes the text italic.
func (t TextNode) Italic() TextNode { return t.withAttr(grid.Italic) }

// Reverse swaps the colours of the text and its background.
func (t TextNode) Reverse() TextNode { return t.withAttr(grid.Reverse) }

func (t TextNode) withAttr(a grid.Attrs) TextNode {
	t.pen = t.pen.WithAttrs(t.pen.Attrs() | a)
	return t
}

// Link makes the text a hyperlink.
func (t TextNode) Link(url string) TextNode {
	more := textExtras{link: url}
	if t.more != nil {
		more.spans = t.more.spans
	}
	t.more, t.simple = &more, false
	return t
}

// Wrap breaks lines that are too wide, as cell.BreakLine does.
func (t TextNode) Wrap() TextNode {
	t.wrap = true
	return t
}

// Ellipsis ends a line in "…" if it is cut, or if it is the last that fits and more follow.
func (t TextNode) Ellipsis() TextNode {
	t.ellipsis = true
	return t
}

// Align places each line in the width of the node.
func (t TextNode) Align(a Align) TextNode {
	t.align = a
	return t
}
