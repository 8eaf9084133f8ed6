package tui_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

var (
	inkRed  = color.NRGBA{R: 255, A: 255}
	inkBlue = color.NRGBA{B: 255, A: 255}
	noSixel = testkit.Capabilities(tui.Capabilities{Colors: tui.TrueColor})
)

// halves returns a picture that is red above and blue below.
func halves(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(inkRed), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, height/2, width, height), image.NewUniform(inkBlue), image.Point{}, draw.Src)
	return img
}

func speckled(width, height int, seed uint64) *image.NRGBA {
	img, random := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(seed, 0))
	for i := range img.Pix {
		img.Pix[i] = byte(random.Uint32())
		if i%4 == 3 {
			img.Pix[i] = 255
		}
	}
	return img
}

func placedAt(col, row, width, height int, node tui.Node) tui.Node {
	return tui.Draw(func(c tui.Canvas) { c.Draw(tui.Rect{Col: col, Row: row, Width: width, Height: height}, node) })
}

func onlyImage(t *testing.T, frame tui.Frame) sixel.Region {
	t.Helper()
	regions := sixel.CaptureFrame(frame).Regions()
	if len(regions) != 1 {
		t.Fatalf("got the images %v, want one", regions)
	}
	return regions[0]
}

// slides shows each node that it is sent.
type slides struct{ view tui.Node }

func (s slides) Init(tui.Ctx) (slides, tui.Cmd) { return s, nil }
func (s slides) View() tui.Node                 { return s.view }
func (s slides) Update(_ tui.Ctx, msg tui.Msg) (slides, tui.Cmd) {
	if node, ok := msg.(tui.Node); ok {
		s.view = node
	}
	return s, nil
}

func TestImageGeometry(t *testing.T) {
	square := tui.Image(halves(50, 50))
	for _, tt := range []struct {
		name    string
		node    tui.Node
		options []testkit.Option
		want    string
	}{
		{"fit", placedAt(0, 0, 20, 5, square), nil, "10x5 at col 5, row 0 (100x100 pixels)"},
		{"fit, tall room", placedAt(0, 0, 4, 8, square), nil, "4x2 at col 0, row 3 (40x40 pixels)"},
		{"aligned", placedAt(0, 0, 20, 5, square.Align(tui.AlignEnd, tui.AlignEnd)), nil, "10x5 at col 10, row 0 (100x100 pixels)"},
		{"other cells", placedAt(0, 0, 20, 5, square), []testkit.Option{testkit.CellSize(8, 6)}, "4x5 at col 8, row 0 (30x30 pixels)"},
		{"fill", placedAt(1, 1, 20, 5, square.Fill()), nil, "20x5 at col 1, row 1 (200x100 pixels)"},
		{"stretch", placedAt(1, 1, 20, 5, square.Stretch()), nil, "20x5 at col 1, row 1 (200x100 pixels)"},
		{"clipped", placedAt(-4, -2, 10, 5, square), nil, "6x3 at col 0, row 0 (60x60 pixels)"},
		{"last row", square.Stretch(), nil, "30x9 at col 0, row 0 (300x180 pixels)"},
		{"between text", tui.Column(tui.Text("a"), square, tui.Text("b")), nil, "16x8 at col 7, row 1 (160x160 pixels)"},
		{"own size", tui.Layer(square).At(0, 0), nil, "5x3 at col 0, row 0 (50x50 pixels)"},
		{"sliver", placedAt(0, 0, 20, 5, tui.Image(halves(5000, 1))), nil, "20x1 at col 0, row 2 (200x1 pixels)"},
		{"endless", placedAt(0, 0, 2, 1, tui.Image(image.NewUniform(inkRed))), nil, "2x1 at col 0, row 0 (20x20 pixels)"},
		{"deep in a long one", placedAt(0, -500_000, 3, 500_004, square.Stretch()), nil, "3x4 at col 0, row 0 (30x80 pixels)"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			frame := testkit.Render(tt.node, 30, 10, append(tt.options, testkit.Wire(t))...)
			if got := onlyImage(t, frame).String(); got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestImageIsCroppedNotSqueezed(t *testing.T) {
	img := speckled(100, 100, 1)
	for name, tt := range map[string]struct {
		node tui.Node
		want image.Rectangle
	}{
		"scrolled":    {placedAt(-3, -2, 10, 5, tui.Image(img)), image.Rect(30, 40, 100, 100)},
		"fill":        {placedAt(0, 0, 10, 1, tui.Image(img).Fill()), image.Rect(0, 40, 100, 60)},
		"fill at end": {placedAt(0, 0, 10, 1, tui.Image(img).Fill().Align(tui.AlignEnd, tui.AlignEnd)), image.Rect(0, 80, 100, 100)},
		"sub-image":   {placedAt(0, 0, 2, 1, tui.Image(img.SubImage(image.Rect(7, 9, 27, 29)))), image.Rect(7, 9, 27, 29)},
	} {
		want, _ := sixel.NewRegion(0, 0, img.SubImage(tt.want), 10, 20)
		if got := sixel.CaptureFrame(testkit.Render(tt.node, 30, 10)); got.DiffersFrom(sixel.NewCapture(want)) {
			t.Errorf("%s: got %v, want the pixels in %v", name, got.Regions(), tt.want)
		}
	}
}

func TestImageOfNothing(t *testing.T) {
	for _, img := range []image.Image{nil, (*image.RGBA)(nil), image.NewRGBA(image.Rectangle{})} {
		frame := testkit.Render(tui.Row(tui.Image(img), tui.Text("a")), 3, 2)
		testkit.Assert(t, frame, sixel.Cleared(), testkit.HasRows("a"))
	}
}

func TestImageInHalfBlocks(t *testing.T) {
	img := halves(40, 40)
	draw.Draw(img, image.Rect(20, 0, 40, 20), image.Transparent, image.Point{}, draw.Src)
	view := tui.Styled(tui.Style{Bg: tui.Green}, tui.Image(img).Stretch())
	frame := testkit.Render(view, 2, 1, noSixel, testkit.Wire(t))
	testkit.Assert(t, frame, sixel.Cleared(),
		testkit.HasStyle("▀", tui.Style{Fg: cell.Hex(0xff0000), Bg: cell.Hex(0x0000ff)}),
		testkit.HasStyle("▄", tui.Style{Fg: cell.Hex(0x0000ff), Bg: tui.Green}))
	testkit.AssertRows(t, testkit.Render(tui.Image(halves(40, 40)), 8, 2, noSixel), "  ▀▀▀▀", "  ▀▀▀▀")
}

func TestPopupHidesExactlyItsCells(t *testing.T) {
	photo := placedAt(0, 0, 12, 5, tui.Image(speckled(30, 30, 2)).Stretch())
	driver := testkit.New(slides{photo}, 14, 6, testkit.Wire(t))
	before := driver.Sixels()
	driver.Send(tui.Layers(photo, tui.Layer(tui.Text("a 世")).At(3, 2)))
	for i := range 12 * 5 {
		col, row := i%12, i/12
		if got, want := driver.Frame().Cell(col, row).Image, row != 2 || col < 3 || col > 6; got != want {
			t.Errorf("col %d, row %d: is an image: %v, want %v", col, row, got, want)
		}
	}
	if driver.Send(photo); driver.Sixels().DiffersFrom(before) {
		t.Error("the picture did not return")
	}
}

func TestInlineImageKeepsItsLastRow(t *testing.T) {
	driver := testkit.New(slides{tui.Root(tui.Image(halves(40, 40))).Inline()}, 4, 10, testkit.Wire(t))
	if got := onlyImage(t, driver.Frame()); got.Height != 2 || driver.Frame().Height() != 3 {
		t.Errorf("got %v in %d rows, want two rows and a blank one", got, driver.Frame().Height())
	}
}

// tally counts reads, and is not comparable.
type tally struct {
	reads []int
	size  int
}

func (m tally) ColorModel() color.Model { return color.NRGBAModel }
func (m tally) Bounds() image.Rectangle { return image.Rect(0, 0, m.size, m.size) }
func (m tally) At(int, int) color.Color { m.reads[0]++; return inkRed }

func TestUnchangedImageIsReadOnce(t *testing.T) {
	for _, option := range []testkit.Option{testkit.Wire(t), noSixel} {
		img := tally{make([]int, 1), 20}
		driver := testkit.New(slides{placedAt(0, 0, 4, 2, tui.Image(img))}, 10, 5, option)
		first := img.reads[0]
		driver.Send(tui.Text("away"), placedAt(3, 1, 4, 2, tui.Image(img)))
		if first == 0 || img.reads[0] != first {
			t.Errorf("read %d pixels, and then %d more", first, img.reads[0]-first)
		}
	}
}

func TestViewNeverReadsAllOfALargePhoto(t *testing.T) {
	img := tally{make([]int, 1), 6000}
	if testkit.Render(tui.Image(img), 80, 24); img.reads[0] != 0 {
		t.Errorf("read %d pixels that nobody wanted", img.reads[0])
	}
	if testkit.Render(tui.Image(img), 80, 24, noSixel); img.reads[0] > 80*24*18 {
		t.Errorf("read %d pixels for half blocks", img.reads[0])
	}
}

func TestSubImageInViewIsTheSameImage(t *testing.T) {
	// Only an image that is recognised keeps its first pixels, so changing them shows whether it was.
	img := halves(20, 40)
	view := func() tui.Node { return placedAt(0, 0, 2, 1, tui.Image(img.SubImage(image.Rect(0, 0, 20, 20)))) }
	driver := testkit.New(slides{view()}, 4, 2, testkit.Wire(t))
	clear(img.Pix)
	driver.Send(view())
	if got := onlyImage(t, driver.Frame()).Pixels().NRGBAAt(0, 0); got != inkRed {
		t.Errorf("got %v: the image was scaled again", got)
	}
}

func TestImageRevision(t *testing.T) {
	img := halves(20, 20)
	driver := testkit.New(slides{tui.Image(img).Revision(0)}, 2, 2)
	first := driver.Frame()
	img.SetNRGBA(0, 0, inkBlue)
	driver.Send(tui.Image(img).Revision(1))
	a, b := onlyImage(t, first).Pixels().NRGBAAt(0, 0), onlyImage(t, driver.Frame()).Pixels().NRGBAAt(0, 0)
	if a != inkRed || b != inkBlue {
		t.Errorf("got %v and then %v, want red and then blue", a, b)
	}
}

func TestImageCacheIsBounded(t *testing.T) {
	first := tally{make([]int, 1), 1}
	driver := testkit.New(slides{tui.Image(first)}, 2, 1, noSixel)
	reads := first.reads[0]
	for range 300 {
		driver.Send(tui.Image(halves(1, 1)))
	}
	if driver.Send(tui.Image(first)); first.reads[0] == reads {
		t.Error("the first of 300 pictures is still held")
	}
}

func TestImageFollowsTheTerminal(t *testing.T) {
	driver := testkit.New(slides{placedAt(0, 0, 20, 4, tui.Image(halves(9, 9)))}, 20, 5, testkit.Wire(t))
	shot := driver.Frame()
	driver.Send(tui.Capabilities{Colors: tui.TrueColor, Sixel: true, CellWidth: 6, CellHeight: 15})
	if got, want := onlyImage(t, driver.Frame()).String(), "10x4 at col 5, row 0 (60x60 pixels)"; got != want {
		t.Errorf("after a change of font: got %s, want %s", got, want)
	}
	driver.Send(tui.Screen(shot))
	if got, want := onlyImage(t, driver.Frame()).String(), "8x4 at col 6, row 0 (48x60 pixels)"; got != want {
		t.Errorf("another screen's image: got %s, want %s", got, want)
	}
	driver.Send(tui.Capabilities{Colors: tui.TrueColor})
	testkit.Assert(t, driver.Frame(), sixel.Cleared(), testkit.Shows(strings.Repeat("▀", 8)))
}

// Users' goldens hold hashes of scaled pictures, so this one must never change.
func TestScalingIsStable(t *testing.T) {
	img, digest := speckled(97, 61, 3), sha256.New()
	for i := 3; i < len(img.Pix); i += 28 {
		img.Pix[i] = byte(i)
	}
	for _, size := range []image.Point{{3, 1}, {20, 2}, {15, 8}} {
		digest.Write(onlyImage(t, testkit.Render(tui.Image(img).Stretch(), size.X, size.Y+1)).Pixels().Pix)
	}
	if got, want := fmt.Sprintf("%.8x", digest.Sum(nil)), "57fc6ec595c4d8b0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestScalingAverages(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 40, 80))
	for i := 0; i < len(img.Pix); i += 2 {
		img.Pix[i] = 200
	}
	got := onlyImage(t, testkit.Render(placedAt(0, 0, 1, 1, tui.Image(img)), 1, 2)).Pixels()
	for i, level := range got.Pix {
		if want := [4]byte{100, 100, 100, 255}[i%4]; level != want {
			t.Fatalf("byte %d is %d, want %d", i, level, want)
		}
	}
}

// Wire mode fails on any leftover, missing cell or wrong pixel.
func TestImagesLeaveNothingBehind(t *testing.T) {
	holed := halves(16, 16)
	draw.Draw(holed, image.Rect(2, 2, 14, 12), image.Transparent, image.Point{}, draw.Src)
	pictures := []image.Image{holed, halves(9, 30), speckled(12, 7, 4)}
	for seed := range uint64(40) {
		caps := tui.Capabilities{
			Colors: tui.TrueColor - tui.ColorDepth(seed/10), Sixel: true, Images: tui.ImageProtocol(seed / 2 % 5), CellWidth: 3, CellHeight: 7,
		}
		random := rand.New(rand.NewPCG(seed, 1))
		layer := func() tui.Node {
			img := tui.Image(pictures[random.IntN(len(pictures))])
			nodes := []tui.Node{
				img, img.Fill(), img.Stretch(), tui.Styled(tui.Style{Bg: tui.Blue}, img),
				tui.Text("世界 👩‍👩‍👧\nsome text\nmore rows\nto scroll"), tui.Layer(tui.Box(tui.Text("hi"))), nil,
			}
			return placedAt(random.IntN(20)-4, random.IntN(10)-3, random.IntN(14), random.IntN(8), nodes[random.IntN(len(nodes))])
		}
		layers := []tui.Node{layer(), layer(), layer(), layer()}
		driver := testkit.New(slides{}, 20, 8, testkit.Capabilities(caps), testkit.Wire(t))
		for range 80 {
			layers[random.IntN(len(layers))] = layer()
			root := tui.Root(tui.Column(tui.Fixed(3+random.IntN(2)*20, tui.Layers(append([]tui.Node(nil), layers...)...))))
			if seed%2 == 1 {
				root = root.Inline()
			}
			if driver.Send(root); random.IntN(15) == 0 && seed%2 == 0 {
				driver.Resize(1+random.IntN(24), 1+random.IntN(10))
			}
		}
	}
}

func TestAFrameIsTheSameWhateverTheProtocol(t *testing.T) {
	picture := speckled(12, 7, 4)
	view := tui.Box(tui.Layers(tui.Image(picture), tui.Layer(tui.Text("popup"))))
	want := testkit.New(slides{view}, 20, 8)
	for protocol := tui.ImagesBlocks; protocol <= tui.ImagesKittyDirect; protocol++ {
		got := testkit.New(slides{view}, 20, 8, testkit.Capabilities(tui.Capabilities{Colors: tui.TrueColor, Images: protocol}), testkit.Wire(t))
		if got.Frame().Text() != want.Frame().Text() || got.Sixels().Count() != 1 || got.Sixels().DiffersFrom(want.Sixels()) {
			t.Errorf("with %v the frame is\n%v\nnot\n%v", protocol, got.Frame(), want.Frame())
		}
	}
}

func ExampleImage() {
	photo := image.NewRGBA(image.Rect(0, 0, 800, 480))

	view := tui.Box(tui.Image(photo)).Title("Preview")

	fmt.Println(sixel.CaptureFrame(testkit.Render(view, 42, 20)).Regions())
	// Output: [40x12 at col 1, row 4 (400x240 pixels)]
}
