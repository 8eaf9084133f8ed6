package frame

import (
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// BenchmarkFinishedFrameToBytes counts the renderer's allocations. No public call does that step
// alone, so it reaches inside.
func BenchmarkFinishedFrameToBytes(b *testing.B) {
	b.Run("dashboard", func(b *testing.B) { paint(b, dashboard(widgetTable)) })
	b.Run("log", func(b *testing.B) { paint(b, log()) })
	b.Run("rgb", func(b *testing.B) { paint(b, plasma()) })
}

func paint(b *testing.B, s scene) {
	driver, screens := testkit.New(player{scene: &s}, width, height), make([]*grid.Screen, s.frames)
	renderer, terminal := render.New(render.Terminal{Colors: tui.TrueColor}, width, height), vt.New(width, height)
	var bytes []byte
	for i := range screens {
		screens[i] = grid.Snapshot(driver.Frame()).Screen()
		bytes = renderer.Frame(bytes[:0], screens[i], tui.Modes{})
		_, _ = terminal.Write(bytes)
		driver.Send(keysim.Char('n'))
	}
	check(b, s, s.frames-1, terminal)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		bytes = renderer.Frame(bytes[:0], screens[i%s.frames], tui.Modes{})
	}
}
