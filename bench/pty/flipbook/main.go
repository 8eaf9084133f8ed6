// Command flipbook shows the last key that was pressed.
package main

import (
	"context"
	"log"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

type app struct{ key string }

func (a app) Init(tui.Ctx) (app, tui.Cmd) { return a, nil }
func (a app) View() tui.Node              { return tui.Text("key: " + a.key) }

func (a app) Update(_ tui.Ctx, msg tui.Msg) (app, tui.Cmd) {
	if key, ok := msg.(tui.Key); ok {
		a.key = key.String()
	}
	return a, nil
}

func main() {
	if _, err := runtime.Run(context.Background(), app{"_"}); err != nil {
		log.Fatal(err)
	}
}
