package testkit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// Weather fetches the temperature when r is pressed.
type Weather struct{ status string }

type degrees int

func (w Weather) Init(tui.Ctx) (Weather, tui.Cmd) { return Weather{"press r"}, nil }
func (w Weather) View() tui.Node                  { return tui.Text(w.status) }

func (w Weather) Update(_ tui.Ctx, msg tui.Msg) (Weather, tui.Cmd) {
	switch msg := msg.(type) {
	case degrees:
		w.status = fmt.Sprintf("%d °C", msg)
	case tui.Error:
		w.status = msg.Error()
	case tui.Key:
		if msg == 'r' {
			return w, tui.Task("fetch", func(context.Context) (degrees, error) { return 0, nil })
		}
	}
	return w, nil
}

func ExampleReplay() {
	driver, err := testkit.Replay(Weather{}, "testdata/weather.trace", testkit.Script{
		Outcomes: map[string][]tui.Msg{"fetch": {degrees(21)}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(driver.Frame().Text())
	// Output: 21 °C
}
