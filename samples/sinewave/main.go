// Sinewave is an animation, drawn cell by cell on a canvas.
package main

import (
	"cmp"
	"context"
	"log"
	"math"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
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
	page := tui.Column(tui.Box(tui.Draw(w.draw)).Title("Sine wave"), tui.Text("space pause · q quit").Dim())
	return tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), tui.Bind(page, tui.On(pause{}, "space"), tui.On(tui.Quit(), "q")))
}

var eighths = []rune(" ▁▂▃▄▅▆▇█")

func (w wave) draw(c tui.Canvas) {
	// On a terminal with few colours, a theme may have none to give.
	trough, crest := cmp.Or(c.Theme().Accent.Fg, tui.Blue), cmp.Or(c.Theme().Series[3].Fg, tui.Magenta)
	for col := range c.Width() {
		angle := 2 * math.Pi * float64((col+w.shift)%wavelength) / wavelength
		// Whole numbers from here on give the same frame on every CPU.
		permille := 500 + int(math.Round(450*math.Sin(angle)))
		level := permille * c.Height() * 8 / 1000
		for up := range c.Height() {
			color := trough.Blend(crest, float64(up)/float64(c.Height()))
			c.Set(col, c.Height()-1-up, eighths[min(max(level-8*up, 0), 8)], tui.Style{Fg: color})
		}
	}
}

func main() {
	if _, err := runtime.Run(context.Background(), wave{}); err != nil {
		log.Fatal(err)
	}
}
