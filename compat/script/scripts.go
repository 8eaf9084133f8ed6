package script

import (
	"fmt"
	"time"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

// A Case is a script, and text that shows at its end.
type Case struct {
	Script
	Ending string
}

// Stale are the cases in which the oldest releases' renderers leave stale cells on the screen.
var Stale = map[string]bool{"odd": true, "clear": true}

// Bubbles has a case for the app on each component, in either version.
var Bubbles = map[string]Case{
	"textinput":  {Script{keysim.Type("añ 界"), keysim.Alt('b'), keysim.Paste("x\ny"), time.Second, keysim.Ctrl('a'), keysim.Delete}, "> ñ x y界"},
	"textarea":   {Script{keysim.Type("a\nb"), keysim.Up, keysim.Paste("a line that is too long for the room that it has"), keysim.Backspace}, "2 b"},
	"list":       {Script{tui.Resize{Width: 60, Height: 14}, keysim.Down, keysim.Right, keysim.Type("/7\n")}, "“7”"},
	"table":      {Script{keysim.Down, keysim.PageDown, keysim.End}, "row 29"},
	"viewport":   {Script{keysim.PageDown, mousesim.Scroll(2, 2, mousesim.Down, 2), keysim.Up}, "row 15"},
	"spinner":    {Script{time.Second, 250 * time.Millisecond}, "waiting"},
	"progress":   {Script{5 * time.Second}, "60%"},
	"paginator":  {Script{keysim.Right, keysim.Right, keysim.Left}, "2/5"},
	"help":       {Script{keysim.Char('?')}, "esc"},
	"timer":      {Script{2 * time.Second}, "58s"},
	"stopwatch":  {Script{3 * time.Second}, "3s"},
	"filepicker": {Script{keysim.Enter, keysim.Down}, "second.txt"},
	"huh":        {Script{keysim.Enter, keysim.Type("Al\n"), keysim.Down, keysim.Enter, keysim.Left}, "Sure?"},
	"printer":    {Script{keysim.Char('a'), keysim.Char('b'), keysim.Enter, keysim.Char('c'), keysim.Enter, keysim.Char('d')}, "printed d"},
	"clear":      {Script{keysim.Char('a'), keysim.Enter, keysim.Char('x'), keysim.Char('b')}, "printed b"},
	"odd":        {Script{keysim.Enter, tui.Resize{Width: 21, Height: 5}, keysim.Enter}, "row "},
}

// Odd is a view that no careful app would have.
const Odd = "a\tb\n\x1b[1;31mstyle \x1b]8;;https://example.com\alink\x1b]8;;\a\x1b[m é 👩‍🚀 end\n" +
	"界界界界界界界界界界界界界界界界界界界界界界界界界界界界\n\x1b[44mwider than the screen, wider than the screen, and wider\x1b[m\n"

// Rows returns "row 0" and so on.
func Rows(n int) []string {
	var rows []string
	for i := range n {
		rows = append(rows, fmt.Sprint("row ", i))
	}
	return rows
}

// An Item is one of a Bubbles list.
type Item string

// Title is the item's first row.
func (i Item) Title() string { return string(i) }

// Description is its second row.
func (i Item) Description() string { return "about " + string(i) }

// FilterValue is what a filter searches.
func (i Item) FilterValue() string { return string(i) }

// Pause is a command that takes a second, and gives no message.
func Pause[Msg any]() (none Msg) {
	time.Sleep(time.Second)
	return none
}
