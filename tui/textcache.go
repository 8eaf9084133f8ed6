package tui

import (
	"hash/maphash"
	"iter"
	"maps"
	"unsafe"

	"github.com/flipbook/flipbook/internal/grid"
)

// A textCache keeps paragraphs from frame to frame. It finds them by their content, so a string that
// View builds anew is found too. It holds about twice what one frame has wanted.
type textCache struct {
	seed       maphash.Seed
	paragraphs map[uint64]*paragraph
	hashes     map[address]uint64    // of long strings and lists of spans, which never change
	byStart    map[string]*paragraph // the latest long text that starts so
	latest     *paragraph            // that was found

	frame int
	// Roughly: all that is held, what this frame has wanted, and what only Memos did at the last count.
	bytes, live, pinned int
}

// An address is where a string or a slice lies. As a key it keeps that memory from being reused.
type address struct {
	first  unsafe.Pointer
	length int
}

const (
	longText       = 1024 // bytes
	manySpans      = 8
	paragraphBytes = 512     // for what a paragraph takes beside its text
	spareTextBytes = 1 << 20 // that may be held though no frame wants them
)

func newTextCache() textCache {
	return textCache{
		seed: maphash.MakeSeed(), frame: 1, latest: new(paragraph),
		paragraphs: map[uint64]*paragraph{}, hashes: map[address]uint64{}, byStart: map[string]*paragraph{},
	}
}

// layOut returns the content of t and its rows at a width: at least count of them, or all.
func (e *env) layOut(t *TextNode, width, count int) (*paragraph, []textRow) {
	var (
		p     *paragraph
		frame int
	)
	if count = min(count, Unbounded); e == nil {
		p = &paragraph{source: *t}
	} else {
		p, frame = e.surface.texts.find(t, count), e.surface.texts.frame
		e.surface.memos.drawing.pin(p)
	}
	p.read(count)
	w := p.wrapped(width, t.hang(width), t.is(wraps), frame)
	w.extend(p.text, count)
	return p, w.rows
}

func (c *textCache) find(t *TextNode, lines int) *paragraph {
	// Texts come in much the same order in each frame, and comparing is quicker than hashing.
	p := c.latest.next
	if p == nil || !sameContent(&p.source, t) {
		p = c.lookUp(t, lines)
		c.latest.next = p
	}
	c.latest = p
	if p.used != c.frame {
		p.used = c.frame
		c.live += p.weight()
		p.source = *t // the same content, which next time is likely to be at the same address
	}
	return p
}

func (c *textCache) lookUp(t *TextNode, lines int) *paragraph {
	hash := c.hash(t)
	p := c.paragraphs[hash]
	if p == nil || !sameContent(&p.source, t) {
		p = &paragraph{source: *t}
		p.read(lines)
		if len(p.text) > longText {
			start := p.text[:longText]
			if earlier := c.byStart[start]; earlier != nil {
				p.continueFrom(earlier)
			}
			c.byStart[start] = p
		}
		c.paragraphs[hash] = p
		c.bytes += p.weight()
	}
	return p
}

func (p *paragraph) weight() int { return paragraphBytes + len(p.source.text) + len(p.text) }

// sameContent compares all that a paragraph is made from.
func sameContent(a, b *TextNode) bool {
	if a.text != b.text || a.is(hasEscapes) != b.is(hasEscapes) || a.more != b.more && (a.more == nil || b.more == nil) {
		return false
	}
	if a.more == b.more {
		return true
	}
	if a.more.link != b.more.link || len(a.more.spans) != len(b.more.spans) {
		return false
	}
	for i := range a.more.spans {
		if x, y := &a.more.spans[i], &b.more.spans[i]; x.look != y.look || x.more != y.more && x.pen() != y.pen() || !sameContent(x, y) {
			return false
		}
	}
	return true
}

func mix(hash, with uint64) uint64 { return (hash<<5|hash>>59)*0x9e3779b97f4a7c15 ^ with }

func (c *textCache) hash(t *TextNode) uint64 {
	var hash uint64
	if len(t.text) <= longText {
		hash = maphash.String(c.seed, t.text)
	} else {
		hash = c.hashOnce(address{unsafe.Pointer(unsafe.StringData(t.text)), len(t.text)}, len(t.text),
			func() uint64 { return maphash.String(c.seed, t.text) })
	}
	if t.is(hasEscapes) {
		hash++
	}
	if t.more == nil {
		return hash
	}
	spans := t.more.spans
	hash = mix(hash, maphash.String(c.seed, t.more.link))
	if len(spans) <= manySpans {
		return mix(hash, c.hashSpans(spans))
	}
	return mix(hash, c.hashOnce(address{unsafe.Pointer(&spans[0]), len(spans)}, len(spans)*int(unsafe.Sizeof(spans[0])),
		func() uint64 { return c.hashSpans(spans) }))
}

func (c *textCache) hashSpans(spans []TextNode) (hash uint64) {
	for i := range spans {
		hash = mix(hash, c.hash(&spans[i]))
		if pen := spans[i].pen(); pen != (grid.Pen{}) {
			hash = mix(hash, maphash.Comparable(c.seed, pen))
		}
	}
	return hash
}

// hashOnce remembers the hash of so many bytes at an address.
func (c *textCache) hashOnce(at address, bytes int, compute func() uint64) uint64 {
	hash, ok := c.hashes[at]
	if !ok {
		hash = compute()
		c.hashes[at], c.bytes = hash, c.bytes+bytes
	}
	return hash
}

// endFrame drops what neither this frame has wanted nor is pinned, once there is enough of that to
// pay for the search.
func (c *textCache) endFrame(pinned iter.Seq[*paragraph]) {
	if c.bytes > 2*(c.live+c.pinned)+spareTextBytes {
		c.pinned = 0
		for p := range pinned {
			if p.used != c.frame {
				p.used, c.pinned = c.frame, c.pinned+p.weight()
				p.next = nil
			}
		}
		maps.DeleteFunc(c.paragraphs, func(_ uint64, p *paragraph) bool {
			p.next = nil
			return p.used != c.frame
		})
		maps.DeleteFunc(c.byStart, func(_ string, p *paragraph) bool { return p.used != c.frame })
		clear(c.hashes)
		c.bytes, c.latest = c.live+c.pinned, new(paragraph)
	}
	c.frame, c.live = c.frame+1, 0
}
