package main

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A result is the matches of a query among the first lines, best first.
type result struct {
	query    string
	searched int
	matches  []match
}

type match struct{ line, gaps int }

// extend returns the result for all of lines, searching only the new ones if the query is the same.
func (r result) extend(ctx context.Context, query string, lines []string) (result, error) {
	if query != r.query {
		r = result{query: query}
	}
	// Ranks are few, so buckets sort in one pass and keep the order of the input.
	var ranks [32][]match
	add := func(m match) {
		rank := min(m.gaps, len(ranks)-1)
		ranks[rank] = append(ranks[rank], m)
	}
	for _, m := range r.matches {
		add(m)
	}
	wanted := []rune(strings.ToLower(fold(query)))
	for i := r.searched; i < len(lines); i++ {
		if i%4096 == 0 && ctx.Err() != nil {
			return r, ctx.Err()
		}
		if gaps, ok := fuzzy(fold(lines[i]), wanted); ok {
			add(match{i, gaps})
		}
	}
	return result{query, len(lines), slices.Concat(ranks[:]...)}, nil
}

// fold gives one form to texts that look the same, such as é in one code point or two, and to
// letters in any case. It leaves ASCII to unicode.ToLower, which needs no copy.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
}

// fuzzy reports whether line has the wanted characters in order, and the fewest that lie between them.
func fuzzy(line string, wanted []rune) (gaps int, ok bool) {
	if len(wanted) == 0 {
		return 0, true
	}
	if !hasInOrder(line, wanted) { // most lines, at a fraction of the cost
		return 0, false
	}
	// starts[i] is the latest place, from 1, at which a match of wanted[:i+1] has begun.
	starts := append(make([]int, 0, 32), make([]int, len(wanted))...)
	at, last := 0, len(wanted)-1
	for _, r := range line {
		at++
		r = unicode.ToLower(r)
		for i := last; i >= 0; i-- {
			if wanted[i] != r {
				continue
			}
			if starts[i] = at; i > 0 {
				starts[i] = starts[i-1]
			}
			if between := at - starts[i] - last; i == last && starts[i] > 0 && (!ok || between < gaps) {
				gaps, ok = between, true
			}
		}
	}
	return gaps, ok
}

func hasInOrder(line string, wanted []rune) bool {
	for _, r := range line {
		if unicode.ToLower(r) == wanted[0] {
			if wanted = wanted[1:]; len(wanted) == 0 {
				return true
			}
		}
	}
	return false
}
