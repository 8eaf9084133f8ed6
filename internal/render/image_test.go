package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// An easel paints a line of text, and below it pictures side by side, on a terminal.
type easel struct {
	*render.Renderer
	terminal *vt.Terminal
	table    *grid.Table
	ready    chan struct{}
}

func newEasel(term render.Terminal) *easel {
	return &easel{render.New(term, 12, 5), vt.New(12, 5), grid.NewTable(), make(chan struct{}, 100)}
}

func (e *easel) inBackground(t *testing.T) *easel {
	e.EncodeInBackground(func() { e.ready <- struct{}{} })
	t.Cleanup(func() { e.StopEncoding() })
	return e
}

func (e *easel) paint(text string, pictures ...*grid.Image) []byte {
	s := &grid.Screen{Width: 12, Height: 5, Rows: grid.NewRows(12, 5)}
	e.table.Print(s.Rows[0], 0, 12, 0, 0, text, grid.Pen{})
	for n, img := range pictures {
		for i := range 4 * 3 {
			s.Rows[1+i/4][4*n+i%4] = e.table.AddImage(img).Tile(i%4, i/4)
		}
	}
	s.Refs = e.table.Refs
	out := e.Frame(nil, s, tui.Modes{})
	_, _ = e.terminal.Write(out)
	return out
}

// reds returns the red of each picture on the terminal.
func (e *easel) reds() string {
	var levels []uint8
	for _, region := range e.terminal.Sixels().Regions() {
		levels = append(levels, region.Pixels().NRGBAAt(0, 0).R)
	}
	return fmt.Sprintf("%d", levels)
}

// swatch returns a picture of 4×3 cells that calls wait before it has any pixels.
func swatch(red uint8, wait func()) *grid.Image {
	return &grid.Image{Size: image.Pt(40, 60), CellSize: image.Pt(10, 20), Pixels: sync.OnceValue(func() *image.NRGBA {
		wait()
		img := image.NewNRGBA(image.Rect(0, 0, 40, 60))
		draw.Draw(img, img.Rect, image.NewUniform(color.NRGBA{R: red, A: 255}), image.Point{}, draw.Src)
		return img
	})}
}

func atOnce() {}

// gate returns a wait function, and one that lets it through once it has been reached.
func gate() (wait, reached, open func()) {
	at, through := make(chan struct{}), make(chan struct{})
	return func() { close(at); <-through }, func() { <-at }, func() { close(through) }
}

func TestAnUnchangedImageIsNotSentAgain(t *testing.T) {
	e, img := newEasel(render.Terminal{}), swatch(51, atOnce)
	if out := e.paint("a", img); bytes.Count(out, []byte("\x1bP")) != 1 {
		t.Fatalf("the first frame is %q", out)
	}
	out := e.paint("b", img)
	e.table = grid.NewTable()
	e.table.AddImage(swatch(0, atOnce)) // so that the ID changes too
	if out = append(out, e.paint("c", img)...); bytes.Contains(out, []byte("\x1bP")) || e.reds() != "[51]" {
		t.Errorf("the next frames are %q, and show %s", out, e.reds())
	}
}

func TestAnImageIsErasedWithSpaces(t *testing.T) {
	e := newEasel(render.Terminal{})
	e.paint("", swatch(51, atOnce))
	if out := e.paint(""); bytes.Count(out, []byte(" ")) != 12 || e.reds() != "[]" {
		t.Errorf("the frame is %q, and shows %s", out, e.reds())
	}
}

func TestAnImageKeepsToTheTerminalsLimit(t *testing.T) {
	e := newEasel(render.Terminal{SixelLimit: image.Pt(35, 45)})
	e.paint("", swatch(51, atOnce))
	want := "[3x2 at col 0, row 1 (30x40 pixels) 1x2 at col 3, row 1 (10x40 pixels) 3x1 at col 0, row 3 (30x20 pixels) 1x1 at col 3, row 3 (10x20 pixels)]"
	if got := fmt.Sprint(e.terminal.Sixels().Regions()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextDoesNotWaitForAnImage(t *testing.T) {
	e, first := newEasel(render.Terminal{}).inBackground(t), swatch(51, atOnce)
	e.paint("", first)
	<-e.ready
	e.paint("", first)

	wait, reached, open := gate()
	slow := swatch(102, wait)
	e.paint("a", slow)
	reached()
	if e.paint("key", slow); e.terminal.Frame().Text() != "key" || e.reds() != "[51]" {
		t.Errorf("meanwhile the terminal shows %q and %s, want the key and the earlier picture", e.terminal.Frame().Text(), e.reds())
	}
	open()
	<-e.ready
	if e.paint("key", slow); e.reds() != "[102]" {
		t.Errorf("the terminal shows %s", e.reds())
	}
}

func TestAFastAnimationIsSeenAndLetsOthersThrough(t *testing.T) {
	e, still := newEasel(render.Terminal{}).inBackground(t), swatch(255, atOnce)
	wait1, reached1, open1 := gate()
	wait2, reached2, open2 := gate()
	defer open2()
	e.paint("", swatch(51, wait1), still)
	reached1()
	next := swatch(102, wait2)
	e.paint("", next, still)
	open1()
	reached2()
	if e.paint("", next, still); e.reds() != "[51 255]" {
		t.Errorf("the terminal shows %s, want the frame that is ready and the still picture", e.reds())
	}
}

func TestAnImageThatHasLeftTheScreenIsNotEncoded(t *testing.T) {
	e := newEasel(render.Terminal{}).inBackground(t)
	wait, reached, open := gate()
	e.paint("", swatch(51, wait), swatch(102, func() { t.Error("its pixels were read") }))
	reached()
	e.paint("")
	open()
	<-e.ready
	if idle := e.StopEncoding(); idle != nil {
		<-idle
	}
}

func TestAPanicInAnImageReachesTheCaller(t *testing.T) {
	e, img := newEasel(render.Terminal{}).inBackground(t), swatch(0, func() { panic("torn") })
	e.paint("", img)
	<-e.ready
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "torn") {
			t.Errorf("recovered %s", got)
		}
	}()
	e.paint("", img)
}

func TestAfterStopEncodingAFrameHasItsImages(t *testing.T) {
	e := newEasel(render.Terminal{}).inBackground(t)
	wait, reached, open := gate()
	e.paint("", swatch(51, wait))
	reached()
	idle := e.StopEncoding()
	open()
	<-idle
	if e.paint("", swatch(102, atOnce)); e.reds() != "[102]" || len(e.ready) > 0 {
		t.Errorf("the terminal shows %s, after %d calls of ready", e.reds(), len(e.ready))
	}
}
