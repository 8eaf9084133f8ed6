// Package frame measures the way from a view to bytes, at 200×60.
package frame

import (
	"bytes"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
)

func BenchmarkFrameDashboard(b *testing.B)      { compare(b, dashboard(widgetTable)) }
func BenchmarkFrameDashboardNodes(b *testing.B) { compare(b, dashboard(nodeTable)) }
func BenchmarkFrameDashboardMemo(b *testing.B)  { compare(b, dashboard(memoTable)) }
func BenchmarkFrameLog(b *testing.B)            { compare(b, log()) }
func BenchmarkFrameRGB(b *testing.B)            { compare(b, plasma()) }

func compare(b *testing.B, s scene) {
	b.Run("flipbook", func(b *testing.B) { measure(b, s, flipbook) })
	b.Run("tcell", func(b *testing.B) { measure(b, s, tcellSide) })
	if s.text != nil {
		b.Run("bubbletea", func(b *testing.B) { measure(b, s, bubbleTea) })
	}
}

// A sink counts bytes, synchronization marks aside, and shows them on a terminal if it has one.
type sink struct {
	terminal *vt.Terminal
	bytes    int
}

func (s *sink) Write(p []byte) (int, error) {
	if s.terminal != nil {
		s.bytes += len(p) - 2*len(endOfFrame)*bytes.Count(p, endOfFrame)
		return s.terminal.Write(p)
	}
	return len(p), nil
}

func measure(b *testing.B, s scene, start side) {
	out := &sink{terminal: vt.New(width, height)}
	next := start(b, s, out)
	next()
	out.bytes = 0
	for i := range s.frames {
		next()
		if i < 3 {
			check(b, s, (i+2)%s.frames, out.terminal)
		}
	}
	out.terminal = nil
	b.ReportAllocs()
	for b.Loop() {
		next()
	}
	b.ReportMetric(float64(out.bytes)/float64(s.frames), "bytes")
}

func check(b *testing.B, s scene, frame int, terminal *vt.Terminal) {
	want, got := testkit.Render(s.view(frame), width, height), terminal.Frame()
	for i := range width * height {
		if w, g := want.Cell(i%width, i/width), got.Cell(i%width, i/width); w != g {
			b.Fatalf("frame %d, col %d, row %d is %+v, want %+v", frame, i%width, i/width, g, w)
		}
	}
}
