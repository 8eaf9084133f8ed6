// Sinewave is an animation, drawn cell by cell on a canvas.
package main

import (
	"context"
	"log"
	"math"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const (
	framePeriod = 25 * time.Millisecond
	wavelength  = 40 // columns; the wave moves one a frame
)

type wave struct {
	shift  int
	paused bool
}

type (
	step  struct{}
	pause struct{}
)

func (w wave) Init(tui.Ctx) (wave, tui.Cmd) { return w, nil }

func (w wave) Subscriptions() []tui.Sub {
	if w.paused {
		return nil
	}
	return []tui.Sub{tui.Every("frame", framePeriod, step{})}
}

func (w wave) Update(_ tui.Ctx, msg tui.Msg) (wave, tui.Cmd) {
	switch msg.(type) {
	case step:
		w.shift = (w.shift + 1) % wavelength
	case pause:
		w.paused = !w.paused
	}
	return w, nil
}

func (w wave) View() tui.Node {
	return tui.Bind(
		tui.Column(tui.Box(tui.Draw(w.draw)).Title("Sine wave"), tui.Text("space pause · q quit").Dim()),
		tui.On(pause{}, "space"), tui.On(tui.Quit(), "q"))
}

var eighths = []rune(" ▁▂▃▄▅▆▇█")

func (w wave) draw(c tui.Canvas) {
	for col := range c.Width() {
		angle := 2 * math.Pi * float64((col+w.shift)%wavelength) / wavelength
		// Whole numbers from here on give the same frame on every CPU.
		permille := 500 + int(math.Round(450*math.Sin(angle)))
		level := permille * c.Height() * 8 / 1000
		for up := range c.Height() {
			color := cell.RGB(uint8(60+160*up/c.Height()), 130, 255)
			c.Set(col, c.Height()-1-up, eighths[min(max(level-8*up, 0), 8)], tui.Style{Fg: color})
		}
	}
}

func main() {
	if _, err := runtime.Run(context.Background(), wave{}); err != nil {
		log.Fatal(err)
	}
}
