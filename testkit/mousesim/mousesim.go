// Package mousesim makes the messages that a mouse causes, for a test driver or a program
// under a PTY. Positions count from 0, column then row. The button is the left one unless
// an [Option] names another.
package mousesim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/flipbook/flipbook/tui"
)

// An Option is a button to use or a modifier to hold, as in Click(3, 4, RightButton, Ctrl).
type Option uint16

const modShift = 8

// The buttons and modifiers.
const (
	LeftButton    = Option(tui.LeftButton)
	MiddleButton  = Option(tui.MiddleButton)
	RightButton   = Option(tui.RightButton)
	BackButton    = Option(tui.BackButton)
	ForwardButton = Option(tui.ForwardButton)

	Shift = Option(tui.Shift) << modShift
	Alt   = Option(tui.Alt) << modShift
	Ctrl  = Option(tui.Ctrl) << modShift
)

// A Direction is a way to turn the wheel.
type Direction tui.MouseButton

// The directions.
const (
	Up    = Direction(tui.WheelUp)
	Down  = Direction(tui.WheelDown)
	Left  = Direction(tui.WheelLeft)
	Right = Direction(tui.WheelRight)
)

func event(action tui.MouseAction, col, row int, options []Option) tui.Mouse {
	m := tui.Mouse{Action: action, Button: tui.LeftButton, Col: col, Row: row}
	for _, opt := range options {
		m.Button = cmp.Or(tui.MouseButton(opt), m.Button)
		m.Mod |= tui.Mod(opt >> modShift)
	}
	return m
}

// Click returns the press of a click, which is what widgets act on. [ClickPair] adds the release.
func Click(col, row int, options ...Option) tui.Mouse { return Press(col, row, options...) }

// ClickPair returns a press and its release.
func ClickPair(col, row int, options ...Option) []tui.Msg {
	return []tui.Msg{Press(col, row, options...), Release(col, row, options...)}
}

// Press returns a button going down.
func Press(col, row int, options ...Option) tui.Mouse {
	return event(tui.MousePress, col, row, options)
}

// Release returns a button coming up.
func Release(col, row int, options ...Option) tui.Mouse {
	return event(tui.MouseRelease, col, row, options)
}

// Drag returns the pointer reaching a cell with a button held.
func Drag(col, row int, options ...Option) tui.Mouse { return event(tui.MouseDrag, col, row, options) }

// Move returns the pointer reaching a cell with no button held.
func Move(col, row int, options ...Option) tui.Mouse {
	m := event(tui.MouseMove, col, row, options)
	m.Button = tui.NoButton
	return m
}

// ScrollOnce returns one tick of the wheel.
func ScrollOnce(col, row int, dir Direction, options ...Option) tui.Mouse {
	m := event(tui.MouseScroll, col, row, options)
	m.Button = tui.MouseButton(dir)
	return m
}

// Scroll returns several ticks of the wheel. It panics if ticks is negative.
func Scroll(col, row int, dir Direction, ticks int, options ...Option) []tui.Msg {
	if ticks < 0 {
		panic(fmt.Sprintf("mousesim: cannot scroll %d ticks: use the opposite direction", ticks))
	}
	return slices.Repeat([]tui.Msg{ScrollOnce(col, row, dir, options...)}, ticks)
}

// DragGesture returns a whole drag: the press, a Drag for each cell on the straight way to
// the destination, and the release there.
func DragGesture(fromCol, fromRow, toCol, toRow int, options ...Option) []tui.Msg {
	cols, rows := toCol-fromCol, toRow-fromRow
	steps := max(cols, -cols, rows, -rows)
	msgs := []tui.Msg{Press(fromCol, fromRow, options...)}
	for i := 1; i <= steps; i++ {
		along := func(distance int) int { return int(math.Round(float64(distance*i) / float64(steps))) }
		msgs = append(msgs, Drag(fromCol+along(cols), fromRow+along(rows), options...))
	}
	return append(msgs, Release(toCol, toRow, options...))
}
