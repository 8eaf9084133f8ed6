package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

var kittyProtocols = []tui.ImageProtocol{tui.ImagesKitty, tui.ImagesKittyDirect}

// plain returns a picture of one colour, with cells of 8×17 pixels.
func plain(cols, rows int, c color.NRGBA) *grid.Image {
	filled := func(width, height int) func() *image.NRGBA {
		img := image.NewNRGBA(image.Rect(0, 0, width, height))
		draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		return func() *image.NRGBA { return img }
	}
	return &grid.Image{Size: image.Pt(8*cols, 17*rows), CellSize: image.Pt(8, 17), Pixels: filled(8*cols, 17*rows), Halves: filled(cols, 2*rows)}
}

var red = color.NRGBA{R: 255, A: 255}

type board struct {
	grid.Screen
	table *grid.Table
}

func newBoard(table *grid.Table, width, height int) *board {
	return &board{grid.Screen{Width: width, Height: height, Rows: grid.NewRows(width, height), Refs: table.Refs}, table}
}

// picture draws img, short of the last row.
func (b *board) picture(img *grid.Image, col, row int) *board {
	cols, rows := img.Cells()
	area := image.Rect(col, row, col+cols, row+rows).Intersect(image.Rect(0, 0, b.Width, b.Height-1))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			b.Rows[y][x] = b.table.AddImage(img).Tile(x-col, y-row)
		}
	}
	b.Refs = b.table.Refs
	return b
}

func (b *board) text(text string, col, row int) *board {
	b.table.Print(b.Rows[row], 0, b.Width, 0, col, text, grid.Pen{})
	return b
}

// A tmuxPane keeps Sixel pictures as tmux 3.5 does, beside the text of a terminal.
type tmuxPane struct {
	text     *vt.Terminal
	pictures []image.Rectangle // in cells
}

func (p *tmuxPane) write(t *testing.T, out []byte) {
	var parser ansi.Parser
	for rest := string(out); rest != ""; {
		kind, n := parser.Next(rest)
		at, hit := p.text.PartialFrame().Cursor(), image.Rectangle{}
		switch {
		case kind == ansi.DCS:
			config, err := sixel.DecodeConfig(strings.NewReader("\x1bP" + parser.Data + "\x1b\\"))
			if err != nil || len(parser.Data) > 1<<20 {
				t.Fatalf("a sequence of %d bytes is dropped: %v", len(parser.Data), err)
			}
			height := (config.Height + 5) / 6 * 6
			p.pictures = append(p.pictures, image.Rect(0, 0, (config.Width+7)/8, (height+16)/17).Add(image.Pt(at.Col, at.Row)))
			p.pictures = p.pictures[max(len(p.pictures)-9, 0):]
		case kind == ansi.Text && parser.Data[0] < 0x80: // other text deletes nothing
			hit = image.Rect(at.Col, at.Row, at.Col+cell.Width(parser.Data), at.Row+1)
		case kind == ansi.CSI && (parser.Final == 'X' || parser.Final == 'K'):
			hit = image.Rect(0, at.Row, 99, at.Row+1)
		case kind == ansi.CSI && strings.Contains("JLM", string(parser.Final)):
			p.pictures = nil
		}
		p.pictures = slices.DeleteFunc(p.pictures, hit.Overlaps)
		_, _ = p.text.WriteString(rest[:n])
		rest = rest[n:]
	}
}

func TestTmuxKeepsJustThePicturesOfTheFrame(t *testing.T) {
	const width, height = 40, 12
	pictures := []*grid.Image{plain(9, 5, red), plain(4, 2, red), plain(20, 10, red), plain(3, 1, red)}
	texts := []string{"popup", "││││", strings.Repeat("long ", 6), strings.Repeat(" ", 20)}
	standIns := 0
	for seed := range uint64(8) {
		random, table := rand.New(rand.NewPCG(seed, 1)), grid.NewTable()
		r := render.New(render.Terminal{Colors: tui.TrueColor, Images: tui.ImagesSixel, Tmux: true}, width, height)
		pane := tmuxPane{text: vt.New(width, height, vt.NoSixel())}
		layers := slices.Repeat([]func(*board){func(*board) {}}, 3+int(seed))
		for step := range 60 {
			col, row, which, isText := random.IntN(width), random.IntN(height), random.IntN(4), random.IntN(2) == 0
			layers[random.IntN(len(layers))] = func(b *board) {
				if isText {
					b.text(texts[which], col, row)
				} else {
					b.picture(pictures[which], col-3, row-2)
				}
			}
			b := newBoard(table, width, height)
			for _, layer := range layers {
				layer(b)
			}
			pane.write(t, r.Frame(nil, &b.Screen, tui.Modes{}))
			frame := pane.text.Frame()
			for i := range width * height {
				at := image.Pt(i%width, i/width)
				want, text := b.Rows[at.Y][at.X], frame.Cell(at.X, at.Y).Text
				covered := len(slices.DeleteFunc(slices.Clone(pane.pictures), func(p image.Rectangle) bool { return !at.In(p) }))
				switch {
				case want.IsImage() && covered == 0 && text == "▀":
					standIns++
				case want.IsImage() && covered != 1, !want.IsImage() && (covered > 0 || text != b.Refs.Text(want)):
					t.Fatalf("seed %d, step %d: %v has %d pictures and %q, for\n%v", seed, step, at, covered, text, tui.Frame(grid.Freeze(&b.Screen)))
				}
			}
		}
	}
	if standIns == 0 {
		t.Error("no frame had more pictures than tmux keeps")
	}
}

func TestAPictureThatIsTooLongForTmuxStillShows(t *testing.T) {
	noise, random := plain(150, 40, red), rand.New(rand.NewPCG(1, 1))
	for i := range noise.Pixels().Pix {
		noise.Pixels().Pix[i] = uint8(random.Uint32()) | uint8(i%4/3*0xff)
	}
	r := render.New(render.Terminal{Colors: tui.TrueColor, Tmux: true}, 150, 41)
	pane := tmuxPane{text: vt.New(150, 41, vt.NoSixel())}
	pane.write(t, r.Frame(nil, &newBoard(grid.NewTable(), 150, 41).picture(noise, 0, 0).Screen, tui.Modes{}))
	if len(pane.pictures) == 0 && pane.text.Frame().Cell(149, 39).Text != "▀" {
		t.Error("nothing shows")
	}
}

func TestWhatTmuxWouldLeaveUnpaintedHasItsColor(t *testing.T) {
	r := render.New(render.Terminal{Colors: tui.TrueColor, Tmux: true, Background: cell.Hex(0x0000ff)}, 9, 4)
	half := plain(2, 2, red)
	draw.Draw(half.Pixels(), image.Rect(8, 0, 16, 34), image.Transparent, image.Point{}, draw.Src)
	out := r.Frame(nil, &newBoard(grid.NewTable(), 9, 4).picture(half, 0, 0).Screen, tui.Modes{})
	pane := tmuxPane{text: vt.New(9, 4, vt.NoSixel())}
	pane.write(t, out)
	sent, err := sixel.Decode(bytes.NewReader(out))
	if err != nil || sent.At(12, 0) != (color.RGBA{B: 255, A: 255}) || sent.Bounds().Dy() != 30 {
		t.Errorf("sent %q: %v", out, err)
	}
	if frame := pane.text.Frame(); frame.Cell(0, 1).Style.Bg != cell.Hex(0xff0000) || frame.Cell(1, 1).Style.Bg != cell.Default {
		t.Errorf("under the last row are %v and %v", frame.Cell(0, 1), frame.Cell(1, 1))
	}
}

// foot paints the rest of the last band of any other Sixel, over the row below.
func TestSixelKeepsTheBackground(t *testing.T) {
	if out := newEasel(render.Terminal{}).paint("", swatch(51, atOnce)); !bytes.Contains(out, []byte("\x1bP0;1q")) {
		t.Errorf("the frame is %q", out)
	}
}

func TestKittyImagesWaitUntilTmuxHasRedrawn(t *testing.T) {
	e, img := newEasel(render.Terminal{Images: tui.ImagesKitty, Tmux: true}), swatch(51, atOnce)
	e.paint("", img)
	e.inBackground(t).Pause(nil)
	if out := e.paint("", img); bytes.Contains(out, []byte("_G")) || !e.AwaitsAnswer() || !e.Answered() {
		t.Fatalf("with the change of screen went %q", out)
	}
	out := e.paint("", img)
	if !regexp.MustCompile("\x1bPtmux;\x1b\x1b_Ga=T[^\x1b]*\x1b\x1b\\\\\x1b\\\\").Match(out) || e.AwaitsAnswer() {
		t.Errorf("after the answer went %q", out)
	}
}

func TestAKittyImageIsSentOnceAndFreedWithItsCache(t *testing.T) {
	for _, protocol := range kittyProtocols {
		e, cached := newEasel(render.Terminal{Images: protocol}), true
		img, other := swatch(51, atOnce), swatch(102, atOnce)
		img.Cached = func() bool { return cached }
		held := emulator.Unwrap(e.terminal).KittyImages
		out := slices.Concat(e.paint("", img), e.paint("gone"), e.paint("", other, img))
		if sent := bytes.Count(out, []byte("f=100")); sent != 2 || e.reds() != "[102 51]" {
			t.Errorf("%v: %d were sent, and %s show", protocol, sent, e.reds())
		}
		cached = false
		if e.paint("", img); held() != 1 || e.reds() != "[51]" {
			t.Errorf("%v: %d are held while %s shows", protocol, held(), e.reds())
		}
		if e.paint(""); held() != 0 {
			t.Errorf("%v: %d are held after the last has left the cache", protocol, held())
		}
	}
}

// Clearing the screen frees kitty's images.
func TestAKittyImageIsSentAgainAfterAResize(t *testing.T) {
	for _, protocol := range kittyProtocols {
		e, img := newEasel(render.Terminal{Images: protocol}), swatch(51, atOnce)
		e.paint("", img)
		e.Resize(12, 5)
		if out := e.paint("", img); !regexp.MustCompile(`(?s)a=d,d=I.*\[2J.*f=100`).Match(out) || e.reds() != "[51]" {
			t.Errorf("%v: the frame is %q", protocol, out)
		}
	}
}

func TestOnlyTheKittyImagesOfALastInlineFrameStay(t *testing.T) {
	for _, protocol := range kittyProtocols {
		terminal, table := vt.New(9, 9, vt.CellSize(8, 17)), grid.NewTable()
		for run := range 2 {
			r := render.New(render.Terminal{Images: protocol, ImageSeed: 239 * run}, 9, 9)
			for i := range 3 {
				img := plain(2, 2, color.NRGBA{R: uint8(10*run + i), A: 255})
				img.Cached = func() bool { return true }
				_, _ = terminal.Write(r.Frame(nil, &newBoard(table, 9, 3).picture(img, 0, 0).Screen, tui.Modes{Inline: true}))
			}
			_, _ = terminal.Write(r.Leave(nil))
		}
		if e := (easel{terminal: terminal}); e.reds() != "[2 12]" || emulator.Unwrap(terminal).KittyImages() != 2 {
			t.Errorf("%v: %s show, of %d", protocol, e.reds(), emulator.Unwrap(terminal).KittyImages())
		}
	}
}

func TestAnInlineViewTallerThanTheTerminalLeavesItsPictures(t *testing.T) {
	for protocol := tui.ImagesBlocks; protocol <= tui.ImagesKittyDirect; protocol++ {
		terminal, r := vt.New(9, 4, vt.CellSize(8, 17)), render.New(render.Terminal{Images: protocol}, 9, 4)
		s := &newBoard(grid.NewTable(), 9, 9).picture(plain(2, 8, red), 1, 0).Screen
		s.Above, s.Rows, s.Height = s.Rows[:5], s.Rows[5:], 4
		_, _ = terminal.Write(r.Leave(r.Frame(nil, s, tui.Modes{Inline: true})))
		cells := strings.Count(terminal.Transcript(), "▀") + terminal.Sixels().Coverage() + sixel.CaptureFrame(terminal.Scrollback()).Coverage()
		if cells != 2*8 {
			t.Errorf("%v: %d cells show the picture, in\n%v\n%v", protocol, cells, terminal.Scrollback(), terminal.Frame())
		}
	}
}

func TestALargeKittyImageGoesInSheetsAndChunks(t *testing.T) {
	wide, random := plain(320, 2, red), rand.New(rand.NewPCG(1, 1))
	for i := 0; i < len(wide.Pixels().Pix); i += 4 {
		wide.Pixels().Pix[i] = uint8(random.Uint32())
	}
	for _, protocol := range kittyProtocols {
		terminal := vt.New(310, 3, vt.CellSize(8, 17))
		out := render.New(render.Terminal{Images: protocol}, 310, 3).Frame(nil, &newBoard(grid.NewTable(), 310, 3).picture(wide, -5, 0).Screen, tui.Modes{})
		_, _ = terminal.Write(out)
		regions := terminal.Sixels().Regions()
		if len(regions) != 2 || regions[0].Width != 251 || regions[1].Width != 59 || regions[1].Pixels().At(0, 0) != wide.Pixels().At(256*8, 0) {
			t.Errorf("%v: the terminal shows %v", protocol, regions)
		}
		for _, command := range regexp.MustCompile("\x1b_G([^;\x1b]*);?([^\x1b]*)").FindAllSubmatch(out, -1) {
			if len(command[2]) > 4096 || !bytes.Contains(command[1], []byte("q=2")) {
				t.Errorf("%v: %s has %d bytes", protocol, command[1], len(command[2]))
			}
		}
	}
}

func TestAFastKittyAnimationIsSeen(t *testing.T) {
	for _, protocol := range kittyProtocols {
		e := newEasel(render.Terminal{Images: protocol}).inBackground(t)
		wait1, reached1, open1 := gate()
		wait2, reached2, open2 := gate()
		e.paint("", swatch(51, wait1))
		reached1()
		next := swatch(102, wait2)
		e.paint("", next)
		open1()
		reached2()
		if e.paint("", next); e.reds() != "[51]" {
			t.Errorf("%v: the terminal shows %s, want the frame that is ready", protocol, e.reds())
		}
		open2()
		<-e.ready
		<-e.ready
		if e.paint("", next); e.reds() != "[102]" || emulator.Unwrap(e.terminal).KittyImages() != 1 {
			t.Errorf("%v: the terminal shows %s, of %d", protocol, e.reds(), emulator.Unwrap(e.terminal).KittyImages())
		}
	}
}

func TestAChangeOfProtocolLeavesNothingBehind(t *testing.T) {
	for i := range 4 * 4 {
		from, to := tui.ImagesBlocks+tui.ImageProtocol(i/4), tui.ImagesBlocks+tui.ImageProtocol(i%4)
		r, terminal := render.New(render.Terminal{}, 9, 4), vt.New(9, 4, vt.CellSize(8, 17))
		screen := &newBoard(grid.NewTable(), 9, 4).picture(plain(2, 2, red), 1, 0).Screen
		for _, protocol := range []tui.ImageProtocol{from, to} {
			r.SetTerminal(render.Terminal{Images: protocol})
			_, _ = terminal.Write(r.Frame(nil, screen, tui.Modes{}))
		}
		got := fmt.Sprint(terminal.Sixels().Count(), strings.Count(terminal.Frame().Text(), "▀"), emulator.Unwrap(terminal).KittyImages())
		if want := [...]string{"0 4 0", "1 0 0", "1 0 1", "1 0 1"}[i%4]; got != want {
			t.Errorf("from %v to %v: images, half blocks and stored images are %s, want %s", from, to, got, want)
		}
	}
}

func TestHalfBlocksKeepTheirHueAt256Colors(t *testing.T) {
	reduced := func(r, g, b int) (uint8, uint8, uint8) {
		terminal := vt.New(2, 2)
		screen := &newBoard(grid.NewTable(), 2, 2).picture(plain(1, 1, color.NRGBA{uint8(r), uint8(g), uint8(b), 255}), 0, 0).Screen
		_, _ = terminal.Write(render.New(render.Terminal{Colors: tui.Colors256, Images: tui.ImagesBlocks}, 2, 2).Frame(nil, screen, tui.Modes{}))
		return terminal.Frame().Cell(0, 0).Style.Fg.RGB()
	}
	for y := range 80 { // a sky from indigo to mauve
		if r, g, b := reduced(35+y, 30+y/2, 120-y/4); b <= g {
			t.Errorf("row %d of the sky is %d, %d, %d", y, r, g, b)
		}
	}
	for level := range 256 {
		if r, g, b := reduced(level, level, level); r != g || g != b || max(int(r)-level, level-int(r)) > 8 {
			t.Errorf("the grey %d is %d, %d, %d", level, r, g, b)
		}
	}
	for index := 16; index < 256; index++ {
		r, g, b := grid.Extended(uint8(index))
		if r2, g2, b2 := reduced(int(r), int(g), int(b)); r2 != r || g2 != g || b2 != b {
			t.Errorf("entry %d is %d, %d, %d", index, r2, g2, b2)
		}
	}
}

// Konsole draws CAN as a shaded cell.
func TestAResetEndsAnUnfinishedImageWithoutCAN(t *testing.T) {
	for _, unfinished := range []string{"\x1b[1;", "\x1b_Ga=T;AA", "\x1b]2;title"} {
		terminal, reset := vt.New(9, 2), render.Xterm.AppendReset(nil)
		_, _ = terminal.WriteString(unfinished + string(reset) + "ok")
		if got := terminal.Frame().Text(); got != "ok" || bytes.ContainsRune(reset, 0x18) {
			t.Errorf("after %q and %q the terminal shows %q", unfinished, reset, got)
		}
	}
}
