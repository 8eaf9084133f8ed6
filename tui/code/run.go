package code

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/flipbook/flipbook/tui"
)

// A run is lines of a block that were lexed together.
type run struct {
	lines  []string
	spans  [][]span
	open   bool // it ends within a string or a comment
	styled atomic.Pointer[styledRun]
}

type styledRun struct {
	theme *tui.Theme
	lines []tui.TextNode
}

type runKey struct {
	text     uint64 // the hash of it, and of whatever decides its context
	length   int
	language string
}

var runs = newCache[runKey, *run](4 << 20)

// runWeight is about how many bytes a run takes for each of its text.
const runWeight = 32

func lexRun(context, text, language string) *run {
	text = strings.Clone(strings.TrimSuffix(text, "\n"))
	r := &run{lines: strings.Split(text, "\n")}
	for spans, open := range lexLines(context, text, language) {
		r.spans, r.open = append(r.spans, spans), open
	}
	return r
}

func (r *run) nodes(c tui.Canvas) []tui.TextNode {
	styled := r.styled.Load()
	if styled == nil || styled.theme != c.Theme() {
		styled = &styledRun{c.Theme(), make([]tui.TextNode, len(r.lines))}
		colors := paletteOf(c)
		for i, line := range r.lines {
			styled.lines[i] = tui.Spans(colors.appendSpans(nil, line, spansOf(r.spans, i), unchanged)...)
		}
		r.styled.Store(styled)
	}
	return styled.lines
}

// growingRun is the length in bytes from which a run of a growing text ends, unless it is open.
const growingRun = 128

// styledLines returns the nodes of the lines of a clean text, or of none if they are plain.
//
// A growing text is lexed in short runs, of which only the last changes, and a line that is not yet
// whole is a run of its own.
func styledLines(c tui.Canvas, text, language string, growing bool) (nodes []tui.TextNode) {
	if lexerFor(language) == nil {
		return nil
	}
	var hash maphash.Hash
	hash.SetSeed(seed)
	whole := len(text)
	if growing {
		whole = strings.LastIndexByte(text, '\n') + 1
	}
	for start, end := 0, 0; end < whole; {
		next := whole
		if growing {
			next = min(lineEnd(text, end+growingRun)+1, whole)
		}
		_, _ = hash.WriteString(text[end:next]) // it never fails
		end = next
		r := runs.get(runKey{hash.Sum64(), end - start, language}, runWeight*(end-start), func() *run {
			return lexRun(enclosing(text[:start], text[start:]), text[start:end], language)
		})
		if !r.open || end == whole {
			nodes, start = append(nodes, r.nodes(c)...), end
		}
	}
	if last := text[whole:]; last != "" && len(last) <= 2*growingRun {
		nodes = append(nodes, lexRun("", last, language).nodes(c)...)
	}
	return nodes
}

// enclosing returns the lines before a text that it is indented within. They tell a lexer that it is
// in a JSON object, say, at much less cost than all the lines would.
func enclosing(before, text string) (lines string) {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	for depth := indent(strings.TrimLeft(text, "\n")); depth > 0 && before != ""; {
		start := strings.LastIndexByte(before[:len(before)-1], '\n') + 1
		line := before[start:]
		if before = before[:start]; indent(line) < min(depth, len(line)-1) {
			lines, depth = line+lines, indent(line)
		}
	}
	return lines
}
