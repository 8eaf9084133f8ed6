package explore

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
)

// An aspect is one coarse way in which states of an app differ. Faults lie where an input meets a
// state that its author did not think of, so the search tries each input with each value of each aspect.
type aspect int

const (
	ofScreen aspect = iota // the zones, focus and bindings, or else the keys that the text names
	ofStyles               // those in use, which tell of modes, selections and errors
	ofText                 // how much there is, and whether any is wide
	ofCursor               // whether there is text before, under and after it
	ofLook                 // all of those together, with more of what is around the cursor
	ofWidth
	ofHeight
	ofEntered   // the sort of text that was last put in at a cursor, which may not show
	ofLastInput // that had an effect, or was text
	aspects
)

// A trait is the value of an aspect.
type trait struct {
	aspect aspect
	value  uint64
}

// A state is what can be seen of an app.
type state struct {
	frame  tui.Frame
	cursor cursor
	row    int       // of the cursor
	bound  bool      // there are bindings
	hints  []tui.Key // which the text names, if there are no bindings
	work   int       // tasks, child programs and whether a timer runs
	traits [aspects]trait
}

// A cursor is the terminal's, or else the first cell in reverse, as many apps draw theirs.
type cursor struct {
	shows            bool
	before, at, next bool // whether there is text in that cell
}

// Hashes are only compared, so the walks do not depend on the seed.
var hashSeed = maphash.MakeSeed()

func hash[T comparable](with uint64, value T) uint64 {
	return with*31 + maphash.Comparable(hashSeed, value)
}

// kindOf makes one of names that differ only in a number, such as the zones of a list's rows.
func kindOf(name string) string { return strings.TrimRightFunc(name, unicode.IsDigit) }

// look returns the app's state, and whether that differs from an earlier one.
func (s *session) look(before state) (now state, changed bool) {
	now = state{frame: s.shown, hints: before.hints}
	layout := s.layout()
	bindings := len(layout.Bindings())
	redrawn := !sameCells(before.frame, now.frame)
	if now.bound = bindings > 0; now.bound {
		now.hints = nil
	} else if redrawn {
		now.hints = keysNamedIn(now.frame.Text())
	}
	if s.driver != nil {
		now.work = 2 * (len(s.driver.Tasks()) + len(s.driver.Execs()))
		if _, ok := s.nextTimer(); ok {
			now.work++
		}
	} else if s.handedOver() {
		now.work = 2
	}
	screen := hash(hashLayout(layout), bindings)
	for _, key := range now.hints {
		if key.Text() == "" { // any text has lone letters
			screen = hash(screen, key)
		}
	}
	styles, text, detail, cursor, row := survey(grid.Snapshot(now.frame).Screen())
	now.cursor, now.row = cursor, row
	for a, value := range [aspects]uint64{
		ofScreen: screen, ofStyles: styles, ofText: hash(screen, text), ofCursor: hash(screen, cursor),
		ofLook:  hash(hash(screen, cursor), [...]uint64{styles, text, detail}),
		ofWidth: sizeClass(s.size.Width), ofHeight: sizeClass(s.size.Height),
		ofEntered: before.traits[ofEntered].value, ofLastInput: before.traits[ofLastInput].value,
	} {
		now.traits[a] = trait{aspect(a), value}
	}
	return now, redrawn || now.work != before.work || now.traits != before.traits
}

func hashLayout(layout tui.Layout) uint64 {
	sum, last := hash(0, kindOf(layout.Focus())), ""
	for _, zone := range layout.Zones() {
		if kind := kindOf(zone.ID); !zone.Blocked && kind != last {
			sum, last = hash(sum, kind), kind
		}
	}
	return sum
}

// sizeClass tells small numbers apart, and large ones only roughly.
func sizeClass(n int) uint64 { return uint64(min(n, 3) + bits.Len(uint(n))) }

// survey returns the values of the aspects that a screen's cells show.
func survey(screen *grid.Screen) (styles, text, detail uint64, around cursor, cursorRow int) {
	const (
		maxStyles = 32 // a gradient has any number
		maxRows   = 10 // enough to tell a list of none, one and two under a heading
	)
	var (
		pens        []grid.Pen
		pen         grid.Pen
		count, rows int // of the cells and rows with text
		at          = screen.Cursor
		lit         = -1 // how many rows of text are above the last that has a background of its own
	)
	for row, cells := range screen.Rows {
		above := count
		for col, c := range cells {
			if c == (grid.Cell{}) {
				continue
			}
			if c.Pen() != pen {
				pen = c.Pen()
				if plain := pen.WithLink(0); len(pens) < maxStyles && !slices.Contains(pens, plain) {
					pens, styles = append(pens, plain), styles+hash(0, plain)
				}
			}
			if !at.Visible && pen.Attrs()&grid.Reverse != 0 {
				at = grid.Cursor{Col: col, Row: row, Visible: true}
			}
			switch classOf(c) {
			case wideCell:
				text = 1
				fallthrough
			case wordCell:
				if count++; pen.Bg() != cells[len(cells)-1].Pen().Bg() {
					lit = rows
				}
			}
		}
		if count > above {
			rows++
		}
	}
	if !at.Visible && lit >= 0 { // a list fails at its ends, and an item may have a second row
		styles = hash(styles, [...]bool{lit == 0, lit >= rows-2})
	}
	if at.Visible {
		near := func(right, down int) cellClass {
			if col, row := at.Col+right, at.Row+down; row >= 0 && row < screen.Height && col >= 0 && col < screen.Width {
				return classOf(screen.Rows[row][col])
			}
			return noCell
		}
		around = cursor{true, near(-1, 0) > blankCell, near(0, 0) > blankCell, near(1, 0) > blankCell}
		detail = hash(hash(0, [...]cellClass{near(-1, 0), near(0, 0), near(1, 0)}), [...]bool{near(0, -1) > blankCell, near(0, 1) > blankCell})
	}
	return styles, hash(text, [...]int{min(rows, maxRows), (bits.Len(uint(count)) + 1) / 2}), detail, around, at.Row
}

type cellClass uint8

const (
	noCell cellClass = iota
	blankCell
	wordCell
	wideCell // or of several code points
	signCell
)

func classOf(c grid.Cell) cellClass {
	switch r, _ := c.Rune(); {
	case c.Width() != 1 || c.IsCluster():
		return wideCell
	case r == ' ':
		return blankCell
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return wordCell
	}
	return signCell
}
