package testkit_test

import (
	"fmt"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type Clock struct{ Now time.Time }
type tick struct{}

func (c Clock) Init(ctx tui.Ctx) (Clock, tui.Cmd) { c.Now = ctx.Clock().Now(); return c, nil }
func (c Clock) Subscriptions() []tui.Sub          { return []tui.Sub{tui.Every("tick", time.Second, tick{})} }
func (c Clock) View() tui.Node                    { return tui.Text(c.Now.Format(time.TimeOnly)) }
func (c Clock) Update(ctx tui.Ctx, msg tui.Msg) (Clock, tui.Cmd) {
	switch msg := msg.(type) {
	case tick:
		c.Now = ctx.Clock().Now()
	case tui.Key:
		if msg.String() == "q" {
			return c, tui.Quit()
		}
	}
	return c, nil
}

func ExampleNew() {
	driver := testkit.New(Clock{}, 80, 24)
	driver.AdvanceTime(90 * time.Second)
	driver.Send(keysim.Char('q'))
	fmt.Println(driver.Frame().Text(), driver.Exited())
	// Output: 00:01:30 true
}

func ExampleNewWidget() {
	driver := testkit.NewWidget(widget.TextField{ID: "name"}, 20, 1)
	driver.Send(keysim.Type("hi\n"))
	fmt.Printf("%s %T", driver.Model().Widget.Value(), driver.Model().Events[2])
	// Output: hi widget.Submitted
}

func ExampleNewRuntimeCtx() {
	ctx := testkit.NewRuntimeCtx(80, 24)
	child, _ := tui.Start(ctx, "clock", Clock{})
	tui.Route(ctx, nil, &child)
	for _, sub := range ctx.Subs() {
		fmt.Println(sub.Scope, sub.Key, sub.Period)
	}
	// Output: clock tick 1s
}
