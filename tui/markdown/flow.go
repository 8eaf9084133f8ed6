package markdown

import (
	"slices"
	"strings"
	"sync"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A flow is a drafted paragraph: pieces that wrap as one text. Each is wrapped once, after the last
// row of the piece before it.
type flow struct {
	before    *flow
	spans     []span
	hasImages bool // here or before
	whole     func() *prose
	wrappings recent[int, *wrapping]
}

// A wrapping is a piece of a flow at some width.
type wrapping struct {
	before             *wrapping
	text               *prose
	top, height, width int    // the width is that of all the pieces so far
	lastRow            []span // which the next piece starts with, and draws
}

func newFlow(before *flow, spans []span, hasImages bool) *flow {
	f := &flow{before: before, spans: spans, hasImages: hasImages}
	f.whole = sync.OnceValue(func() *prose {
		var pieces [][]span
		for piece := f; piece != nil; piece = piece.before {
			pieces = append(pieces, piece.spans)
		}
		slices.Reverse(pieces)
		return newProse(slices.Concat(pieces...))
	})
	return f
}

func (f *flow) join(next content) content {
	text, ok := next.(*prose)
	if !ok {
		return nil
	}
	return newFlow(f, spansFrom(text.spans, len(madeUpWord)), f.hasImages || text.hasImages)
}

// spansFrom returns spans without the first bytes of their text.
func spansFrom(spans []span, offset int) []span {
	for len(spans) > 0 && offset >= len(spans[0].text) {
		offset, spans = offset-len(spans[0].text), spans[1:]
	}
	if spans = slices.Clone(spans); len(spans) > 0 {
		spans[0].text = spans[0].text[offset:]
	}
	return spans
}

func (f *flow) wrap(space tui.Space) *wrapping {
	return f.wrappings.get(space.Width, func() *wrapping {
		w, spans := new(wrapping), f.spans
		if f.before != nil {
			before := f.before.wrap(space)
			w.before, w.top, w.width = before, before.top+before.height-1, before.width
			spans = slices.Concat(before.lastRow, spans)
		}
		w.text, space.Height = newProse(spans), tui.Unbounded
		size := space.Measure(w.text.node(nil))
		w.height, w.width = size.Height, max(w.width, size.Width)
		text := w.text.text
		last := text[strings.LastIndexByte(text, '\n')+1:]
		for _, rest := cell.BreakLine(last, space.Width); rest != ""; _, rest = cell.BreakLine(last, space.Width) {
			last = rest
		}
		w.lastRow = spansFrom(spans, len(text)-len(last))
		return w
	})
}

func (f *flow) node(images imageFinder) tui.Node {
	if f.hasImages && images != nil {
		return f.whole().node(images)
	}
	return f
}

func (f *flow) Measure(space tui.Space) tui.Size {
	w := f.wrap(space)
	return tui.Size{Width: w.width, Height: w.top + w.height}
}

func (f *flow) Draw(c tui.Canvas) {
	if wantsAll(c) { // a selection and a resize go by one text
		c.Draw(c.Bounds(), f.whole().node(nil))
		return
	}
	visible := c.Visible()
	for w, bottom := f.wrap(c.Space()), c.Height(); w != nil && bottom > visible.Row; w, bottom = w.before, w.top {
		if w.top < visible.Bottom() {
			c.Draw(tui.Rect{Row: w.top, Width: c.Width(), Height: bottom - w.top}, w.text.node(nil))
		}
	}
}
