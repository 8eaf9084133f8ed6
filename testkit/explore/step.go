package explore

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/flipbook/flipbook/tui"
)

// A Step is one thing that happens to an app. A failure prints its steps as calls of the functions
// that make them, for [Replay].
type Step struct {
	kind kind
	text string // keys, text, a zone, a duration or a key of work
	args [4]int
	msg  tui.Msg // what an index among the args stood for

	focused bool

	secret bool // some of it went to a masked field
	idle   bool // it had no effect that can be seen
	maybe  bool

	maxTicks int // after which a wait that has yet to be taken ends early

	// While steps are shrunk, work is known by the step that began it: its key may hold a count,
	// which changes when an earlier step is left out.
	id     int
	origin origin
}

type origin struct{ step, nth int } // nth counts from 1

type kind uint8

const (
	press kind = iota
	typeText
	paste
	click
	rightClick
	shiftClick
	ctrlClick
	hover
	drag
	scroll
	resize
	wait
	stall
	resolve
	fail
	execute
	send
	typeWord
	pasteWord
	windowFocus
)

// signatures describes the function that makes each kind of step.
var signatures = [...]struct {
	name    string
	hasText bool
	args    int
}{
	press: {"Press", true, 0}, typeText: {"Type", true, 0}, paste: {"Paste", true, 0},
	click: {"Click", true, 2}, rightClick: {"RightClick", true, 2},
	shiftClick: {"ShiftClick", true, 2}, ctrlClick: {"CtrlClick", true, 2}, hover: {"Hover", true, 2},
	drag: {"Drag", true, 4}, scroll: {"Scroll", true, 3}, resize: {"Resize", false, 2},
	wait: {"Wait", true, 0}, stall: {"Stall", true, 0},
	resolve: {"Resolve", true, 2}, fail: {"Fail", true, 1}, execute: {"Execute", true, 1}, send: {"Send", false, 1},
	typeWord: {"TypeWord", false, 1}, pasteWord: {"PasteWord", false, 1}, windowFocus: {"WindowFocus", false, 0},
}

func newStep(k kind, text string, args ...int) Step {
	s := Step{kind: k, text: text}
	copy(s.args[:], args)
	return s
}

func (s Step) endsWork() bool  { return s.kind == resolve || s.kind == fail || s.kind == execute }
func (s Step) usesMouse() bool { return s.kind >= click && s.kind <= scroll }

// Maybe marks a step that [Replay] may leave out, for any reason. It is for a fix that takes away
// the step's zone or task: the step is taken again if the bug comes back.
func Maybe(step Step) Step {
	step.maybe = true
	return step
}

// String returns the call that makes the step, such as Press("tab").
func (s Step) String() string {
	signature := signatures[s.kind]
	var args []string
	if signature.hasText {
		args = append(args, strconv.Quote(s.text))
	}
	for _, n := range s.args[:signature.args] {
		args = append(args, strconv.Itoa(n))
	}
	if s.kind == typeWord {
		args = append(args, strconv.Quote(s.text))
	}
	if s.kind == windowFocus {
		args = append(args, strconv.FormatBool(s.focused))
	}
	return signature.name + "(" + strings.Join(args, ", ") + ")"
}

// Press presses keys, spelt as for tui.On with spaces between them. It panics on a misspelt key.
func Press(keys string) Step {
	parseKeys(keys)
	return newStep(press, keys)
}

func parseKeys(keys string) []tui.Key { return tui.On(nil, keys).Keys()[0] }

// Type types text, a key for each code point.
func Type(text string) Step { return newStep(typeText, text) }

// Paste pastes text.
func Paste(text string) Step { return newStep(paste, text) }

// TypeWord types one of the [Words], counted from 0, and then more. A failure of an app with a masked
// field prints its steps in this way, since any of the words may be a secret.
func TypeWord(word int, more string) Step { return newStep(typeWord, more, word) }

// PasteWord pastes one of the [Words], as [TypeWord] types it.
func PasteWord(word int) Step { return newStep(pasteWord, "", word) }

// Click presses and releases the left button at a position within the visible part of a zone, or
// on the screen if zone is "".
func Click(zone string, col, row int) Step { return newStep(click, zone, col, row) }

// RightClick is [Click] with the right button.
func RightClick(zone string, col, row int) Step { return newStep(rightClick, zone, col, row) }

// ShiftClick is [Click] with Shift held.
func ShiftClick(zone string, col, row int) Step { return newStep(shiftClick, zone, col, row) }

// CtrlClick is [Click] with Ctrl held.
func CtrlClick(zone string, col, row int) Step { return newStep(ctrlClick, zone, col, row) }

// Hover moves the pointer, with no button held, to a position as for [Click].
func Hover(zone string, col, row int) Step { return newStep(hover, zone, col, row) }

// Drag presses at a position as for [Click], and releases that many columns to the right and rows
// down, or at the edge of the screen.
func Drag(zone string, col, row, right, down int) Step {
	return newStep(drag, zone, col, row, right, down)
}

// Scroll turns the wheel down, or up if ticks is negative, at a position as for [Click].
func Scroll(zone string, col, row, ticks int) Step { return newStep(scroll, zone, col, row, ticks) }

// Resize changes the size of the screen.
func Resize(width, height int) Step { return newStep(resize, "", width, height) }

// WindowFocus gives the terminal's window the focus, or takes it away.
func WindowFocus(focused bool) Step { return Step{kind: windowFocus, focused: focused} }

// Wait lets time pass, with every tick. It panics unless duration is as time.ParseDuration reads it,
// and not negative.
func Wait(duration string) Step { return newStep(wait, parseDuration(duration).String()) }

// Stall is [Wait] in one jump, which skips the ticks that are missed.
func Stall(duration string) Step { return newStep(stall, parseDuration(duration).String()) }

func parseDuration(text string) time.Duration {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		panic(fmt.Sprintf("explore: %q is not a duration such as \"1.5s\"", text))
	}
	return d
}

// Resolve gives one of its [Outcomes], counted from 0, to a task or source, or ends a child program
// well. nth chooses among the pending work with that key, from 0 for the oldest. A Bubble Tea app's child
// program has the key "exec".
func Resolve(key string, nth, outcome int) Step { return newStep(resolve, key, nth, outcome) }

// Fail fails a task or child program, chosen as for [Resolve], with [ErrInjected].
func Fail(key string, nth int) Step { return newStep(fail, key, nth) }

// Execute runs a task or child program, chosen as for [Resolve], if [Allow] covers it.
func Execute(key string, nth int) Step { return newStep(execute, key, nth) }

// Send delivers one of the [Messages], counted from 0.
func Send(message int) Step { return newStep(send, "", message) }
