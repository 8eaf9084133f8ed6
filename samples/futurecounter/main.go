// Futurecounter counts in the background: a task, with a busy state while it runs.
package main

import (
	"context"
	"log"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

type counter struct {
	next    func(context.Context, int) (int, error) // the slow service
	count   int
	busy    bool
	problem string
}

type (
	increment struct{}
	cancel    struct{}
	queued    struct{}
	counted   int
)

func (c counter) Init(tui.Ctx) (counter, tui.Cmd) { return c, nil }

func (c counter) Update(_ tui.Ctx, msg tui.Msg) (counter, tui.Cmd) {
	switch msg := msg.(type) {
	case increment:
		return c, tui.Task("increment", func(ctx context.Context) (counted, error) {
			n, err := c.next(ctx, c.count)
			return counted(n), err
		}).OnQueue(queued{})
	case queued:
		c.busy, c.problem = true, ""
	case counted:
		c.busy, c.count = false, int(msg)
	case cancel:
		c.busy = false
		return c, tui.Cancel("increment")
	case tui.Error:
		c.busy, c.problem = false, msg.Error()
	}
	return c, nil
}

func (c counter) View() tui.Node {
	return tui.AutoThemed(tui.MistTheme(), tui.OceanTheme(), tui.FromTheme(c.page))
}

func (c counter) page(theme *tui.Theme) tui.Node {
	status, key := tui.Text("enter count · q quit").Style(theme.Muted), tui.On(increment{}, "enter")
	if c.busy {
		status, key = tui.Text("counting… esc cancels").Style(theme.Warning), tui.On(cancel{}, "esc")
	}
	return tui.Bind(tui.Column(
		tui.Box(tui.Textf("count: %d", c.count).Style(theme.Accent).Bold()).Title("Future counter").Padding(1, 2),
		status,
		tui.Text(c.problem).Style(theme.Error),
	), key, tui.On(tui.Quit(), "q"))
}

func slowly(ctx context.Context, n int) (int, error) {
	select {
	case <-time.After(time.Second):
		return n + 1, nil
	case <-ctx.Done():
		return n, ctx.Err()
	}
}

func main() {
	if _, err := runtime.Run(context.Background(), counter{next: slowly}); err != nil {
		log.Fatal(err)
	}
}
