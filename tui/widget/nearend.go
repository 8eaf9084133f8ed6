package widget

import "github.com/flipbook/flipbook/tui"

// NearEnd is the message for the window of a [Feed] coming within a few items of an end of its
// source, which is the time to load more. It is sent once for each approach, and again if the
// source has grown and that end is still near. An empty source sends none.
type NearEnd struct {
	ID  string
	Top bool // the end is that of the first item, and not the last
}

// nearItems is the most items that lie between the window and an end that is near.
const nearItems = 8

// An endWatch remembers which ends the app has been told of.
type endWatch struct {
	top, bottom bool
	count       int
}

// see returns the messages for a window that shows from the first to the last of count items.
func (w *endWatch) see(id string, first, last, count int) (cmd tui.Cmd) {
	told := *w
	if count > told.count {
		told = endWatch{}
	}
	*w = endWatch{count > 0 && first <= nearItems, count > 0 && count-1-last <= nearItems, count}
	if w.top && !told.top {
		cmd = tui.Send(NearEnd{id, true})
	}
	if w.bottom && !told.bottom {
		cmd = tui.Batch(cmd, tui.Send(NearEnd{id, false}))
	}
	return cmd
}
