package widget

import (
	"fmt"
	"time"

	"github.com/flipbook/flipbook/tui"
)

// NearEnd is the message for the window of a [Feed], or of a Paged [List], [Table] or [Tree], coming
// within a few items of an end, which is the time to load more. It is sent once for each approach,
// and again if the source has changed its length and that end is still near. An empty source sends none.
//
// Near is at most eight items beyond the window, so a filter with few matches keeps asking. Update may
// add rows that are at hand at once. After eight such rounds in one frame the rest come by the app's
// clock, which a test must advance.
type NearEnd struct {
	ID  string
	Top bool // the end is that of the first item, and not the last
}

// nearItems is the most items that lie between the window and an end that is near.
const nearItems = 8

// nearEnds says which ends are near, in a source of some length.
type nearEnds struct {
	top, bottom bool
	length      int
}

// endsNear is for a window from one up to another of the rows that pass the filter.
func endsNear(from, to, rows, length int) nearEnds {
	return nearEnds{length > 0 && from <= nearItems, length > 0 && rows-to <= nearItems, length}
}

func (w rowWindow) ends(length int) nearEnds {
	if w.visible.Empty() {
		return nearEnds{}
	}
	from, to := w.span()
	return endsNear(from, to, w.scroll.total, length)
}

// An endWatch remembers which ends the app has been told of.
type endWatch struct {
	told   nearEnds
	rounds int // of Layout in a row that have brought a message
}

// maxEndRounds is how often an app that loads more inside Update is asked again before one frame.
// It then waits for the clock, since the engine allows a view only so many rounds to settle.
const maxEndRounds = 8

// draw adds a zone while there is news, since scrolling or new items may otherwise leave all zones
// as they were and bring no Layout.
func (w endWatch) draw(c tui.Canvas, id string, now nearEnds) {
	if now != w.told {
		c.Sub(tui.Rect{}).Zone(fmt.Sprintf("%s.ends.%t.%t.%d", id, now.top, now.bottom, now.length))
	}
}

// see returns the messages for a Layout.
func (w *endWatch) see(id string, now nearEnds) (cmd tui.Cmd) {
	told := w.told
	if now.length != told.length {
		told = nearEnds{}
	}
	tell := func(top bool) tui.Cmd {
		if w.rounds < maxEndRounds {
			return tui.Send(NearEnd{id, top})
		}
		return tui.After(fmt.Sprintf("%s.end.%t", id, top), time.Microsecond, NearEnd{id, top})
	}
	if now.top && !told.top {
		cmd = tell(true)
	}
	if now.bottom && !told.bottom {
		cmd = tui.Batch(cmd, tell(false))
	}
	w.told, w.rounds = now, w.rounds+1
	if cmd == nil {
		w.rounds = 0
	}
	return cmd
}
