// Command pane runs its arguments in a pane that fills the screen.
package main

import (
	"context"
	"log"
	"os"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/terminal"
)

type app struct{ pane terminal.Pane }

func (a app) Init(tui.Ctx) (app, tui.Cmd) { return a, nil }
func (a app) View() tui.Node              { return a.pane }

func (a app) Update(ctx tui.Ctx, msg tui.Msg) (app, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &a.pane)
	return a, cmd
}

func main() {
	if _, err := runtime.Run(context.Background(), app{terminal.Pane{ID: "pane", Command: os.Args[1:]}}); err != nil {
		log.Fatal(err)
	}
}
