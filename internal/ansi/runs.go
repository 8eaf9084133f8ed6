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
		if n := index(s); n > 0 {
			if !yield(s[:n], pen) {
				return
			}
			s = s[n:]
			continue
		}
		kind, n := None, 0
		if strings.HasPrefix(s, "\x1b[") {
			p.state = ground
			kind, n = p.Next(s)
		}
		if kind != CSI { // the usual sequence is read only once
			n = SequenceLen(s)
			kind = p.whole(s[:n])
		}
		switch {
		case kind == CSI && p.IsSGR():
			pen = ApplySGR(pen, &p.Params)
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

// whole reads one sequence afresh and returns its kind.
func (p *Parser) whole(sequence string) (kind Kind) {
	for p.state = ground; sequence != ""; {
		var n int
		kind, n = p.Next(sequence)
		sequence = sequence[n:]
	}
	return kind
}
