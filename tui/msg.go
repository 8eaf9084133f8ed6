package tui

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"

	"github.com/flipbook/flipbook/tui/cell"
)

// A Msg is anything that Update can receive. A [Cmd] that is given where a Msg is taken is run in its
// place, as in After("idle", time.Minute, Quit()). A [Sub], a slice of commands, a function that
// returns a Cmd, such as Quit without its call, a command of Bubble Tea's, and a callback given to
// [On] or its like are refused with a panic. To send such a function, give its type a name.
type Msg = any

// checkMsg returns msg, unless it is something that no Update could be meant to receive.
func checkMsg(taker string, msg Msg) Msg {
	switch msg.(type) {
	case Sub, []Sub:
		panic(fmt.Sprintf("tui: %s was given a %T, which works only as a result of Subscriptions", taker, msg))
	case []Cmd:
		panic(fmt.Sprintf("tui: %s was given a []tui.Cmd; join the commands with Batch or Sequence", taker))
	}
	if t := reflect.TypeOf(msg); t != nil && t.Kind() == reflect.Func {
		if problem := problemOf(taker, t); problem != "" {
			name := path.Base(runtime.FuncForPC(reflect.ValueOf(msg).Pointer()).Name())
			panic(fmt.Sprintf("tui: %s was given the function %s, %s", taker, strings.TrimSuffix(name, "-fm"), problem))
		}
	}
	return msg
}

// problemOf says why a function of some type is no message. One whose type has a name may well be one.
func problemOf(taker string, function reflect.Type) string {
	gives := func(is func(reflect.Type) bool) bool { return function.NumOut() == 1 && is(function.Out(0)) }
	isCmd := func(t reflect.Type) bool { return t.Implements(reflect.TypeFor[Cmd]()) }
	switch name := function.Name(); {
	case name == "" && gives(isCmd):
		return "not the command that it returns; call it"
	case (name == "" || name == "Cmd") && function.NumIn() == 0 && gives(reflect.TypeFor[Msg]().AssignableTo), // as in Bubble Tea
		function == reflect.TypeFor[func()]() && strings.HasPrefix(taker, "On"): // elsewhere it is sent for Update to call
		return "which nothing would call; give a message, or a tui.Cmd such as a Task"
	}
	return ""
}

// Paste is the message for pasted text. Its line ends are "\n", whatever the terminal sent.
type Paste struct{ Text string }

// Resize is the message for the size of the screen, in cells. One follows Init.
type Resize struct{ Width, Height int }

// WindowFocus is the message for the terminal's window gaining or losing the focus.
type WindowFocus struct{ Focused bool }

// ColorDepth is how many colours a terminal shows.
type ColorDepth uint8

// The colour depths, in rising order.
const (
	NoColor ColorDepth = iota
	Colors16
	Colors256
	TrueColor
)

// Capabilities describes the terminal. It is also the message that arrives when more is
// learned, since the first frame does not wait for a terminal's answers.
type Capabilities struct {
	Colors                ColorDepth
	Background            cell.Color    // cell.Default until the terminal has told
	Sixel                 bool          // the terminal has Sixel, whether or not pictures use it
	Images                ImageProtocol // how pictures are shown
	CellWidth, CellHeight int           // in pixels; 10 by 20 if unknown
	KittyKeyboard         bool          // keys such as ctrl+i and shift+enter can be told apart
}

// MouseMode is which mouse events a terminal reports.
type MouseMode uint8

// The mouse modes.
const (
	MouseOff    MouseMode = iota // the terminal keeps the mouse for selecting text
	MouseClicks                  // presses, releases, drags and the wheel
	MouseMotion                  // also moves with no button held
)

// Modes is the state of the terminal that a view asks for.
type Modes struct {
	Title  string
	Mouse  MouseMode
	Inline bool // draw below the shell's prompt rather than on the alternate screen
}
