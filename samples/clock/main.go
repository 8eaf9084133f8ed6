// Clock shows the time: a subscription, and a clock that a test can move.
package main

import (
	"context"
	"log"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

type clock struct {
	now    time.Time
	paused bool
}

type (
	tick  struct{}
	pause struct{}
)

func (c clock) Init(ctx tui.Ctx) (clock, tui.Cmd) {
	c.now = ctx.Clock().Now()
	return c, nil
}

func (c clock) Subscriptions() []tui.Sub {
	if c.paused {
		return nil
	}
	return []tui.Sub{tui.Every("tick", time.Second, tick{})}
}

func (c clock) Update(ctx tui.Ctx, msg tui.Msg) (clock, tui.Cmd) {
	switch msg.(type) {
	case tick:
		c.now = ctx.Clock().Now()
	case pause:
		c.now, c.paused = ctx.Clock().Now(), !c.paused
	}
	return c, nil
}

func (c clock) View() tui.Node {
	return tui.AutoThemed(tui.PaperTheme(), tui.EmberTheme(), tui.FromTheme(c.page))
}

func (c clock) page(theme *tui.Theme) tui.Node {
	face := tui.Box(tui.Column(
		tui.Text(c.now.Format(time.TimeOnly)).Style(theme.Accent).Bold(),
		tui.Text(c.now.Format("Monday 2 January 2006")),
	).Align(tui.AlignCenter)).Padding(1, 3)
	if c.paused {
		face = face.Title("Paused")
	}
	return tui.Bind(
		tui.Center(tui.Column(face, tui.Text("space pause · q quit").Style(theme.Muted).Align(tui.AlignCenter))),
		tui.On(pause{}, "space"), tui.On(tui.Quit(), "q"))
}

func main() {
	if _, err := runtime.Run(context.Background(), clock{}); err != nil {
		log.Fatal(err)
	}
}
