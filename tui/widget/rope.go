package widget

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// A rope is lines of text that never change: an edit returns a new rope, which shares all but
// the blocks that it touched. The zero rope is one empty line.
type rope []ropeBlock

type ropeBlock struct {
	first int // the number of lines[0]
	lines hidden[[]string]
}

const maxBlockLines = 1024

// A textPos is a place between two bytes of a line.
type textPos struct{ line, at int }

func (p textPos) before(other textPos) bool {
	return cmp.Or(p.line-other.line, p.at-other.at) < 0
}

// past returns the end of text that starts at p.
func (p textPos) past(text string) textPos {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		return textPos{p.line + strings.Count(text, "\n"), len(text) - last - 1}
	}
	return textPos{p.line, p.at + len(text)}
}

func (r rope) lineCount() int {
	if len(r) == 0 {
		return 1
	}
	last := r[len(r)-1]
	return last.first + len(last.lines.get())
}

func (r rope) blockOf(line int) int {
	return sort.Search(len(r), func(i int) bool { return r[i].first > line }) - 1
}

func (r rope) line(n int) string {
	if len(r) == 0 {
		return ""
	}
	block := r[r.blockOf(n)]
	return block.lines.get()[n-block.first]
}

func (r rope) lineEnd(n int) textPos { return textPos{n, len(r.line(n))} }
func (r rope) end() textPos          { return r.lineEnd(r.lineCount() - 1) }
func (r rope) empty() bool           { return r.end() == textPos{} }

// slice returns the text between two positions.
func (r rope) slice(from, to textPos) string {
	if from.line == to.line {
		return r.line(from.line)[from.at:to.at]
	}
	lines := make([]string, 0, to.line-from.line+1)
	for _, block := range r[r.blockOf(from.line) : r.blockOf(to.line)+1] {
		lines = append(lines, block.lines.get()[max(from.line-block.first, 0):min(to.line-block.first+1, len(block.lines.get()))]...)
	}
	lines[0], lines[len(lines)-1] = lines[0][from.at:], lines[len(lines)-1][:to.at]
	return strings.Join(lines, "\n")
}

// replace returns the rope with text in place of what is between two positions.
func (r rope) replace(from, to textPos, text string) rope {
	if len(r) == 0 {
		r = rope{{lines: hide([]string{""})}}
	}
	first, last := r.blockOf(from.line), r.blockOf(to.line)
	lines := slices.Concat(
		r[first].lines.get()[:from.line-r[first].first],
		strings.Split(r.line(from.line)[:from.at]+text+r.line(to.line)[to.at:], "\n"),
		r[last].lines.get()[to.line-r[last].first+1:],
	)
	// Blocks of equal length, so that a full one splits in half.
	count := (len(lines) + maxBlockLines - 1) / maxBlockLines
	edited := append(make(rope, 0, len(r)-(last-first+1)+count), r[:first]...)
	for block := range slices.Chunk(lines, (len(lines)+count-1)/count) {
		edited = append(edited, ropeBlock{lines: hide(block)})
	}
	edited = append(edited, r[last+1:]...)
	for i := max(first, 1); i < len(edited); i++ {
		edited[i].first = edited[i-1].first + len(edited[i-1].lines.get())
	}
	return edited
}
