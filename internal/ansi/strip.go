package ansi

import (
	"iter"
	"strings"
)

// In UTF-8 a C1 control is c1Lead and then the byte that follows ESC in its 7-bit form, plus c1Shift.
const (
	c1Lead  = 0xc2
	c1Shift = 0x40
)

// Has reports whether s holds an escape sequence or the start of one.
func Has(s string) bool {
	if strings.IndexByte(s, esc) >= 0 {
		return true
	}
	for at := strings.IndexByte(s, c1Lead); at >= 0; at = strings.IndexByte(s, c1Lead) {
		if isC1(s[at:]) {
			return true
		}
		s = s[at+1:]
	}
	return false
}

// Strip returns s without its escape sequences. See [SequenceLen] for where each one ends.
func Strip(s string) string {
	if !Has(s) {
		return s
	}
	var plain strings.Builder
	plain.Grow(len(s))
	for text := range Split(s) {
		plain.WriteString(text)
	}
	return plain.String()
}

// Split yields s in pairs of a text and the sequence after it, either of which may be empty.
func Split(s string) iter.Seq2[string, string] {
	return func(yield func(text, sequence string) bool) {
		for rest := s; rest != ""; {
			start := index(rest)
			end := start + SequenceLen(rest[start:])
			if !yield(rest[:start], rest[start:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// index returns the offset of the first ESC or C1 control, or the length of s.
func index(s string) int {
	for i := range len(s) {
		if s[i] == esc || isC1(s[i:]) {
			return i
		}
	}
	return len(s)
}

func isC1(s string) bool { return len(s) > 1 && s[0] == c1Lead && s[1]&0xe0 == 0x80 }

// SequenceLen returns the length of the escape sequence that s starts with, or 0.
//
// It is for text, which unlike a program's output is all there and must not be lost. So a C1
// control opens a sequence too, and an unfinished sequence never takes more than the rest of its line.
func SequenceLen(s string) int {
	var opener byte
	switch {
	case isC1(s):
		opener = s[1] - c1Shift
	case s == "" || s[0] != esc:
		return 0
	case len(s) == 1 || s[1] < ' ' || s[1] >= del:
		return 1
	default:
		opener = s[1]
	}
	const opening = 2 // bytes, in either form
	var p Parser
	p.beginEscape()
	p.escape(opener)
	if p.state == inString {
		return opening + stringLen(s[opening:], opener, s[0] == esc)
	}
	n := opening
	for ; n < len(s) && !p.Idle() && s[n] >= ' ' && s[n] < del; n++ {
		p.Next(s[n : n+1])
	}
	return n
}

// stringLen returns how much of body belongs to the OSC, DCS or other string before it.
func stringLen(body string, opener byte, sevenBit bool) int {
	const st, st8 = "\x1b\\", "\u009c"
	end := 0
	for end < len(body) && body[end] != esc && body[end] != can && body[end] != sub && !isC1(body[end:]) {
		if end++; body[end-1] == bel && opener == ']' {
			return end
		}
	}
	isCommand := opener == ']' && body != "" && body[0]-'0' <= 9
	switch {
	case !sevenBit && opener == ']' && !isCommand: // text in the wrong encoding has these, as in "â\u0080\u009d"
		return 0
	case strings.HasPrefix(body[end:], st) || strings.HasPrefix(body[end:], st8):
		return end + len(st)
	case !sevenBit && !isCommand:
		return 0
	}
	line, _, _ := strings.Cut(body[:end], "\n")
	return len(line)
}
