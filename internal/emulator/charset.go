package emulator

import "strings"

// A charset is an index into designators.
type charset uint8

const (
	ascii charset = iota
	lineDrawing
	british
)

// designators are the final bytes that choose each charset.
const designators = "B0A"

// slots are the intermediate bytes that choose G0 to G3.
const slots = "()*+"

// lineGlyphs replace '_' to '~'.
var lineGlyphs = []rune(" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")

// designate takes a charset that it does not know for ASCII.
func (t *Terminal) designate(slot, final byte) {
	if i := strings.IndexByte(slots, slot); i >= 0 {
		t.charsets[i] = charset(max(strings.IndexByte(designators, final), 0))
	}
}

func (t *Terminal) translate(r rune) rune {
	set := t.charsets[t.shifted]
	if t.singleShift != 0 {
		set, t.singleShift = t.charsets[t.singleShift], 0
	}
	switch {
	case set == lineDrawing && r >= '_' && r <= '~':
		return lineGlyphs[r-'_']
	case set == british && r == '#':
		return '£'
	}
	return r
}
