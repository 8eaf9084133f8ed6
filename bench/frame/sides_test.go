package frame

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"testing"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// A side shows frame 0 of a scene on out, and returns a function that shows the next.
type side func(b *testing.B, s scene, out io.Writer) (next func())

var env = []string{"TERM=xterm-256color", "COLORTERM=truecolor"}

// A fakeTty is a terminal that answers nothing.
type fakeTty struct {
	io.Writer
	keys    chan byte
	drained chan struct{}
}

func newTty(out io.Writer) *fakeTty { return &fakeTty{out, make(chan byte, 1), make(chan struct{})} }

func (*fakeTty) Start() error        { return nil }
func (*fakeTty) Stop() error         { return nil }
func (*fakeTty) Close() error        { return nil }
func (*fakeTty) NotifyResize(func()) {}

func (t *fakeTty) Drain() error {
	close(t.drained)
	return nil
}

func (*fakeTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: width, Height: height}, nil
}

func (t *fakeTty) Read(p []byte) (int, error) {
	select {
	case p[0] = <-t.keys:
		return 1, nil
	case <-t.drained:
		return 0, io.EOF
	}
}

// A player shows the next frame of a scene for each key.
type player struct {
	scene *scene
	frame int
}

func (p player) Init(tui.Ctx) (player, tui.Cmd) { return p, nil }
func (p player) View() tui.Node                 { return p.scene.view(p.frame) }

func (p player) Update(ctx tui.Ctx, msg tui.Msg) (player, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, p.scene.widgets...)
	if _, ok := msg.(tui.Key); ok {
		p.frame = (p.frame + 1) % p.scene.frames
	}
	return p, cmd
}

var endOfFrame = []byte("\x1b[?2026l")

// A frameWriter signals each frame that is written.
type frameWriter struct {
	io.Writer
	frames chan struct{}
}

func (w frameWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if bytes.Contains(p[max(len(p)-256, 0):], endOfFrame[2:]) { // ESC is slow to search for among so many
		w.frames <- struct{}{}
	}
	return n, err
}

// flipbook runs a whole app, so its time includes reading and decoding a key, and Update.
func flipbook(b *testing.B, s scene, out io.Writer) func() {
	press := runApp(b, player{scene: &s}, out)
	return func() { press('n') }
}

// runApp returns, after the first frame, a function that presses a key and waits for the next.
func runApp[M tui.App[M]](b *testing.B, app M, out io.Writer) (press func(key byte)) {
	frames, done := make(chan struct{}, 1), make(chan struct{})
	tty := newTty(frameWriter{out, frames})
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer close(done)
		if _, err := runtime.Run(ctx, app, runtime.Tty(tty), runtime.Env(env)); ctx.Err() == nil {
			panic(err)
		}
	}()
	b.Cleanup(func() { stop(); <-done })
	<-frames
	return func(key byte) {
		tty.keys <- key
		<-frames
	}
}

func bubbleTea(b *testing.B, s scene, out io.Writer) func() {
	show, frame := teaRenderer(b, out), 0
	next := func() {
		show(s.text(frame))
		frame = (frame + 1) % s.frames
	}
	next()
	return next
}

// teaRenderer is the frame path of Bubble Tea's renderer, without its ticker.
func teaRenderer(b *testing.B, out io.Writer) (show func(view string)) {
	renderer := uv.NewTerminalRenderer(out, env)
	renderer.SetColorProfile(colorprofile.TrueColor)
	renderer.SetScrollOptim(true)
	renderer.SetBackspace(true)
	renderer.SetTabStops(width)
	renderer.EnterAltScreen()
	buffer := uv.NewScreenBuffer(width, height)
	return func(view string) {
		buffer.Clear()
		uv.NewStyledString(view).Draw(buffer, buffer.Bounds())
		renderer.Render(buffer.RenderBuffer)
		if err := renderer.Flush(); err != nil {
			b.Fatal(err)
		}
	}
}

type tcellCell struct {
	text  string
	style tcell.Style
}

// tcellSide puts cells that were worked out beforehand, so it pays for no layout.
func tcellSide(b *testing.B, s scene, out io.Writer) func() {
	b.Setenv("COLORTERM", "truecolor")
	b.Setenv("NO_COLOR", "")
	b.Setenv("LC_ALL", "C.UTF-8")
	info, err := terminfo.LookupTerminfo("xterm-256color")
	if err != nil {
		b.Fatal(err)
	}
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(newTty(out), info)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(screen.Fini)
	frames, frame := tcellFrames(s), 0
	next := func() {
		for row, cells := range frames[frame] {
			for col := range cells {
				screen.Put(col, row, cells[col].text, cells[col].style)
			}
		}
		screen.Show()
		frame = (frame + 1) % s.frames
	}
	next()
	return next
}

// tcellFrames shares the rows that frames have in common, to spare tcell the cache misses.
func tcellFrames(s scene) [][][]tcellCell {
	frames, known := make([][][]tcellCell, s.frames), map[string][]tcellCell{}
	for i := range frames {
		frame := testkit.Render(s.view(i), width, height)
		for row := range height {
			key := fmt.Sprint(frame.Row(row), frame.Cell(0, row).Style)
			for col := len(known[key]); col < width; col++ {
				c := frame.Cell(col, row)
				style := tcell.StyleDefault.Foreground(tcellColor(c.Style.Fg)).Background(tcellColor(c.Style.Bg))
				known[key] = append(known[key], tcellCell{c.Text, style.Bold(c.Style.Bold).Dim(c.Style.Dim).Underline(c.Style.Underline != 0)})
			}
			frames[i] = append(frames[i], known[key])
		}
	}
	return frames
}

func tcellColor(c tui.Color) tcell.Color {
	if index, ok := c.Index(); ok {
		return tcell.PaletteColor(int(index))
	}
	if c == 0 {
		return tcell.ColorDefault
	}
	r, g, b := c.RGB()
	return tcell.NewRGBColor(int32(r), int32(g), int32(b))
}
