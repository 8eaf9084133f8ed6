package widget

import "github.com/flipbook/flipbook/internal/ansi"

// An Editor keeps the escape sequences of a file. Each is one character, which shows nothing.

// inert returns line with zero bytes in place of its escape sequences, so that offsets hold.
func inert(line string) string {
	if !ansi.Has(line) {
		return line
	}
	idle := make([]byte, 0, len(line))
	for text, sequence := range ansi.Split(line) {
		idle = append(append(idle, text...), make([]byte, len(sequence))...)
	}
	return string(idle)
}

// sequenceAround returns the bounds of the escape sequence that an offset would split, or else the offset.
func sequenceAround(line string, at int) (start, end int) {
	if !ansi.Has(line[:at]) {
		return at, at
	}
	for text, sequence := range ansi.Split(line) {
		start = end + len(text)
		end = start + len(sequence)
		if end > at {
			break
		}
	}
	if start < at && at < end {
		return start, end
	}
	return at, at
}

// outside returns p, or if that is inside an escape sequence its end that is further from the cursor.
func (b *buffer) outside(p textPos) textPos {
	start, end := sequenceAround(b.text.line(p.line), p.at)
	if p.before(b.cursor) {
		return textPos{p.line, start}
	}
	return textPos{p.line, end}
}

// insertionPoint returns p, or the place before an unfinished escape sequence that would swallow text there.
func (b *buffer) insertionPoint(p textPos, text string) textPos {
	for line := b.text.line(p.line); ansi.Has(line[:p.at]); {
		start, _ := sequenceAround(line[:p.at]+text, p.at)
		if start == p.at {
			break
		}
		p.at = start
	}
	return p
}
