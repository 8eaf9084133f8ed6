package cell_test

import (
	"fmt"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func ExampleFrame() {
	frame := testkit.Render(tui.Row(tui.Text("state: "), tui.Text("ok").Fg(tui.Green)), 12, 1)
	at, _ := frame.Find("ok")
	fmt.Println(frame)
	fmt.Println(at, frame.Cell(at.Col, at.Row).Style)
	// Output:
	// |state: ok   |
	// 2x1 at col 7, row 0 fg=green
}

func ExampleTruncate() {
	fmt.Println(cell.Width("日本語"), cell.Truncate("日本語", 5, "…"))
	// Output: 6 日本…
}
