package tui

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A paragraph is the content of a TextNode as plain text with runs of style, and the rows that it
// has been broken into. Both are worked out only as far down as they are wanted.
type paragraph struct {
	source TextNode
	text   string
	runs   []run
	lines  int // how many of the source's are in text, at least; Unbounded for all

	wrappings []wrapping
	used      int        // the last frame that wanted it
	next      *paragraph // that was last wanted after it
}

type run struct {
	end  int
	pen  grid.Pen // without the node's own, and with no link
	link string
}

// A wrapping is the first rows of a paragraph at one width.
type wrapping struct {
	width int
	hang  int
	wrap  bool
	rows  []textRow
	used  int

	next, lineEnd int // of the next row, and of the line that it is in; next is past the text at its end
}

type textRow struct {
	start, end int
	widest     int // of the rows up to this one, counted to one column more than fits
}

// read makes the text hold at least so many lines of the source.
func (p *paragraph) read(lines int) {
	if lines <= p.lines {
		return
	}
	p.wrappings = nil
	if t := &p.source; !t.is(hasEscapes) && t.more == nil {
		p.text, p.lines = ansi.Strip(t.text), Unbounded
		p.runs = []run{{end: len(p.text)}}
		return
	}
	p.lines = min(max(lines, 2*p.lines), Unbounded)
	f := flattener{lines: p.lines}
	f.add(&p.source, grid.Pen{}, "")
	p.text, p.runs = f.text.String(), f.runs
	if f.lines > 0 {
		p.lines = Unbounded
	}
}

// A flattener joins spans and escapes.
type flattener struct {
	text  strings.Builder
	runs  []run
	lines int // that are still wanted
}

func (f *flattener) add(t *TextNode, pen grid.Pen, link string) {
	if t.more != nil {
		link = cmp.Or(t.more.link, link)
		for i := 0; i < len(t.more.spans) && f.lines > 0; i++ {
			f.add(&t.more.spans[i], t.more.spans[i].pen().Over(pen), link)
		}
	}
	if !t.is(hasEscapes) {
		f.append(ansi.Strip(t.text), pen, link)
		return
	}
	var url string
	open := func(opened string) grid.LinkID {
		url = opened
		return 1
	}
	ansi.Runs(t.text, open, func(text string, own grid.Pen) bool {
		if own.Link() != 0 {
			f.append(text, own.WithLink(0).Over(pen), url)
		} else {
			f.append(text, own.Over(pen), link)
		}
		return f.lines > 0
	})
}

func (f *flattener) append(text string, pen grid.Pen, link string) {
	f.text.WriteString(text)
	f.lines -= strings.Count(text, "\n")
	if n := len(f.runs); n > 0 && f.runs[n-1].pen == pen && f.runs[n-1].link == link {
		f.runs[n-1].end = f.text.Len()
	} else if text != "" {
		f.runs = append(f.runs, run{f.text.Len(), pen, link})
	}
}

// wrapped returns the wrapping for a width. A new one takes the place of one that has not been
// wanted since the frame before the last.
func (p *paragraph) wrapped(width, hang int, wrap bool, frame int) *wrapping {
	for i := range p.wrappings {
		if w := &p.wrappings[i]; w.width == width && w.hang == hang && w.wrap == wrap {
			w.used = frame
			return w
		}
	}
	p.wrappings = slices.DeleteFunc(p.wrappings, func(w wrapping) bool { return w.used < frame-1 })
	p.wrappings = append(p.wrappings, wrapping{width: width, hang: hang, wrap: wrap, used: frame})
	return &p.wrappings[len(p.wrappings)-1]
}

// extend breaks rows until there are count of them, or the text ends.
func (w *wrapping) extend(text string, count int) {
	for len(w.rows) < count && w.next <= len(text) {
		if w.next >= w.lineEnd {
			line, _, _ := strings.Cut(text[w.next:], "\n")
			w.lineEnd = w.next + len(line)
		}
		start, indent := w.next, indentAt(text, w.next, w.hang)
		line, rest := text[start:w.lineEnd], ""
		if w.wrap {
			line, rest = cell.BreakLine(line, w.width-indent)
			if w.hang > 0 && rest != "" {
				line, rest = betweenNames(text[start:w.lineEnd], line, rest)
			}
		}
		w.next = w.lineEnd - len(rest)
		if rest == "" || rest == "\r" {
			w.next = w.lineEnd + 1
		}
		_, widest := grid.Fit(line, 0, w.width-indent+1)
		widest += indent
		if n := len(w.rows); n > 0 {
			widest = max(widest, w.rows[n-1].widest)
		}
		w.rows = append(w.rows, textRow{start, start + len(line), widest})
	}
}

// betweenNames moves a break that is inside a word, such as a long chain of calls, back to its last
// punctuation, if that is in the second half of the row. The marks of --force and ./path stay with them.
func betweenNames(line, first, rest string) (string, string) {
	if len(first)+len(rest) < len(line) {
		return first, rest
	}
	if before := strings.TrimRight(first, "-./("); strings.HasSuffix(before, " ") && strings.TrimSpace(before) != "" {
		return strings.TrimRight(before, " "), line[len(before):]
	}
	at := strings.LastIndexAny(first, " -/.,;:=([{") + 1
	if at <= len(first)/2 || first[at-1] == ' ' || !grid.IsASCII(line[at:len(first)+1]) {
		return first, rest
	}
	return line[:at], line[at:]
}

// indentAt returns the column of the row that starts at a byte of the text.
func indentAt(text string, start, hang int) int {
	if hang == 0 || start == 0 || text[start-1] == '\n' {
		return 0
	}
	return hang
}

// continueFrom takes the rows of the whole lines of an earlier text, if this one has grown from it.
func (p *paragraph) continueFrom(earlier *paragraph) {
	lines := earlier.text[:strings.LastIndexByte(earlier.text, '\n')+1]
	if !strings.HasPrefix(p.text, lines) {
		return
	}
	for _, w := range earlier.wrappings {
		if w.next >= len(lines) {
			w.rows, w.next, w.lineEnd = w.rows[:rowsBefore(w.rows, len(lines))], len(lines), 0
		}
		w.rows = slices.Clone(w.rows)
		p.wrappings = append(p.wrappings, w)
	}
}

// rowsBefore returns how many rows start before a byte of the text.
func rowsBefore(rows []textRow, offset int) int {
	return sort.Search(len(rows), func(i int) bool { return rows[i].start >= offset })
}
