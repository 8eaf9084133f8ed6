// Package timetravel gives any app an inspector that steps through its recent messages, commands
// and frames. It links nothing from testkit, so it can stay in a released binary.
//
// While the inspector is closed the app behaves as it does unwrapped, except that it never sees the
// key that opens it. While it is open the app goes on in the background, without input.
//
// In the inspector:
//   - The arrows or h, j, k and l step by one message, Page Up and Page Down by ten, and Home and End
//     to the ends.
//   - Tab moves the panel to the top, folds it to a row, and brings it back.
//   - Esc, q and the inspector's own key resume. So does Ctrl+C, which then goes to the app.
//   - Enter rewinds a [Cloner].
//
// A message's frame is the first that was drawn after it, so the messages of one chain share theirs.
// Frames share their unchanged rows, and cost at most 16 bytes a cell. Layout and Focus are not listed.
// What is typed into a masked field is hidden, and once one has been drawn the app's own messages show
// only their types.
package timetravel

import (
	"fmt"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// An Option changes the inspector.
type Option func(*config)

type config struct {
	key    tui.Key
	limit  int
	ignore func(tui.Msg) bool
}

// Key sets the key that opens and closes the inspector. The default is F12.
func Key(key tui.Key) Option { return func(c *config) { c.key = key } }

// History sets how many messages are kept, each with its frame. The default is 200. It panics
// unless n is positive.
func History(n int) Option {
	if n < 1 {
		panic(fmt.Sprintf("timetravel: the history must hold at least one message, not %d", n))
	}
	return func(c *config) { c.limit = n }
}

// Ignore keeps messages out of the history, such as ticks that would soon fill it.
func Ignore(ignored func(tui.Msg) bool) Option { return func(c *config) { c.ignore = ignored } }

// A Cloner is a model that the inspector can rewind. Clone returns a copy that shares nothing that
// either will change. It is called after each message.
//
// Rewinding puts a copy in place of the model, drops the later history, cancels all pending work,
// restarts the subscriptions and sends a Resize. Effects are neither undone nor repeated, so a model
// that was waiting for a task waits until the app starts another.
type Cloner[M any] interface{ Clone() M }

// A Model is an app with an inspector. It must be the root app: as a child it is only the app.
type Model[M tui.App[M]] struct {
	app       M
	config    config
	inspector *inspector
	inspected
}

// inspected is how the engine finds the inspector. The alias keeps it out of the exported fields.
type inspected = engine.Inspected

// Wrap returns app with an inspector. It panics if app is used by value and its Subscriptions or Clone
// method has a pointer receiver.
func Wrap[M tui.App[M]](app M, options ...Option) Model[M] {
	stage.MustReach[tui.Subscriber](app, "Subscriptions")
	stage.MustReach[Cloner[M]](app, "Clone")
	m := Model[M]{app: app, config: config{key: tui.KeyF12, limit: 200}}
	for _, option := range options {
		option(&m.config)
	}
	return m
}

// App returns the wrapped app's current model.
func (m Model[M]) App() M { return m.app }

// Init implements tui.App.
func (m Model[M]) Init(ctx tui.Ctx) (Model[M], tui.Cmd) {
	var cmd tui.Cmd
	m.app, cmd = m.app.Init(ctx)
	m.inspector = &inspector{config: m.config, start: ctx.Clock().Now(), model: m.save()}
	m.inspected = engine.InspectedBy(m.inspector)
	m.inspector.Handled(ctx, started{}, cmd)
	return m, cmd
}

// Update implements tui.App.
func (m Model[M]) Update(ctx tui.Ctx, msg tui.Msg) (Model[M], tui.Cmd) {
	var restart, cmd tui.Cmd
	if to, ok := msg.(rewind); ok {
		// The work that is under way was started by later models, so it is cancelled.
		m.app, restart = to.model.(Cloner[M]).Clone(), tui.ScopeCmd{Restart: true}
		width, height := ctx.Size()
		msg = tui.Resize{Width: width, Height: height}
	}
	m.app, cmd = m.app.Update(ctx, msg)
	m.inspector.model = m.save()
	return m, tui.Batch(restart, cmd)
}

// save returns a clone of the model, or nil if it has no Clone.
func (m Model[M]) save() any {
	if cloner, ok := any(m.app).(Cloner[M]); ok {
		return cloner.Clone()
	}
	return nil
}

// View implements tui.App.
func (m Model[M]) View() tui.Node { return m.app.View() }

// Subscriptions implements tui.Subscriber.
func (m Model[M]) Subscriptions() []tui.Sub {
	if subscriber, ok := any(m.app).(tui.Subscriber); ok {
		return subscriber.Subscriptions()
	}
	return nil
}
