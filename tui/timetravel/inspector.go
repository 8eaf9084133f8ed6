package timetravel

import (
	"slices"
	"time"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// Messages of this package's own, which also stand in the history.
type (
	started struct{}
	rewind  struct{ model any }
)

// An entry is a message, and what came of it.
type entry struct {
	at     time.Duration
	msg    tui.Msg
	cmd    tui.Cmd
	watch  secret.Watch  // what to leave out of its labels
	frame  grid.Snapshot // the first that was drawn afterwards
	model  any           // a clone, or nil
	labels *labels       // made when they are first shown
}

type inspector struct {
	config
	start time.Time
	model any // a clone of the current one, or nil

	history []entry // oldest first
	recent  int     // how many of the last entries the next frame belongs to
	drawn   bool    // they have a frame already, which only the settling of the layout changes
	frame   grid.Snapshot
	watch   secret.Watch

	open *browser // nil while closed
}

func (in *inspector) Intercept(msg tui.Msg) tui.Msg {
	switch m := msg.(type) {
	case tui.Key:
		if in.open != nil {
			return in.press(m)
		}
		if m == in.key {
			in.open = &browser{entries: slices.Clone(in.history), at: len(in.history) - 1}
			return nil
		}
	case tui.Paste, tui.Mouse:
		if in.open != nil {
			return nil
		}
	}
	return msg
}

var keyCtrlC = tui.Key('c').With(tui.Ctrl)

// press handles a key while the inspector is open, and returns what is left for the app.
func (in *inspector) press(key tui.Key) tui.Msg {
	b := in.open
	switch key {
	case in.key, tui.KeyEscape, 'q':
		in.open = nil
	case keyCtrlC:
		in.open = nil
		return key
	case tui.KeyEnter:
		if model := b.entries[b.at].model; model != nil {
			in.open, in.history, in.recent = nil, slices.Clone(b.entries[:b.at+1]), 0
			return rewind{model}
		}
	default:
		b.press(key)
	}
	return nil
}

func (in *inspector) Handled(ctx tui.Ctx, msg tui.Msg, cmd tui.Cmd) {
	in.watch.See(ctx.Layout())
	switch msg.(type) {
	case tui.Layout, tui.Focus:
		in.settle()
		return
	}
	if in.drawn {
		in.recent, in.drawn = 0, false
	}
	e := entry{at: ctx.Clock().Now().Sub(in.start), msg: msg, cmd: cmd, watch: in.watch, frame: in.frame, model: in.model}
	switch msg.(type) {
	case started:
	case rewind:
		e.msg, e.cmd = rewind{}, nil
	default:
		if in.ignore != nil && in.ignore(unscoped(msg)) {
			return
		}
	}
	if len(in.history) == in.limit {
		in.history[0] = entry{}
		in.history = in.history[1:]
	}
	in.history, in.recent = append(in.history, e), min(in.recent+1, in.limit)
}

// settle counts a Layout or Focus message as part of the entry that led to it.
func (in *inspector) settle() {
	if in.recent > 0 {
		in.history[len(in.history)-1].model = in.model
	}
	for i := len(in.history) - in.recent; i < len(in.history); i++ {
		in.history[i].watch = in.history[i].watch.Then(in.watch)
	}
}

func unscoped(msg tui.Msg) tui.Msg {
	if scoped, ok := msg.(tui.Scoped); ok {
		return scoped.Msg
	}
	return msg
}

func (in *inspector) Drawn(screen *grid.Screen) tui.Node {
	in.frame, in.drawn = screen.Snapshot(in.frame), true
	for i := range in.recent {
		in.history[len(in.history)-1-i].frame = in.frame
	}
	if in.open == nil {
		return nil
	}
	return in.open
}
