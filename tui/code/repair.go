package code

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/flipbook/flipbook/internal/lazy"
)

// Some of chroma's patterns can match a text in so many ways that failing takes exponential time, even
// for a few dozen bytes. These are parts of them, each with one that matches in a single way.
var ambiguous = map[string][2]string{
	"Devicetree": {`|(?:\s*(?:/[*][^*/]*?[*]/\s*)*))*`, `|\s|/[*][^*/]*?[*]/)*`},
	"Luau":       {`|\s+)`, `|\s)`},
	"MCFunction": {`\d*\.?\d+([eE]?[+-]?\d+)?`, `(?:\d*\.)?\d+((?:[eE][+-]?|[+-])\d+)?`},
	"Raku":       {`(?:::|[\w':-])`, `(?>::|[\w':-])`},
	"Rust":       {`([A-Z][A-Z0-9_]*){2,}`, `([A-Z][0-9_]*[A-Z][A-Z0-9_]*)`},
	"Spade":      {`([A-Z][A-Z0-9_]*){2,}`, `([A-Z][0-9_]*[A-Z][A-Z0-9_]*)`},
}

// escapes finds the inside of a string in a pattern, such as (\\\\|\\"|[^"])*, where a backslash can often
// be read in two ways. Only the first is worth trying.
var escapes = lazy.Regexp(`\((\?:)?((?:\\\\[^()|]*\|)+(?:\.|\[\^(?:[^\\\]]|\\.)+\]))\)([*+])`)

// repaired returns a lexer, or a copy of it without ambiguous patterns.
func repaired(lexer chroma.Lexer) chroma.Lexer {
	original, ok := lexer.(*chroma.RegexLexer)
	if !ok {
		return lexer
	}
	rules, err := original.Rules()
	if err != nil {
		return lexer
	}
	rules, changed := rules.Clone(), false
	for _, state := range rules {
		for i, rule := range state {
			pattern := rule.Pattern
			if part, ok := ambiguous[lexer.Config().Name]; ok {
				pattern = strings.ReplaceAll(pattern, part[0], part[1])
			}
			if strings.Contains(pattern, `\\`) {
				pattern = escapes().ReplaceAllString(pattern, "($1(?>$2))$3")
			}
			state[i].Pattern, changed = pattern, changed || pattern != rule.Pattern
		}
	}
	if !changed {
		return lexer
	}
	copied, err := chroma.NewLexer(lexer.Config(), func() chroma.Rules { return rules })
	if err != nil {
		return lexer
	}
	return copied.SetRegistry(lexers.GlobalLexerRegistry)
}
