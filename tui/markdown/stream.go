package markdown

import (
	"maps"
	"slices"
	"strings"
)

// A stream is the text so far: parts that more text cannot change, but for late link definitions, and
// a short tail that is parsed again with each addition. Nothing that it points to is ever changed.
type stream struct {
	decoder     decoder
	settled     []*part
	draft       *draft // between those and the tail
	tail        excerpt
	definitions definitions
}

// step is how many bytes of a long addition are parsed at once, and so about the most that one late
// definition has parsed again for each use.
const step = 4 << 10

// append adds text, and returns what is not settled.
func (s *stream) append(text string) parsed {
	for text = s.decoder.decode(text); ; {
		// A tail that does not settle doubles, which keeps the work in proportion to the text.
		size := min(len(text), max(step, len(s.tail.text)))
		s.tail.text, text = s.tail.text+text[:size], text[size:]
		if open := s.settle(); text == "" {
			return open
		}
	}
}

// settle parses the tail, moves what is finished out of it, and returns what is left.
func (s *stream) settle() parsed {
	shown := s.tail
	shown.text = withoutHalfMarkup(shown.text)
	parsed := parse(shown, s.definitions, true)
	if s.draft != nil {
		if parsed.blocks = s.draft.joined(parsed.blocks); parsed.blocks != nil && parsed.cut.at == 0 {
			return parsed
		}
		s.draft, s.tail = nil, s.draft.whole(s.tail)
		return s.settle()
	}
	s.define(parsed.definitions)
	cut := parsed.cut
	if cut.at == 0 {
		return parsed
	}
	done := &section{s.tail, parsed.undefined}
	done.text = done.text[:cut.at]
	s.settled = push(s.settled, done.part(parsed.blocks[:cut.blocks]))
	cut.rest.text = s.tail.text[cut.at:]
	s.tail = cut.rest
	parsed.blocks, parsed.draftCut.at = parsed.blocks[cut.blocks:], parsed.draftCut.at-cut.at
	return parsed
}

// shorten moves the start of a long tail into the draft, and returns what is open then.
func (s *stream) shorten(open parsed) parsed {
	cut := open.draftCut
	if cut.at < s.draft.madeUp()+draftBytes {
		return open
	}
	start := s.tail
	start.text = start.text[:cut.at]
	longer := s.draft.extended(start, parse(start, s.definitions, false).blocks, len(cut.rest.text))
	if longer == nil {
		return open
	}
	cut.rest.text += s.tail.text[cut.at:]
	s.draft, s.tail = longer, cut.rest
	return s.settle()
}

// ended returns what shows if there is no more text. It leaves s as it was.
func (s stream) ended() *part {
	s.tail = s.draft.whole(s.tail)
	s.tail.text += s.decoder.rest()
	parsed := parse(s.tail, s.definitions, false)
	defined := len(s.definitions)
	s.define(parsed.definitions)
	return s.show(parsed.blocks, defined)
}

// define takes a map of new definitions for its own.
func (s *stream) define(added definitions) {
	if len(added) > 0 {
		maps.Copy(added, s.definitions)
		s.definitions = added
	}
}

// show returns the settled parts, as they are now that there may be more than so many definitions, and some others.
func (s *stream) show(open []*part, defined int) *part {
	if len(s.definitions) > defined {
		s.settled = s.relink(s.settled)
	}
	return group(slices.Concat(s.settled, open))
}

// relink returns parts, or a copy if any has links that are now defined.
func (s *stream) relink(parts []*part) []*part {
	relinked := parts
	for i, p := range parts {
		if now := s.relinked(p); now != p {
			if &relinked[0] == &parts[0] {
				relinked = slices.Clone(parts)
			}
			relinked[i] = now
		}
	}
	return relinked
}

func (s *stream) relinked(p *part) *part {
	if !p.lacksLinks {
		return p
	}
	if p.section == nil {
		if children := s.relink(p.children); &children[0] != &p.children[0] {
			now := group(children)
			now.level = p.level
			return now
		}
		return p
	}
	if !slices.ContainsFunc(p.section.undefined, func(label string) bool { _, ok := s.definitions[label]; return ok }) {
		return p
	}
	parsed := parse(p.section.excerpt, s.definitions, false)
	return (&section{p.section.excerpt, parsed.undefined}).part(parsed.blocks)
}

// A section is settled text, with the labels in it that would be links if they were defined.
type section struct {
	excerpt
	undefined []string
}

func (s *section) part(blocks []*part) *part {
	p := group(slices.Clone(blocks))
	if p != nil && len(s.undefined) > 0 {
		s.text = strings.Clone(s.text)
		p.section, p.lacksLinks = s, true
	}
	return p
}

// fanOut is how many settled parts of one level are gathered into one of the next.
const fanOut = 8

// push returns a copy of parts with one more. They form a shallow tree, so that a frame visits few.
func push(parts []*part, p *part) []*part {
	if p == nil {
		return parts
	}
	parts = append(slices.Clip(parts), p)
	for first := len(parts) - fanOut; first >= 0 && parts[first].level == p.level; first = len(parts) - fanOut {
		p = group(slices.Clone(parts[first:]))
		p.level = parts[first].level + 1
		parts = append(parts[:first], p)
	}
	return parts
}
