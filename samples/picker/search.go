package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/flipbook/flipbook/tui/widget"
)

// A result is the matches of a query among the first lines, best first. A List with a Matcher
// would find the same, but would read every line again for each batch that arrives.
type result struct {
	query    string
	searched int
	matches  []match
}

type match struct{ line, score int }

// extend returns the result for all of lines, searching only the new ones if the query is the same.
func (r result) extend(ctx context.Context, query string, lines []string) (result, error) {
	if query != r.query {
		r = result{query: query}
	}
	pattern, matches := widget.Fuzzy(query), slices.Clone(r.matches)
	for i := r.searched; i < len(lines); i++ {
		if i%4096 == 0 && ctx.Err() != nil {
			return r, ctx.Err()
		}
		if score, ok := pattern.Score(lines[i]); ok {
			matches = append(matches, match{i, score})
		}
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(b.score-a.score, a.line-b.line) })
	return result{query, len(lines), matches}, nil
}
