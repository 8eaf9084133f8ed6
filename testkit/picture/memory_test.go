package picture_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit/picture"
	"github.com/flipbook/flipbook/testkit/vt"
)

func TestMemoryFollowsWhatShows(t *testing.T) {
	// Each image declares 30 MB of pixels, and keeps one column of cells.
	for _, transparent := range []int{0, 1} {
		terminal := vt.New(80, 24)
		for col := range 80 {
			fmt.Fprintf(terminal, "\x1b[1;%dH\x1bP0;%dq\"1;1;16384;460#1;2;%d;50;0%s\x1b\\", col+1, transparent, col, strings.Repeat("~-", 75))
		}
		frame := terminal.Frame()
		if got := terminal.Sixels().Count(); got != 80 {
			t.Fatalf("%d images show", got)
		}
		for name, write := range map[string]func() error{
			"golden": func() error { return goldenfile.Compare(append(goldenfile.Encode(frame), '\n'), frame) },
			"PNG":    func() error { return picture.PNG(io.Discard, frame) },
			"HTML":   func() error { return picture.HTML(io.Discard, frame) },
		} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := write()
			runtime.ReadMemStats(&after)
			const limit = 100 << 20 // with room for the pools that the race detector empties
			if used := after.TotalAlloc - before.TotalAlloc; err != nil || used > limit {
				t.Errorf("%s with P2=%d took %d MiB: %v", name, transparent, used>>20, err)
			}
		}
	}
}
