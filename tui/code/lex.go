package code

import (
	"iter"
	"strings"
	"unicode"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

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
	source = strings.ToValidUTF8(tui.StripANSI(strings.TrimPrefix(source, "\ufeff")), "\ufffd")
	if !strings.Contains(source, "\n") {
		source = strings.ReplaceAll(source, "\r", "\n")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, source)
}

// Finding a lexer by a file's name takes milliseconds.
var knownLexers = newCache[string, chroma.Lexer](1 << 16)

// lexerFor returns the lexer of a language or a file name, or nil.
func lexerFor(language string) chroma.Lexer {
	if language == "" {
		return nil
	}
	return knownLexers.get(language, len(language), func() chroma.Lexer { return lexers.Get(language) })
}

// maxStyledLine is the length in bytes of a line, such as minified code, that is not worth its spans.
const maxStyledLine = 4096

// lexLines yields the spans of each line of a clean text. If the lexer fails or loses its place, it
// stops early.
func lexLines(text, language string) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		lexer := lexerFor(language)
		if lexer == nil {
			return
		}
		tokens, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text+"\n")
		if err != nil {
			return
		}
		var line []span
		for rest, length := text+"\n", 0; rest != ""; {
			token := next(tokens)
			if token == chroma.EOF || !strings.HasPrefix(rest, token.Value) {
				return
			}
			rest = rest[len(token.Value):]
			for piece := range strings.Lines(token.Value) {
				piece, ends := strings.CutSuffix(piece, "\n")
				length += len(piece)
				line = extend(line, span{end: length, class: classOf(token.Type)})
				if !ends {
					continue
				}
				if length > maxStyledLine {
					line = nil
				}
				if !yield(line) {
					return
				}
				line, length = nil, 0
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
