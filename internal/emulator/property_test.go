package emulator

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/tui/cell"
)

// fragments make random output. ^ stands for ESC, and each % for a small number.
var fragments = strings.Split(strings.ReplaceAll(
	"a|hello world|lqk#| |世|世界語|é|e\u0301|\u0301|👩|\u200d|🚀|👩\u200d🚀|❤|\ufe0f|🇺|🏽|\u1100|\u1161|क\u094d|ष|\u093e|\u200b|\u0600|\u0085|\xe4\xb8|\xff|"+
		"\r\n|\r\n|\n|\r|\b|\t|\a|\x0e|\x0f|\x18|\x7f|^|^[|^]|^P|^_x|^\\|^6|^7|^8|^9|^=|^D|^E|^H|^M|^N|^O|^n|^#8|^(0|^)0|^*A|^(B|"+
		"^[%A|^[%B|^[%C|^[%D|^[%E|^[%F|^[%G|^[%;%H|^[%;%H|^[%I|^[%Z|^[%d|^[%e|^[%a|^[%@|^[%P|^[%X|^[%J|^[K|^[%K|^[%L|^[%M|^[%S|^[%T|^[%b|^[%g|"+
		"^[%;%r|^[r|^[?69h^[%;%s|^[?69l|^[s|^[u|^[% @|^[% A|^[%'}|^[%'~|^[% q|^[65;%;%;%;%$x|^[%;%;%;%$z|^[%;%;%;%;1;%;%$v|^[!p|"+
		"^[1\"q|^[%\"q|^V|^W|^[?%J|^[?%K|^[%;%;%;%${|^[58:2::1:%:3m|^[%%b|"+
		"^[m|^[%m|^[4%m|^[4:%;58:5:%m|^[38;2;%;%;%m|^[4h|^[4l|^[20h|^[?%h|^[?%l|^[?6h|^[?7l|^[?7h|^[?25l|^[?45h|^[?80h|^[?80l|^[?8452h|"+
		"^[?47h|^[?47l|^[?1047l|^[?1049h|^[?1049l|^[?100%h|^[?100%l|^[?2026h|^[?2026l|^[?6;7;47;1002s|^[?6;7;47;1002r|^[>4;%m|^[>%u|^[<u|^[=%;%u|"+
		"^]2;t%\a|^[22t|^[23t|^]8;;u%^\\|^]8;;\a|^]4;%;#12345%\a|^]11;rgb:%/0/0\a|^]104\a|^[6n|^[8;%;%t|^]7342;wrapped\a|"+
		"^Pq\"1;1;%5;%5#1~^\\|^P0;1q\"1;1;30;45#2!%?~^\\|"+
		"^_Ga=T,f=24,s=1,v=1,c=%,r=%,z=-%;/wAA^\\|^_Ga=T,i=%,p=%,s=1,v=1,c=%,r=%,X=%,C=1;AP8AgA==^\\|^_GI=%,f=24,s=2,v=1,m=1;AAD/^\\|^_Gi=%,f=24,s=1,v=1,m=1^\\|^_Gm=0;AAD/^\\|"+
		"^_Ga=p,i=%,p=%,r=%,x=%^\\|^_Ga=p,I=%^\\|^_Ga=T,U=1,i=1,f=24,s=1,v=1,c=%,r=%;/wAA^\\|^[31m\U0010eeee\u030d\U0010eeee|"+
		"^_Ga=d^\\|^_Ga=d,d=I,i=%,p=%^\\|^_Ga=d,d=C^\\|^_Ga=d,d=y,y=%^\\",
	"^", "\x1b"), "|")

func randomOutput(r *rand.Rand, n int) []byte {
	var out []byte
	for range n {
		for _, b := range []byte(fragments[r.IntN(len(fragments))]) {
			if b == '%' {
				b = byte('0' + r.IntN(1+r.IntN(10)))
			}
			out = append(out, b)
		}
	}
	return out
}

func randomTerminals(r *rand.Rand) (a, b *Terminal) {
	options := []Option{Scrollback(r.IntN(6))}
	if r.IntN(3) == 0 {
		options = append(options, CodePointWidths(), Background(cell.White), CellSize(8, 16), KittyGraphics())
	}
	width, height := 1+r.IntN(10), 1+r.IntN(7)
	return New(width, height, options...), New(width, height, options...)
}

// describe lists a terminal's fields without the help of the saved state, so that it
// notices what the state leaves out.
func describe(t *Terminal) string {
	var b strings.Builder
	images := map[*grid.Image]int{}
	row := func(cells []grid.Cell, refs *grid.Refs) {
		for _, c := range cells {
			if id, col, row := c.Tile(); c.IsImage() {
				img := refs.Image(id)
				if images[img] == 0 {
					images[img] = len(images) + 1
				}
				fmt.Fprintf(&b, "%d%q%v%v%d,%d ", images[img], img.Raw, img.CellSize, img.Background, col, row)
			} else if c == (grid.Cell{}) {
				b.WriteByte('.')
			} else {
				fmt.Fprintf(&b, "%q%d%x%s ", refs.Text(c), c.Width(), c.Pen().WithLink(0), refs.URL(c.Pen().Link()))
			}
		}
	}
	for _, l := range slices.Concat(t.scrollback.all(), t.main.lines, t.alt.lines) {
		row(l.cells, &t.table.Refs)
		fmt.Fprintln(&b, l.wrap)
	}
	if t.held != nil {
		clear(images)
		for _, cells := range t.held.Rows {
			row(cells, &t.held.Refs)
		}
		fmt.Fprintln(&b, t.held.Cursor, t.held.Title)
		for row := range t.height {
			fmt.Fprint(&b, t.held.WrapOf(row))
		}
	}
	for _, g := range []graphics{t.main.graphics, t.alt.graphics, t.heldGraphics} {
		for _, img := range g.images {
			fmt.Fprintln(&b, img.id, img.number, img.format, img.compression, img.size, string(img.data))
		}
		for _, p := range g.direct {
			fmt.Fprintln(&b, slices.Index(g.images, p.image), p.keys, p.cellSize, p.at, p.bounds())
		}
		for _, p := range g.virtual {
			fmt.Fprintln(&b, slices.Index(g.images, p.image), p.keys, p.cellSize)
		}
		fmt.Fprintln(&b, g.bytes)
	}
	fmt.Fprintln(&b, t.upload)
	c := t.cursor
	c.pen = c.pen.WithLink(0)
	fmt.Fprintln(&b, c, t.table.URL(t.pen.Link()), t.last != printedNothing, t.singleShift, t.shape, t.screen == t.alt)
	fmt.Fprintln(&b, t.main.saved, t.main.kitty, t.main.kittyStack, t.alt.saved, t.alt.kitty, t.alt.kittyStack)
	fmt.Fprintln(&b, t.top, t.bottom, t.left, t.right, t.tabs, t.modes, t.savedModes, t.modifyOtherKeys, t.colors, t.protection)
	fmt.Fprintf(&b, "%v %q %q %q", t.config, t.title, t.titles, t.parser.AppendPending(nil))
	return b.String()
}

func checkInvariants(t *Terminal) error {
	col, row := t.home()
	if t.col < col || t.row < row || t.col >= t.width || t.row >= t.height || t.origin && (!t.withinRows() || !t.withinColumns()) {
		return fmt.Errorf("the cursor has strayed to %d, %d", t.col, t.row)
	}
	t.Frame()
	for i, l := range slices.Concat(t.main.lines, t.alt.lines, t.scrollback.all()) {
		shown := func(c, s grid.Cell) bool { return c.Unprotected() == s }
		if !slices.EqualFunc(l.cells, l.snapshot(t.hasProtected), shown) || len(l.cells) != t.width {
			return fmt.Errorf("line %d has a stale snapshot or the wrong width", i)
		}
		for col, c := range l.cells {
			tailNext := col+1 < t.width && l.cells[col+1].IsTail()
			if c.IsWide() != tailNext || c.IsTail() && col == 0 || col >= l.used && c != (grid.Cell{}) {
				return fmt.Errorf("line %d is broken at column %d", i, col)
			}
		}
	}
	return nil
}

// checkSaveAt writes output whole to one terminal, and to its twin byte by byte, with a
// save and a load after cut bytes.
func checkSaveAt(whole, twin *Terminal, output []byte, cut int) error {
	whole.Write(output)
	for i := range cut {
		twin.Write(output[i : i+1])
		if err := checkInvariants(twin); err != nil {
			return fmt.Errorf("after %q: %w", output[:i+1], err)
		}
	}
	state := twin.State()
	loaded, err := Load(bytes.NewReader(state))
	if err != nil {
		return fmt.Errorf("loading %q: %w", state, err)
	}
	if got, want := describe(loaded), describe(twin); got != want {
		return fmt.Errorf("%q loads as\n%s\nwant\n%s", state, got, want)
	}
	if again := loaded.State(); !bytes.Equal(again, state) {
		return fmt.Errorf("%q saves again as %q", state, again)
	}
	loaded.Write(output[cut:])
	if got, want := describe(loaded), describe(whole); got != want {
		return fmt.Errorf("cut at %d gives\n%s\nwant\n%s", cut, got, want)
	}
	if got := append(twin.TakeReplies(), loaded.TakeReplies()...); !bytes.Equal(got, whole.TakeReplies()) {
		return fmt.Errorf("cut at %d changes the replies to %q", cut, got)
	}
	return Compare(loaded, whole)
}

func TestSaveAtAnyByte(t *testing.T) {
	proptest.Random(t, 15, func(t *rapid.T, r *rand.Rand) {
		whole, twin := randomTerminals(r)
		for range r.IntN(3) {
			output, width, height := randomOutput(r, 20), 1+r.IntN(10), 1+r.IntN(7)
			for _, term := range []*Terminal{whole, twin} {
				term.Write(output)
				term.Resize(width, height)
			}
		}
		output := randomOutput(r, 1+r.IntN(40))
		if err := checkSaveAt(whole, twin, output, r.IntN(len(output)+1)); err != nil {
			t.Fatalf("%dx%d, %q: %v", whole.width, whole.height, output, err)
		}
	})
}

func TestSaveAtEveryByteOfTheSample(t *testing.T) {
	for cut := range len(everything) + 1 {
		if err := checkSaveAt(New(12, 5), New(12, 5), []byte(everything), cut); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRecordingReplaysToTheSameState(t *testing.T) {
	proptest.Random(t, 3, func(t *rapid.T, r *rand.Rand) {
		live, _ := randomTerminals(r)
		before := randomOutput(r, 30)
		cut := r.IntN(len(before))
		live.Write(before[:cut])
		var file bytes.Buffer
		stop := live.Record(&file)
		live.Write(before[cut:])
		for range 3 {
			live.WriteString("\x18\x1b[m") // a resize inside a sequence is marked after it
			live.Resize(1+r.IntN(10), 1+r.IntN(7))
			live.SetCellSize(5+r.IntN(2), 10)
			live.Write(randomOutput(r, 20))
		}
		if err := stop(); err != nil {
			t.Fatal(err)
		}
		replayed, err := Replay(&file)
		if err == nil {
			err = Compare(replayed, live)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// Whatever a Frame can hold, the terminal lays out in the same cells.
func TestClustersAgreeWithCell(t *testing.T) {
	runes := []rune("a1#世é\u0301👩\u200d🚀❤⌚\ufe0f\ufe0e\u20e3🇺🇸🏽\u1100\u1161\u11a8가कष\u094d\u093e\u0e01\u0e33\uff76\uff9e\U000e0067")
	proptest.Random(t, 30, func(t *rapid.T, r *rand.Rand) {
		text := "x"
		for range 6 {
			text += string(runes[r.IntN(len(runes))])
		}
		var got, want []cell.Cell
		for cluster, width := range cell.Graphemes(text) {
			want = append(want, cell.Cell{Text: cluster, Width: width})
		}
		if slices.ContainsFunc(want, func(c cell.Cell) bool { return c.Width == 0 }) {
			return
		}
		term := New(20, 1)
		term.WriteString(text)
		frame := term.Frame()
		for col := 0; col < frame.Cursor().Col; col += frame.Cell(col, 0).Width {
			got = append(got, frame.Cell(col, 0))
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%+q: got %+v, want %+v", text, got, want)
		}
	})
}

func FuzzTerminal(f *testing.F) {
	f.Add([]byte(everything), uint8(12), uint8(5), uint16(200))
	for seed := range uint64(20) {
		f.Add(randomOutput(rand.New(rand.NewPCG(seed, 4)), 25), uint8(seed), uint8(seed/2), uint16(seed*5))
	}
	f.Fuzz(func(t *testing.T, output []byte, width, height uint8, cut uint16) {
		options := []Option{Scrollback(4)}
		if width > 127 {
			options = append(options, CodePointWidths())
		}
		w, h := 1+int(width%16), 1+int(height%8)
		if err := checkSaveAt(New(w, h, options...), New(w, h, options...), output, int(cut)%(len(output)+1)); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzReplay(f *testing.F) {
	term := New(12, 5)
	term.WriteString(everything)
	f.Add(term.State())
	f.Add([]byte(`{"version":2,"width":9,"height":2}` + "\n" + `[1,"o","a"]` + "\n" + `[2,"r","3x3"]`))
	f.Add([]byte("Script started on 2026-01-01 00:00:00+00:00 [TERM=\"x\" COLUMNS=\"9\" LINES=\"2\"]\na\nScript done on then\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		term, err := Replay(bytes.NewReader(file), ReplaySize(10, 4))
		if term.width*term.height > 1000 {
			return
		}
		if broken := checkInvariants(term); broken != nil {
			t.Fatal(broken)
		}
		if err != nil {
			return
		}
		loaded, err := Load(bytes.NewReader(term.State()))
		if err == nil {
			err = Compare(loaded, term)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func TestRepeatIsPrinting(t *testing.T) {
	proptest.Random(t, 15, func(t *rapid.T, r *rand.Rand) {
		repeated, printed := randomTerminals(r)
		before, glyph, n := string(randomOutput(r, r.IntN(15)))+"\x18\x1b[m\x1b(B\x0f.", []string{"x", "世"}[r.IntN(2)], 1+r.IntN(150)
		repeated.WriteString(before + glyph + fmt.Sprintf("\x1b[%db\a", n))
		printed.WriteString(before + strings.Repeat(glyph, n+1) + "\a")
		if err := Compare(repeated, printed); err != nil {
			t.Fatalf("%dx%d, %q and %d more of %s: %v", printed.width, printed.height, before, n, glyph, err)
		}
	})
}
