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
	// A view makes thousands of these. At four words the compiler keeps one in registers.
	text string
	look textLook
	more *textExtras
}

// A textLook is the usual settings of a text.
type textLook struct {
	fg     grid.Color
	attrs  grid.Attrs
	align  Align
	traits textTraits
}

type textTraits uint8

const (
	wraps textTraits = 1 << iota
	endsInEllipsis
	hasEscapes // its escape sequences are styles
	simpleLine // it is short, and as wide as it is long
	isCode     // so a line that is printed stays whole
)

// textExtras is the rare settings of a text. It never changes.
type textExtras struct {
	pen   grid.Pen // for the background and the underline
	link  string
	spans []TextNode
	hang  int
}

func (t TextNode) is(trait textTraits) bool { return t.look.traits&trait != 0 }

func (t *TextNode) extras() (more textExtras) {
	if t.more != nil {
		more = *t.more
	}
	return more
}

func (t TextNode) pen() (pen grid.Pen) {
	if t.more != nil {
		pen = t.more.pen
	}
	return pen.WithFg(t.look.fg).WithAttrs(t.look.attrs)
}

func (t TextNode) withPen(pen grid.Pen) TextNode {
	t.look.fg, t.look.attrs = pen.Fg(), pen.Attrs()
	if more, rest := t.extras(), pen.WithFg(0).WithAttrs(0); rest != more.pen {
		more.pen = rest
		t.more = new(more)
	}
	return t
}

// Text returns a node that shows s. It is only ever text: "\n" ends a line, tabs go to a stop
// every eight columns, and other control characters and whole escape sequences are left out.
//
// An unfinished escape sequence takes no more than the rest of its line with it.
func Text(s string) TextNode {
	if len(s) <= shortLine && grid.IsASCII(s) {
		return TextNode{text: s, look: textLook{traits: simpleLine}}
	}
	return TextNode{text: s}
}

// Textf is Text(fmt.Sprintf(format, args...)).
func Textf(format string, args ...any) TextNode { return Text(fmt.Sprintf(format, args...)) }

// ANSI returns a node that shows s with its SGR styles and OSC 8 links, such as the output of
// lipgloss. Every other escape sequence is left out.
func ANSI(s string) TextNode { return TextNode{text: s, look: textLook{traits: hasEscapes}} }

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
	t = t.withPen(grid.Pack(&style).Over(t.pen()))
	if style.Link != "" {
		return t.Link(style.Link)
	}
	return t
}

// Fg sets the colour of the text.
func (t TextNode) Fg(c Color) TextNode {
	t.look.fg = grid.Color(c)
	return t
}

// Bg sets the colour behind the text.
func (t TextNode) Bg(c Color) TextNode { return t.withPen(t.pen().WithBg(grid.Color(c))) }

// Bold makes the text bold.
func (t TextNode) Bold() TextNode { return t.withAttr(grid.Bold) }

// Dim makes the text faint.
func (t TextNode) Dim() TextNode { return t.withAttr(grid.Dim) }

// Italic makes the text italic.
func (t TextNode) Italic() TextNode { return t.withAttr(grid.Italic) }

// Reverse swaps the colours of the text and its background.
func (t TextNode) Reverse() TextNode { return t.withAttr(grid.Reverse) }

func (t TextNode) withAttr(a grid.Attrs) TextNode {
	t.look.attrs |= a
	return t
}

// Link makes the text a hyperlink.
func (t TextNode) Link(url string) TextNode {
	more := t.extras()
	more.link = url
	t.more, t.look.traits = &more, t.look.traits&^simpleLine
	return t
}

// Wrap breaks lines that are too wide, as cell.BreakLine does.
func (t TextNode) Wrap() TextNode {
	t.look.traits |= wraps
	return t
}

// Hang wraps the text, and starts each row that continues a line so many columns in. It suits
// code: a word that is too long for a row is broken after its punctuation, where it can be.
func (t TextNode) Hang(columns int) TextNode {
	more := t.extras()
	more.hang = columns
	t.more = &more
	return t.Wrap()
}

// hang returns how far in the rows that continue a line start. It leaves them a column.
func (t *TextNode) hang(width int) int {
	if t.more == nil {
		return 0
	}
	return max(min(t.more.hang, width-1), 0)
}

// Ellipsis ends a line in "…" if it is cut, or if it is the last that fits and more follow.
func (t TextNode) Ellipsis() TextNode {
	t.look.traits |= endsInEllipsis
	return t
}

// Align places each line in the width of the node.
func (t TextNode) Align(a Align) TextNode {
	t.look.align = a
	return t
}
