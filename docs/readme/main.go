// Readme is the app on the project's front page.
package main

import (
	"context"
	"log"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

type counter struct{ n int }
type add int

func (c counter) Init(tui.Ctx) (counter, tui.Cmd) { return c, tui.After("bonus", time.Minute, add(10)) }

func (c counter) Update(_ tui.Ctx, msg tui.Msg) (counter, tui.Cmd) {
	if by, ok := msg.(add); ok {
		c.n += int(by)
	}
	return c, nil
}

func (c counter) View() tui.Node {
	return tui.Bind(tui.Zone("count", tui.Textf("count: %d", c.n)).OnClick(add(1)), tui.On(add(1), "up"))
}

func main() {
	if _, err := runtime.Run(context.Background(), counter{}); err != nil {
		log.Fatal(err)
	}
}
