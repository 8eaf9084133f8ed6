package code

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"

	"github.com/flipbook/flipbook/tui"
)

// A class is a kind of token that has a style of its own.
type class uint8

const (
	plain class = iota
	comment
	keyword
	literal
	number
	function
	typeName
	heading
	inserted
	deleted
	classes
)

func classOf(token chroma.TokenType) class {
	switch {
	case token == chroma.CommentPreproc:
		return keyword
	case token.InCategory(chroma.Comment):
		return comment
	case token == chroma.KeywordConstant, token == chroma.NameConstant, token.InSubCategory(chroma.LiteralNumber):
		return number
	case token.InCategory(chroma.Literal):
		return literal
	}
	switch token {
	case chroma.KeywordType, chroma.NameBuiltin, chroma.NameClass, chroma.NameTag, chroma.NameVariable, chroma.GenericSubheading:
		return typeName
	case chroma.NameFunction, chroma.NameAttribute, chroma.NameDecorator:
		return function
	case chroma.GenericHeading, chroma.GenericStrong, chroma.GenericPrompt:
		return heading
	case chroma.GenericInserted:
		return inserted
	case chroma.GenericDeleted:
		return deleted
	case chroma.OperatorWord:
		return keyword
	}
	if token.InCategory(chroma.Keyword) {
		return keyword
	}
	return plain
}

// A span is the style of a text from the end of the span before it.
type span struct {
	end     int
	class   class
	changed bool // a word of a diff
}

// clean returns source as it shows: valid, with "\n" for line ends, and without a byte-order mark,
// escape sequences or other controls but tabs.
func clean(source string) string {
	if !utf8.ValidString(source) { // which is far quicker to ask
		source = strings.ToValidUTF8(source, "\ufffd")
	}
	source = tui.StripANSI(strings.TrimPrefix(source, "\ufeff"))
	if !strings.Contains(source, "\n") {
		source = strings.ReplaceAll(source, "\r", "\n")
	}
	at := indexControl(source)
	if at < 0 {
		return source
	}
	var cleaned strings.Builder
	cleaned.Grow(len(source))
	for ; at >= 0; at = indexControl(source) {
		cleaned.WriteString(source[:at])
		source = source[at+1:]
	}
	cleaned.WriteString(source)
	return cleaned.String()
}

var isControl = func() (is [256]bool) {
	for char := range rune(utf8.RuneSelf) {
		is[char] = unicode.IsControl(char) && char != '\n' && char != '\t'
	}
	return is
}()

// indexControl finds an ASCII control that does not show. The others went with the escape sequences.
func indexControl(text string) int {
	for at := range len(text) {
		if isControl[text[at]] {
			return at
		}
	}
	return -1
}

// maxStyledLine is the length in bytes of a line, such as minified code, that is not worth lexing.
const maxStyledLine = 4096

// withoutLongLines empties the lines that are not worth lexing.
func withoutLongLines(text string) string {
	var short strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) <= maxStyledLine {
			short.WriteString(line)
		}
		short.WriteByte('\n')
	}
	return short.String()
}

// A lexer is given a window of text at a time, since it first copies it all, and the garbage collector
// would keep every key waiting for that. It starts afresh halfway through, before a declaration if it can.
const window = 256 << 10

// lexText yields the spans of each line of a clean text.
func lexText(text, language string) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		for start, more := 0, true; more; {
			end := lineEnd(text, start+window)
			more = false
			at := start
			for spans, open := range lexLines(enclosing(text[:start], text[start:]), text[start:end], language) {
				if !yield(spans) {
					return
				}
				at = lineEnd(text, at) + 1
				if at > end || !open && (at > start+window*3/4 || at > start+window/2 && declares(text, at)) {
					start, more = at, at <= len(text)
					break
				}
			}
		}
	}
}

// lineEnd returns where the line of a byte ends, or the text.
func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[min(at, len(text)):], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

// declares reports whether a line is not indented, and comes after a blank one.
func declares(text string, line int) bool {
	afterBlank := strings.HasSuffix(text[:line], "\n\n") || strings.HasSuffix(text[:line], "\n\r\n")
	return afterBlank && line < len(text) && text[line] > ' '
}

// lexLines yields the spans of each line of a clean text, and whether it ends within a string or a
// comment. context is whole lines that only set the lexer's state. If the lexer fails or loses its
// place, it stops early.
func lexLines(context, text, language string) iter.Seq2[[]span, bool] {
	return func(yield func([]span, bool) bool) {
		lexer := lexerFor(language)
		if lexer == nil {
			return
		}
		text, skipped := withoutLongLines(context+text), strings.Count(context, "\n")
		var line []span
		start := 0
		for at, token := range lexBytes(lexer, text) {
			if text[at] != '\n' {
				line = extend(line, span{end: at + 1 - start, class: classOf(token)})
				continue
			}
			if skipped--; skipped < 0 && !yield(line, spansLines(token)) {
				return
			}
			line, start = nil, at+1
		}
	}
}

func spansLines(token chroma.TokenType) bool {
	return token.InSubCategory(chroma.LiteralString) || token == chroma.CommentMultiline
}

// lexBytes yields the index of each byte of a text, and the type of its token.
func lexBytes(lexer chroma.Lexer, text string) iter.Seq2[int, chroma.TokenType] {
	return func(yield func(int, chroma.TokenType) bool) {
		short, gaps := withoutRuns(text, lexer.Config().Name)
		var recent [2 * longestUnit]chroma.TokenType
		at := 0
		emit := func(token chroma.TokenType) bool {
			recent[at%len(recent)] = token
			at++
			return yield(at-1, token)
		}
		inGap := func(g gap) chroma.TokenType {
			token := recent[(at-max(g.period, 1))%len(recent)]
			if g.period > 0 || spansLines(token) || token.InCategory(chroma.Comment) && text[at-1] != '\n' {
				return token
			}
			return chroma.Text
		}
		for token := range tokens(lexer, short) {
			for range len(token.Value) {
				if !emit(token.Type) {
					return
				}
				for ; len(gaps) > 0 && at == gaps[0].start; gaps = gaps[1:] {
					for at < gaps[0].end {
						if !emit(inGap(gaps[0])) {
							return
						}
					}
				}
			}
		}
	}
}

const (
	// maxEmptyTokens is how many may come in a row. Some lexers give them without end for a character
	// that they do not know.
	maxEmptyTokens = 100
	// maxErrors is how many characters of a line a lexer may fail on. It may search the whole line for each.
	maxErrors = 128
)

// tokens yields those of a text, until the lexer fails or loses its place. It starts afresh after a line
// with too many errors.
func tokens(lexer chroma.Lexer, text string) iter.Seq[chroma.Token] {
	return func(yield func(chroma.Token) bool) {
		root := &chroma.TokeniseOptions{State: "root"}
		all, err := lexer.Tokenise(root, text)
		for rest, empty, failures := text, 0, 0; err == nil && rest != "" && empty < maxEmptyTokens; empty++ {
			var token chroma.Token
			if failures < maxErrors {
				token = next(all)
			} else {
				token, failures = chroma.Token{Type: chroma.Text, Value: rest[:min(lineEnd(rest, 0)+1, len(rest))]}, 0
				all, err = lexer.Tokenise(root, rest[len(token.Value):])
			}
			if token == chroma.EOF || !strings.HasPrefix(rest, token.Value) || !yield(token) {
				return
			}
			if token.Value != "" {
				rest, empty = rest[len(token.Value):], 0
			}
			if strings.Contains(token.Value, "\n") {
				failures = 0
			} else if token.Type == chroma.Error {
				failures++
			}
		}
	}
}

// next returns EOF for a lexer that panics, as chroma's do to report an error.
func next(tokens chroma.Iterator) (token chroma.Token) {
	defer func() {
		if recover() != nil {
			token = chroma.EOF
		}
	}()
	return tokens()
}

func extend(line []span, s span) []span {
	switch last := len(line) - 1; {
	case s.end == 0 || last >= 0 && s.end == line[last].end:
		return line
	case last >= 0 && line[last].class == s.class && line[last].changed == s.changed:
		line[last].end = s.end
		return line
	}
	return append(line, s)
}
