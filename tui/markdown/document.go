// Package markdown shows CommonMark, with GitHub's tables, task lists, strike-through and bare links,
// in the theme's colours and at any width. A [Document] can be given whole or streamed.
//
// A document is never more than text and links. Escape sequences and raw HTML show as they were
// written, only http, https and mailto links are live, and nothing is fetched.
package markdown

import (
	"image"

	"github.com/flipbook/flipbook/tui"
)

// A Document is parsed Markdown, and a node that is as tall as its text. Keep it in the model, since it
// remembers its layout. The zero value is empty, and a copy keeps its state.
//
// It draws only what shows, and a selection copies its text without soft wraps or the bars of quotes. A
// list has an empty row between items only where its source has a blank line. A picture takes rows of
// its own, and shrinks to the width. A control character shows as a symbol even if it is written as an
// entity.
type Document struct {
	stream *stream
	root   *part // nil if nothing shows
}

// New returns the document of a whole text.
func New(text string) Document {
	s := new(stream)
	s.append(text)
	s.settled = s.relink(s.settled)
	return Document{s, s.ended()}
}

// Append adds text, which may be cut at any byte. Its cost does not depend on the text that came before.
//
// Until [Document.End], markup that is still being written does not show: an open "**" is already
// bold, and a link or a table's header waits until it is whole.
//
// The start of a long paragraph or table shows as it was first parsed, and is parsed once more when the
// block ends, since later text can change its meaning. The cost does grow within a single line of code,
// a heading or a table's row.
func (d *Document) Append(text string) {
	var s stream
	if d.stream != nil {
		s = *d.stream
	}
	defined := len(s.definitions)
	open := s.shorten(s.append(text))
	d.root, d.stream = s.show(open.blocks, defined), &s
}

// End says that no more text is coming, so that markup which was never closed shows as it was written.
// The document is then what [New] makes of the whole text. It can still be appended to.
func (d *Document) End() {
	if d.stream != nil {
		d.root = d.stream.ended()
	}
}

// Images returns the document with its pictures, for View. find is given the address of each as it was
// written, in every frame, so it should only look it up. Where it returns nil, the description shows.
func (d Document) Images(find func(address string) image.Image) tui.Node {
	if d.root == nil {
		return d
	}
	return partNode{d.root, find}
}

// Measure implements tui.Node.
func (d Document) Measure(space tui.Space) tui.Size {
	if d.root == nil {
		return tui.Size{}
	}
	return partNode{part: d.root}.Measure(space)
}

// Draw implements tui.Node.
func (d Document) Draw(c tui.Canvas) {
	if d.root != nil {
		partNode{part: d.root}.Draw(c)
	}
}
