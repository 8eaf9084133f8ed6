package mousesim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

func ExampleClick() {
	fmt.Println(mousesim.Click(10, 5))
	fmt.Println(mousesim.Click(10, 5, mousesim.RightButton, mousesim.Ctrl))
	// Output:
	// press left at col 10, row 5
	// ctrl+press right at col 10, row 5
}

func ExampleScroll() {
	fmt.Println(mousesim.Scroll(3, 4, mousesim.Down, 2))
	// Output: [scroll wheel-down at col 3, row 4 scroll wheel-down at col 3, row 4]
}

func ExampleDragGesture() {
	for _, msg := range mousesim.DragGesture(3, 0, 0, 1) {
		fmt.Println(msg)
	}
	// Output:
	// press left at col 3, row 0
	// drag left at col 2, row 0
	// drag left at col 1, row 1
	// drag left at col 0, row 1
	// release left at col 0, row 1
}

func TestEachEqualsWhatTheDecoderYields(t *testing.T) {
	for sent, want := range map[string][]tui.Msg{
		"0;11;6M 0;11;6m":   mousesim.ClickPair(10, 5),
		"0;2;2M 0;2;2m":     mousesim.DragGesture(1, 1, 1, 1),
		"29;1;2M":           {mousesim.Press(0, 1, mousesim.Shift|mousesim.Alt, mousesim.MiddleButton, mousesim.Ctrl)},
		"128;1;1M 129;1;1m": {mousesim.Click(0, 0, mousesim.BackButton), mousesim.Release(0, 0, mousesim.ForwardButton)},
		"34;3;4M 39;3;4M":   {mousesim.Drag(2, 3, mousesim.RightButton), mousesim.Move(2, 3, mousesim.Shift)},
		"80;1;1M 80;1;1M":   mousesim.Scroll(0, 0, mousesim.Up, 2, mousesim.Ctrl),
		"66;1;1M 67;1;1M":   {mousesim.ScrollOnce(0, 0, mousesim.Left), mousesim.ScrollOnce(0, 0, mousesim.Right)},
	} {
		reports := "\x1b[<" + strings.ReplaceAll(sent, " ", "\x1b[<")
		if got := input.Decode([]byte(reports)); !slices.Equal(got, want) {
			t.Errorf("%s decodes as %v, but mousesim gives %v", sent, got, want)
		}
	}
}

func TestNegativeTicksPanic(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "cannot scroll -1 ticks") {
			t.Errorf("got the panic %q", got)
		}
	}()
	mousesim.Scroll(0, 0, mousesim.Up, -1)
}
