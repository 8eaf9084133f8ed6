package widget

import "iter"

// A sparse has values for some indexes, in order. It never changes once it is made, and setting one
// copies only the way to it.
type sparse[V any] struct {
	root *sparseNode[V]
	bits int // of the indexes that root can hold
}

// A sparseNode holds a range of indexes in halves. It is nil if none has a value.
type sparseNode[V any] struct {
	halves [2]*sparseNode[V]
	value  *V // in a range of one
}

// at returns the value for an index, or nil.
func (s sparse[V]) at(index int) *V {
	n := s.root
	for bit := s.bits - 1; bit >= 0 && n != nil; bit-- {
		n = n.halves[index>>bit&1]
	}
	if n == nil || index>>s.bits != 0 {
		return nil
	}
	return n.value
}

// with returns s with a value for an index that is not negative, or for nil without one.
func (s sparse[V]) with(index int, value *V) sparse[V] {
	for ; index>>s.bits != 0; s.bits++ {
		if s.root != nil {
			s.root = &sparseNode[V]{halves: [2]*sparseNode[V]{s.root}}
		}
	}
	s.root = s.root.with(s.bits, index, value)
	return s
}

func (n *sparseNode[V]) with(bits, index int, value *V) *sparseNode[V] {
	var next sparseNode[V]
	if n != nil {
		next = *n
	}
	if bits == 0 {
		next.value = value
	} else {
		half := &next.halves[index>>(bits-1)&1]
		*half = (*half).with(bits-1, index, value)
	}
	if next == (sparseNode[V]{}) {
		return nil
	}
	return &next
}

func (s sparse[V]) all() iter.Seq2[int, *V] {
	return func(yield func(int, *V) bool) { s.root.each(0, s.bits, yield) }
}

func (n *sparseNode[V]) each(first, bits int, yield func(int, *V) bool) bool {
	switch {
	case n == nil:
		return true
	case bits == 0:
		return yield(first, n.value)
	}
	return n.halves[0].each(first, bits-1, yield) && n.halves[1].each(first+1<<(bits-1), bits-1, yield)
}
