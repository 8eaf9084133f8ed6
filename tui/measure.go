package tui

import (
	"unsafe"

	"github.com/flipbook/flipbook/internal/stage"
)

// Measure returns the size that node would like, cut down to the space.
func (s Space) Measure(node Node) Size {
	size, _ := s.measure(node)
	return size
}

// worthRecalling is how many measurings cost more than remembering their result.
const worthRecalling = 8

func (s Space) measure(node Node) (Size, contents) {
	if node == nil {
		return Size{}, 0
	}
	s.Width, s.Height = max(s.Width, 0), max(s.Height, 0)
	if s.env == nil {
		return s.limit(node.Measure(s)), registers
	}
	surface := s.env.surface
	sizes := &surface.sizes
	sizes.count++
	if t, ok := node.(TextNode); ok && s.Height > 0 && t.isLineIn(s.Width) {
		sizes.tallest = max(sizes.tallest, 1)
		return Size{Width: min(len(t.text), s.Width), Height: 1}, 0
	}
	k := surface.kinds.of(node)
	if k.recalled {
		if m := sizes.find(node, s); m != nil {
			sizes.found, sizes.tallest = sizes.found|m.found, max(sizes.tallest, m.size.Height)
			return m.size, m.found
		}
	}
	outer, count, tallest := sizes.found, sizes.count, sizes.tallest
	sizes.found, sizes.tallest = k.contents, 0
	size := s.limit(node.Measure(s))
	found := sizes.found
	// The width of a node that cuts a child short may come from rows that a lower room would leave out.
	if size.FillHeight || s.asksLeast() || sizes.tallest > size.Height {
		found |= stretches
	}
	if k.foreign {
		found |= foreign
	}
	sizes.found, sizes.tallest = outer|found, max(tallest, size.Height)
	if (k.foreign || sizes.count-count > worthRecalling) && surface.order.Care != stage.Uncached {
		k.recalled = true
		sizes.add(node, measuring{width: s.Width, height: s.Height, size: size, found: found})
	}
	return size, found
}

func (s Space) limit(size Size) Size {
	if size.FillHeight && s.asksLeast() {
		size.Height, size.FillHeight = 0, false
	}
	size.Width, size.Height = min(max(size.Width, 0), s.Width), min(max(size.Height, 0), s.Height)
	return size
}

// declare says what the node that is being measured holds.
func (s Space) declare(found contents) {
	if s.env != nil {
		s.env.surface.sizes.found |= found
	}
}

// sizes is the measurings of one frame.
type sizes struct {
	all    []measuring
	latest map[unsafe.Pointer]int // by the address of a node: one more than an index of all
	beyond map[question]int       // the same, for what a node is asked once its chain is full

	count int // of calls

	// So far, in the node that is being measured.
	found   contents
	tallest int // of its children
}

type measuring struct {
	table         unsafe.Pointer
	width, height int
	size          Size
	found         contents
	earlier       int // the one before at the same address, as in sizes.latest
	chained       int // how many are before it
}

// maxChain is how many measurings of a node are searched one by one.
const maxChain = 8

type question struct {
	table, value  unsafe.Pointer
	width, height int
}

// answers reports whether m is the size in a room. A parent draws its child in just the height that
// the child has measured, so without the second case each level would measure all below it again.
func (m *measuring) answers(room Space) bool {
	return m.width == room.Width && (m.height == room.Height ||
		m.size.Height <= room.Height && room.Height < m.height && m.found.settledIn(m.height))
}

func (z *sizes) reset() {
	clear(z.latest)
	clear(z.beyond)
	z.all, z.found = z.all[:0], 0
}

func (z *sizes) add(node Node, m measuring) {
	var value unsafe.Pointer
	m.table, value = identity(node)
	if m.earlier = z.latest[value]; m.earlier > 0 {
		m.chained = z.all[m.earlier-1].chained + 1
	}
	z.all = append(z.all, m)
	if m.chained < maxChain {
		z.latest[value] = len(z.all)
	} else {
		z.beyond[question{m.table, value, m.width, m.height}] = len(z.all)
		z.all[m.earlier-1].found |= m.found // for contentsOf
	}
}

func (z *sizes) find(node Node, room Space) *measuring {
	table, value := identity(node)
	for i := z.latest[value]; i > 0; i = z.all[i-1].earlier {
		if m := &z.all[i-1]; m.table == table && m.answers(room) {
			return m
		}
	}
	if i := z.beyond[question{table, value, room.Width, room.Height}]; i > 0 {
		return &z.all[i-1]
	}
	return nil
}

// contentsOf returns what the latest measuring of node found, if there has been one.
func (z *sizes) contentsOf(node Node) contents {
	if _, value := identity(node); z.latest[value] > 0 {
		return z.all[z.latest[value]-1].found
	}
	return 0
}
