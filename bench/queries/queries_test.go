// Package queries times the questions that tests ask about images. There is no peer.
package queries

import (
	"image"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

const count = 10

// screen is 200×60 with ten images side by side, each 20×59 cells.
func screen() tui.Frame {
	nodes := make([]tui.Node, count)
	for i := range nodes {
		nodes[i] = tui.Fill(tui.Image(image.NewGray(image.Rect(0, 0, 800, 480))).Fill())
	}
	return testkit.Render(tui.Row(nodes...), 200, 60)
}

func measure(b *testing.B, correct func(sixel.Capture) bool) {
	images := sixel.CaptureFrame(screen())
	b.Run("flipbook", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if !correct(images) {
				b.Fatal("the answer is wrong")
			}
		}
	})
}

var whole = tui.Rect{Width: 200, Height: 60}

func BenchmarkImageCount(b *testing.B) {
	measure(b, func(c sixel.Capture) bool { return c.Count() == count })
}

func BenchmarkImageAt(b *testing.B) {
	measure(b, func(c sixel.Capture) bool { _, ok := c.At(180, 0); return ok })
}

func BenchmarkImageAssertWithin(b *testing.B) {
	measure(b, func(c sixel.Capture) bool { return c.AssertWithin(whole) == nil })
}

func BenchmarkImagesWithin(b *testing.B) {
	measure(b, func(c sixel.Capture) bool { return len(c.Within(whole)) == count })
}

func BenchmarkImagesOverlapping(b *testing.B) {
	measure(b, func(c sixel.Capture) bool { return len(c.Overlapping(whole)) == count })
}

// The bytes allocated are an upper bound on what a Capture holds beyond its pixels.
func BenchmarkImageCapture(b *testing.B) {
	frame := screen()
	measure(b, func(sixel.Capture) bool { return sixel.CaptureFrame(frame).Count() == count })
}
