// Dashboard watches a fleet of simulated services, with charts, a table and a split pane.
package main

import (
	"context"
	"log"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type dashboard struct {
	fleet  fleet
	now    time.Time // of the last sample
	paused bool

	table  widget.Table[service]
	split  widget.Split
	report widget.MessageDialog
	help   widget.Help
}

type (
	sample      struct{}
	togglePause struct{}
)

func (d dashboard) Init(ctx tui.Ctx) (dashboard, tui.Cmd) {
	d.fleet, d.now = newFleet(), ctx.Clock().Now()
	d.table = widget.Table[service]{ID: "services", Items: widget.Items(d.fleet.services...), Columns: columns}
	d.table.SetSort(0, false)
	d.split = widget.Split{ID: "split", Ratio: 0.55, Min: 20}
	d.report = widget.MessageDialog{ID: "report"}
	d.help = widget.Help{ID: "help"}
	return d, nil
}

func (d dashboard) Subscriptions() []tui.Sub {
	if d.paused {
		return nil
	}
	return []tui.Sub{tui.Every("sample", time.Second, sample{})}
}

func (d dashboard) Update(ctx tui.Ctx, msg tui.Msg) (dashboard, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &d.table, &d.split, &d.report, &d.help)
	switch msg := msg.(type) {
	case sample:
		d.fleet, d.now = d.fleet.next(), ctx.Clock().Now()
		d.table.Items = widget.Items(d.fleet.services...)
	case widget.Activated:
		s := d.table.Items.At(msg.Index)
		d.report.Title, d.report.Text = s.name, s.report()
		d.report.Open()
	case togglePause:
		d.paused = !d.paused
	}
	return d, cmd
}

func main() {
	if _, err := runtime.Run(context.Background(), dashboard{}); err != nil {
		log.Fatal(err)
	}
}
