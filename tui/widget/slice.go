package widget

import (
	"time"

	"github.com/flipbook/flipbook/tui"
)

// sliceRows is the most rows that the user's filter, sort or search reads in one Update. Longer
// work goes on in slices on the clock, and not in a task, since a Source need not be safe for
// concurrent use. A slice is a number of rows rather than a time, so that traces replay.
const sliceRows = 10_000

// sliceDue is the message for the next slice of a widget's work.
type sliceDue struct{ id string }

// nextSlice returns the timer for the next slice after msg, if there is work left. A Resize sets
// it too, since one follows whatever restarts a model without its timers.
func nextSlice(id string, msg tui.Msg, busy bool) tui.Cmd {
	switch msg := msg.(type) {
	case tui.Key, tui.Action, tui.Paste, tui.Mouse, tui.Resize:
	case sliceDue:
		busy = busy && msg.id == id
	default:
		busy = false
	}
	if !busy {
		return nil
	}
	return tui.After(id+".slice", time.Microsecond, sliceDue{id})
}
