package ansi

import (
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// Runs yields the text between the escape sequences of s, as non-empty substrings
// with their control characters, until yield returns false. Each comes with the pen
// that the SGR and OSC 8 before it make of the zero Pen; other sequences are dropped.
// link gives the ID for a URL. If it is nil, links are dropped too.
func Runs(s string, link func(url string) grid.LinkID, yield func(text string, pen grid.Pen) bool) {
	var (
		p   Parser
		pen grid.Pen
	)
	for s != "" {
		if p.Idle() && s[0] != esc {
			n := strings.IndexByte(s, esc)
			if n < 0 {
				n = len(s)
			}
			if !yield(s[:n], pen) {
				return
			}
			s = s[n:]
			continue
		}
		kind, n := p.Next(s)
		switch {
		case kind == CSI && p.IsSGR():
			pen = ApplySGR(pen, &p.Params)
		case kind == Control:
			if !yield(s[n-1:n], pen) {
				return
			}
		case kind == OSC && link != nil:
			if url, ok := ParseLink(p.Data); ok && url == "" {
				pen = pen.WithLink(0)
			} else if ok {
				pen = pen.WithLink(link(url))
			}
		}
		s = s[n:]
	}
}
