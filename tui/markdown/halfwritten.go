package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutHalfMarkup returns a growing text without the markup at its end whose meaning is not yet known.
// It takes nothing from before the last whole line.
func withoutHalfMarkup(text string) string {
	start := strings.LastIndexByte(text, '\n') + 1
	lines, line := text[:start], withoutHalfInline(text[start:])
	if onlyMarkers(line) {
		line = ""
	}
	if line != "" {
		if startsTable(line, lastLine(lines)) {
			return lines
		}
		return text[:start+len(line)]
	}
	last := lastLine(lines)
	if above := lines[:len(lines)-len(last)]; startsTable(last, lastLine(above)) {
		return above
	}
	if strings.HasSuffix(last, "\\\n") { // a line break, if another line follows
		return lines[:len(lines)-2]
	}
	return lines
}

// lastLine returns the last of some whole lines, with its end.
func lastLine(lines string) string {
	return lines[strings.LastIndexByte(strings.TrimSuffix(lines, "\n"), '\n')+1:]
}

// isBlank reports whether a line is empty but for the marks of quotes.
func isBlank(line string) bool { return strings.TrimLeft(line, " \t>\n") == "" }

// onlyMarkers reports whether a line may yet be a rule, a fence, an underline or the start of an item.
func onlyMarkers(line string) bool { return strings.TrimLeft(line, " \t>#*+-_=~`|:.)0123456789") == "" }

// startsTable reports whether a line looks like a header that still lacks the dashes below it.
func startsTable(line, above string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " \t>"), "|") && !strings.Contains(above, "|")
}

// withoutHalfInline cuts an unfinished link, entity or run of delimiters from the end of a line.
func withoutHalfInline(line string) string {
	line = line[:halfLink(line)]
	word := strings.LastIndexAny(line, " \t") + 1
	if at := strings.LastIndexByte(line, '<'); at >= word && !strings.Contains(line[at:], ">") {
		line = line[:at]
	}
	if name := strings.TrimRightFunc(line, func(r rune) bool { return r == '#' || isASCIIWord(r) }); strings.HasSuffix(name, "&") {
		line = name[:len(name)-1]
	}
	if line == "!" || strings.HasSuffix(line, " !") {
		line = line[:len(line)-1]
	}
	return strings.TrimRight(line, "*_~`\\")
}

func isASCIIWord(char rune) bool {
	return char < utf8.RuneSelf && (unicode.IsLetter(char) || unicode.IsDigit(char))
}

// The most bytes that are held back for a link's text, and for all of it. More is taken for no link.
const (
	longestLabel = 200
	longestLink  = 2 << 10
)

// halfLink returns where a link, an image or a definition starts that the line ends in, or else its length.
func halfLink(line string) int {
	for at := max(len(line)-longestLink, 0); ; at++ {
		skipped := strings.IndexByte(line[at:], '[')
		if skipped < 0 {
			return len(line)
		}
		if at += skipped; isHalfLink(line[:at], line[at:]) {
			return len(strings.TrimSuffix(line[:at], "!"))
		}
	}
}

func isHalfLink(before, link string) bool {
	rest, closed := afterBrackets(link, '[', ']')
	switch {
	case strings.HasSuffix(before, `\`):
		return false
	case !closed:
		return len(link) <= longestLabel && strings.Count(before, "`")%2 == 0 // not in code
	case rest == "":
		return true
	case rest[0] == ':':
		return onlyMarkers(before)
	case rest[0] == '(':
		_, closed = afterBrackets(rest, '(', ')')
	case rest[0] == '[':
		_, closed = afterBrackets(rest, '[', ']')
	}
	return !closed
}

// afterBrackets returns what follows the bracket that closes the one that text starts with.
func afterBrackets(text string, opener, closer byte) (rest string, closed bool) {
	depth := 0
	for at := range len(text) {
		switch text[at] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return text[at+1:], true
			}
		}
	}
	return "", false
}

// unclosed finds the first delimiter in source[from:to], which is text that the parser has found no
// markup in, that is likely to be closed later. It returns its bounds and what it will mean.
func unclosed(source []byte, from, to int) (start, end int, meaning marks) {
	for start = from; start < to; start = end {
		char := source[start]
		if end = start + 1; char == '\\' {
			end++
		}
		if strings.IndexByte("*_~`", char) < 0 {
			continue
		}
		for end < to && source[end] == char {
			end++
		}
		before, _ := utf8.DecodeLastRune(source[:start])
		after, _ := utf8.DecodeRune(source[end:])
		switch count := end - start; {
		case char == '`':
			return start, end, literal
		case unicode.IsSpace(after) || strings.ContainsRune(".,/)", after): // as in *.go
		case isASCIIWord(before) && (count == 1 || char == '_'): // as in 2*3
		case char == '~' && count == 2:
			return start, end, struck
		case char != '~':
			return start, end, [...]marks{italic, bold, bold | italic}[min(count, 3)-1]
		}
	}
	return to, to, 0
}
