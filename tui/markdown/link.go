package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
)

// A target is where a link or an image points.
type target struct {
	address string
	live    string // what the terminal is given, if anything
}

// definitions has the targets of labels.
type definitions map[string]target

// safeSchemes are those of links that can do no more than show a page or start a mail.
var safeSchemes = []string{"http", "https", "mailto"}

// longestLive is the most bytes that a cell's link can have.
const longestLive = 8 << 10

func newTarget(address string) target {
	t := target{address: address}
	scheme, _, absolute := strings.Cut(address, ":")
	if absolute && slices.Contains(safeSchemes, strings.ToLower(scheme)) {
		if escaped := util.URLEscape([]byte(address), false); len(escaped) <= longestLive {
			t.live = string(escaped)
		}
	}
	return t
}

func (s span) linked(to target) span {
	s.link = to.live
	return s.with(accented)
}
