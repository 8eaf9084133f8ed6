// Package emulator_test measures the headless terminal against vt10x and x/vt.
package emulator_test

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	xvt "github.com/charmbracelet/x/vt"
	"github.com/hinshun/vt10x"

	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

const (
	width, height = 200, 60
	outputBytes   = 1 << 20
	chunkBytes    = 32 << 10 // a large read from a PTY
)

// A look is what every emulator can say of a cell.
type look struct {
	text   string
	fg, bg cell.Color
}

type emulator struct {
	name string
	new  func() (w io.Writer, at func(col, row int) look)
}

var (
	// Only this side keeps its default scrollback, which costs it time.
	flipbook = emulator{"flipbook", func() (io.Writer, func(col, row int) look) {
		term := vt.New(width, height)
		return term, func(col, row int) look {
			c := term.Frame().Cell(col, row)
			return look{c.Text, toRGB(c.Style.Fg), toRGB(c.Style.Bg)}
		}
	}}
	hinshun = emulator{"vt10x", func() (io.Writer, func(col, row int) look) {
		term := vt10x.New(vt10x.WithSize(width, height))
		palette := func(c vt10x.Color) cell.Color {
			if c > 255 {
				return cell.Default
			}
			return toRGB(cell.Palette(uint8(c)))
		}
		return term, func(col, row int) look {
			c := term.Cell(col, row)
			return look{string(c.Char), palette(c.FG), palette(c.BG)}
		}
	}}
	charm = emulator{"x-vt", func() (io.Writer, func(col, row int) look) {
		term := xvt.NewEmulator(width, height)
		term.SetScrollbackSize(1)
		return term, func(col, row int) look {
			c := term.CellAt(col, row)
			return look{c.Content, fromImageColor(c.Style.Fg), fromImageColor(c.Style.Bg)}
		}
	}}
)

func toRGB(c cell.Color) cell.Color {
	if c == cell.Default {
		return c
	}
	return cell.RGB(c.RGB())
}

func fromImageColor(c color.Color) cell.Color {
	if c == nil {
		return cell.Default
	}
	r, g, b, _ := c.RGBA()
	return cell.RGB(uint8(r>>8), uint8(g>>8), uint8(b>>8))
}

// generate returns about outputBytes of pieces, in chunks that end between them,
// because the peers lose a character that is split.
func generate(piece func(r *rand.Rand, out *bytes.Buffer)) (chunks [][]byte) {
	r := rand.New(rand.NewPCG(1, 2))
	for range outputBytes / chunkBytes {
		var out bytes.Buffer
		for out.Len() < chunkBytes {
			piece(r, &out)
		}
		chunks = append(chunks, out.Bytes())
	}
	return chunks
}

var words = strings.Fields("the server accepted a request from 10.0.0.7 and wrote status=200 in 14ms to /var/log/app.log after retrying connection")

// textLines are from 40 to about 190 columns long.
func textLines(word func(r *rand.Rand, word string) string) [][]byte {
	return generate(func(r *rand.Rand, out *bytes.Buffer) {
		for room := 40 + r.IntN(135); room > 0; {
			w := words[r.IntN(len(words))]
			out.WriteString(word(r, w) + " ")
			room -= len(w) + 1
		}
		out.WriteString("\r\n")
	})
}

func BenchmarkEmulatorASCII(b *testing.B) {
	race(b, textLines(func(_ *rand.Rand, word string) string { return word }), hinshun, charm)
}

func BenchmarkEmulatorSGR(b *testing.B) {
	race(b, textLines(func(r *rand.Rand, word string) string {
		return fmt.Sprintf("\x1b[38;5;%dm%s", 16+r.IntN(240), word)
	}), hinshun, charm)
}

func BenchmarkEmulatorCJK(b *testing.B) {
	emoji := strings.Fields("😀 🚀 🎉 🔥 🌍 ✅ 🐛 👍🏽 👩‍💻 🇯🇵")
	race(b, generate(func(r *rand.Rand, out *bytes.Buffer) {
		for range 20 + r.IntN(75) {
			if r.IntN(10) == 0 {
				out.WriteString(emoji[r.IntN(len(emoji))])
			} else {
				out.WriteRune(0x4e00 + r.Int32N(5000))
			}
		}
		out.WriteString("\r\n")
	}), charm)
}

func BenchmarkEmulatorRGB(b *testing.B) {
	row := 0
	race(b, generate(func(r *rand.Rand, out *bytes.Buffer) {
		fmt.Fprintf(out, "\x1b[%dH", row%height+1)
		for range width {
			fmt.Fprintf(out, "\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm%c",
				r.IntN(256), r.IntN(256), r.IntN(256), r.IntN(256), r.IntN(256), r.IntN(256), 'a'+r.IntN(26))
		}
		row++
	}), charm)
}

// race times flipbook and each peer, and checks that they end with the same screen.
func race(b *testing.B, chunks [][]byte, peers ...emulator) {
	play := func(b *testing.B, w io.Writer) (size int64) {
		for _, chunk := range chunks {
			if _, err := w.Write(chunk); err != nil {
				b.Fatal(err)
			}
			size += int64(len(chunk))
		}
		return size
	}
	reference, want := flipbook.new()
	size := play(b, reference)
	for _, e := range append([]emulator{flipbook}, peers...) {
		b.Run(e.name, func(b *testing.B) {
			w, got := e.new()
			b.SetBytes(size)
			for b.Loop() {
				play(b, w)
			}
			for i := range width * height {
				// The emulators differ on the text colour of a blank, and on the second half of a wide glyph.
				got, want := got(i%width, i/width), want(i%width, i/width)
				if got != want && (got.text != want.text || strings.TrimSpace(got.text) != "") {
					b.Fatalf("col %d, row %d: got %v, want %v", i%width, i/width, got, want)
				}
			}
		})
	}
}
