package code

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

var (
	knownLexers    = newCache[string, chroma.Lexer](1 << 16)
	repairedLexers = newCache[string, chroma.Lexer](1 << 16) // so that the files of a language share one
)

// lexerFor returns the lexer of a language or a file name, or nil.
func lexerFor(language string) chroma.Lexer {
	if language == "" {
		return nil
	}
	return knownLexers.get(language, len(language), func() chroma.Lexer {
		found := findLexer(language)
		if found == nil {
			return nil
		}
		return repairedLexers.get(found.Config().Name, 0, func() chroma.Lexer { return repaired(found) })
	})
}

// findLexer is lexers.Get. For a file's name that would take 4 ms to try every pattern of every lexer,
// so it is given only the lexers that could match.
func findLexer(language string) chroma.Lexer {
	isName := func(name string) bool { return strings.EqualFold(name, language) }
	asFile := "filename." + language // as chroma tries an extension
	mayMatch := func(pattern string) bool {
		start := strings.TrimLeft(pattern, "*")
		if at := strings.IndexAny(start, `*?[\`); at >= 0 {
			start = start[:at]
		}
		return strings.Contains(asFile, start)
	}
	var likely chroma.LexerRegistry
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		config := lexer.Config()
		if isName(config.Name) || slices.ContainsFunc(config.Aliases, isName) {
			return lexers.Get(language)
		}
		if slices.ContainsFunc(config.Filenames, mayMatch) || slices.ContainsFunc(config.AliasFilenames, mayMatch) {
			likely.Lexers = append(likely.Lexers, lexer)
		}
	}
	return likely.Get(language)
}
