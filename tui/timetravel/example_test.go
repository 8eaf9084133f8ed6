package timetravel_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/timetravel"
)

// Notes lists the keys that were pressed.
type Notes struct{ keys []string }

func (n Notes) Init(tui.Ctx) (Notes, tui.Cmd) { return n, nil }
func (n Notes) View() tui.Node                { return tui.Text(strings.Join(n.keys, " ")) }

func (n Notes) Update(_ tui.Ctx, msg tui.Msg) (Notes, tui.Cmd) {
	if key, ok := msg.(tui.Key); ok {
		n.keys = append(n.keys, key.String())
	}
	return n, nil
}

func (n Notes) Clone() Notes {
	n.keys = slices.Clone(n.keys)
	return n
}

func ExampleWrap() {
	final, err := runtime.Run(context.Background(), timetravel.Wrap(Notes{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(final.App().keys)
}

func Example() {
	driver := testkit.New(timetravel.Wrap(Notes{}), 66, 11)
	driver.Send(keysim.Type("abc"), keysim.F(12), keysim.Left)
	fmt.Println(driver.Frame().Text())

	driver.Send(keysim.Enter, keysim.Type("z"))
	fmt.Println(driver.Frame().Text())
	// Output:
	// a b
	//
	// ╭─ Time travel 4/5 ──────────────────────────────────────────────╮
	// │      0.000s  Init                                              │
	// │      0.000s  tui.Resize {Width:66 Height:11}                   │
	// │      0.000s  key a                                             │
	// │ ▸    0.000s  key b                                             │
	// │      0.000s  key c                                             │
	// │ command: none                                                  │
	// │ ←→ step · tab move panel · esc resume · enter rewind to here   │
	// ╰────────────────────────────────────────────────────────────────╯
	// a b z
}
