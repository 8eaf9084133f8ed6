package tui

import (
	"reflect"
	"slices"

	"github.com/flipbook/flipbook/internal/stage"
)

// memos is what a surface keeps of the Memos in its view.
type memos struct {
	byID    map[memoID]*memoQueue
	claimed map[*memoNode]*memo // in this frame
	drawing *memo               // the innermost one that is being measured or drawn
	frame   int
}

type memoID struct {
	key   any
	code  uintptr // of the function
	scope string
}

// A memoQueue is the memos that have one ID, in the order in which a frame meets them.
type memoQueue struct {
	memos []*memo
	next  int
}

func newMemos() memos {
	return memos{byID: map[memoID]*memoQueue{}, claimed: map[*memoNode]*memo{}}
}

func (all *memos) beginFrame() {
	clear(all.claimed)
	all.frame, all.drawing = all.frame+1, nil
}

// enter makes m the owner of the Memos that are met until leave is called.
func (all *memos) enter(m *memo) (leave func()) {
	outer := all.drawing
	all.drawing = m
	return func() { all.drawing = outer }
}

// claim returns the memo of a node, with its subtree built.
func (all *memos) claim(n *memoNode, e *env) *memo {
	m := all.claimed[n]
	if m == nil {
		m = all.next(memoID{n.key, reflect.ValueOf(n.build).Pointer(), e.scope})
		all.claimed[n], m.used = m, all.frame
		order := &e.surface.order
		if order.Focus != m.focus && (m.holds(order.Focus) || m.holds(m.focus)) {
			m.built, m.record = 0, nil
		}
		m.focus = order.Focus
		if order.Care == stage.Verify && m.built != 0 {
			m.verifySizes(n, e)
		} else if m.built == 0 || order.Care == stage.Uncached {
			m.rebuild(n, all.frame)
		}
	}
	if outer := all.drawing; outer != nil {
		if outer.inner == nil {
			outer.inner = map[*memo]struct{}{}
		}
		outer.inner[m] = struct{}{}
	}
	return m
}

func (all *memos) next(id memoID) *memo {
	if other := id; id != other { // it holds a NaN, and could be neither found nor deleted
		return new(memo)
	}
	queue := all.byID[id]
	if queue == nil {
		queue = new(memoQueue)
		all.byID[id] = queue
	}
	if queue.next == len(queue.memos) {
		queue.memos = append(queue.memos, new(memo))
	}
	queue.next++
	return queue.memos[queue.next-1]
}

// endFrame forgets the memos that have left the view, and the cells of those that are out of sight
// if there are many.
func (all *memos) endFrame() {
	idleCells := 0
	for _, m := range all.claimed {
		m.keepInner(all.frame)
		if m.shown != all.frame {
			idleCells += m.window.Width * m.window.Height
		}
	}
	for id, queue := range all.byID {
		queue.memos, queue.next = slices.DeleteFunc(queue.memos, func(m *memo) bool { return m.used != all.frame }), 0
		if len(queue.memos) == 0 {
			delete(all.byID, id)
		}
	}
	if idleCells <= maxIdleCells {
		return
	}
	for _, m := range all.claimed {
		if m.shown != all.frame && m.record != nil {
			m.record.Screen.Width, m.record.Screen.Height, m.record.Screen.Rows, m.window = 0, 0, nil, Rect{}
		}
	}
}

func (m *memo) keepInner(frame int) {
	for inner := range m.inner {
		if inner.used != frame {
			inner.used = frame
			inner.keepInner(frame)
		}
	}
}

// pin keeps a paragraph in the cache for as long as the memo, if there is one.
func (m *memo) pin(p *paragraph) {
	if m == nil {
		return
	}
	if m.texts == nil {
		m.texts = map[*paragraph]struct{}{}
	}
	m.texts[p] = struct{}{}
}

// texts yields the paragraphs that are pinned.
func (all *memos) texts(yield func(*paragraph) bool) {
	for _, queue := range all.byID {
		for _, m := range queue.memos {
			for p := range m.texts {
				if !yield(p) {
					return
				}
			}
		}
	}
}
