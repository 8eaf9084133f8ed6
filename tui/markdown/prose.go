package markdown

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// marks are what markup says of text. The theme decides how they look.
type marks uint8

const (
	bold marks = 1 << iota
	italic
	struck
	literal // code
	accented
	muted
)

var headingMarks = [6]marks{bold | accented, bold | accented, bold | accented, bold, bold | italic, bold | muted}

// A span is text in one style, or an image with the text that stands in for it.
type span struct {
	text        string
	marks       marks
	link, image string
}

func (s span) with(more marks) span {
	s.marks |= more
	return s
}

func (s span) style(theme *tui.Theme) tui.Style {
	style := tui.Style{Bold: s.marks&bold != 0, Italic: s.marks&italic != 0, Strike: s.marks&struck != 0, Link: s.link}
	if s.link != "" {
		style.Underline = cell.UnderlineSingle
	}
	if s.marks&accented != 0 {
		style = style.Over(theme.Accent)
	}
	if s.marks&muted != 0 {
		style = style.Over(theme.Muted)
	}
	if s.marks&literal != 0 {
		code := theme.Series[3].Over(tui.Style{Bg: theme.Surface.Bg})
		style = style.Over(cmp.Or(code, tui.Style{Italic: true})) // it must show without colour too
	}
	return style
}

// prose is spans that wrap as one text.
type prose struct {
	spans     []span
	text      string // of them all, which is measured without a theme
	hasImages bool
	hang      int
	styled    atomic.Pointer[styledText]
}

type styledText struct {
	theme *tui.Theme
	text  tui.TextNode
}

func newProse(spans []span) *prose {
	p := &prose{spans: spans}
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.text)
		p.hasImages = p.hasImages || s.image != ""
	}
	p.text = text.String()
	return p
}

func (p *prose) node(images imageFinder) tui.Node { return p.aligned(tui.AlignStart, images) }

// aligned returns the text, broken by the pictures that there are.
func (p *prose) aligned(align tui.Align, images imageFinder) tui.Node {
	if !p.hasImages || images == nil {
		return proseNode{p, align}
	}
	var nodes []tui.Node
	from := 0
	addText := func(to int) {
		if text := newProse(trimmed(p.spans[from:to])); text.text != "" {
			nodes = append(nodes, proseNode{text, align})
		}
	}
	for i, s := range p.spans {
		if s.image == "" {
			continue
		}
		if picture := images(s.image); picture != nil {
			addText(i)
			nodes, from = append(nodes, pictureNode{tui.Image(picture), align}), i+1
		}
	}
	if from == 0 {
		return proseNode{p, align}
	}
	addText(len(p.spans))
	return tui.Column(nodes...)
}

// trimmed returns spans without the white space that parted them from a picture.
func trimmed(spans []span) []span {
	if spans = append([]span(nil), spans...); len(spans) > 0 {
		first, last := &spans[0], &spans[len(spans)-1]
		first.text = strings.TrimLeft(first.text, " \n")
		last.text = strings.TrimRight(last.text, " \n")
	}
	return spans
}

type proseNode struct {
	*prose
	align tui.Align
}

func (n proseNode) wrapped(text tui.TextNode) tui.TextNode {
	if n.hang > 0 {
		return text.Hang(n.hang)
	}
	return text.Wrap()
}

func (n proseNode) Measure(space tui.Space) tui.Size {
	return n.wrapped(tui.Text(n.text)).Measure(space)
}

func (n proseNode) Draw(c tui.Canvas) {
	styled := n.styled.Load()
	if styled == nil || styled.theme != c.Theme() {
		spans := make([]tui.TextNode, len(n.spans))
		for i, s := range n.spans {
			spans[i] = tui.Text(s.text).Style(s.style(c.Theme()))
		}
		styled = &styledText{c.Theme(), n.wrapped(tui.Spans(spans...))}
		n.styled.Store(styled)
	}
	c.Draw(c.Bounds(), styled.text.Align(n.align))
}

// A pictureNode is an image at its own size, or less if there is less room.
type pictureNode struct {
	image tui.ImageNode
	align tui.Align
}

func (n pictureNode) Measure(space tui.Space) tui.Size {
	size := space.Measure(n.image)
	return tui.Size{Width: size.Width, Height: size.Height}
}

func (n pictureNode) Draw(c tui.Canvas) {
	c.Draw(c.Bounds(), tui.Pad(n.image, 0).Align(n.align, tui.AlignStart))
}
