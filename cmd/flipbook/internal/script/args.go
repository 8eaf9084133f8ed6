package script

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i], strings.TrimSpace(s[i:])
	}
	return s, ""
}

// words splits an argument, without the comment that a # on its own begins.
func words(arg string) []string {
	fields := strings.Fields(arg)
	if i := slices.Index(fields, "#"); i >= 0 {
		return fields[:i]
	}
	return fields
}

func uncommented(arg string) string { return strings.Join(words(arg), " ") }

func isQuoted(arg string) bool { return strings.HasPrefix(arg, `"`) || strings.HasPrefix(arg, "'") }

// cutText reads quoted text, or else takes the whole argument as it stands.
func cutText(arg string) (text, rest string, err error) {
	switch {
	case strings.IndexAny(arg, "“”„‘’") == 0:
		return "", "", errors.New(`the text begins with a curly quote: use " to quote it, or to keep that quote`)
	case strings.HasPrefix(arg, "'"):
		var closed bool
		if text, rest, closed = strings.Cut(arg[1:], "'"); !closed {
			return "", "", errors.New("the quote is not closed")
		}
	case strings.HasPrefix(arg, `"`):
		quoted, err := strconv.QuotedPrefix(arg)
		if err != nil {
			return "", "", errors.New(`the quote is not closed, or has an unknown escape: write \\ for a backslash`)
		}
		text, _ = strconv.Unquote(quoted)
		rest = arg[len(quoted):]
	default:
		text = arg
	}
	if text == "" {
		return "", "", errors.New("the text is missing")
	}
	return text, rest, nil
}

func parseText(arg string) (string, error) {
	text, rest, err := cutText(arg)
	if err == nil {
		err = expectEnd(rest)
	}
	return text, err
}

func expectEnd(rest string) error {
	if extra := uncommented(rest); extra != "" {
		return fmt.Errorf("unexpected %q at the end", extra)
	}
	return nil
}

func parseNumber(word string, limit int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > limit {
		return 0, fmt.Errorf("%q is not a number from 0 to %d", word, limit)
	}
	return n, nil
}
