package vt_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

// escaped turns each ^ into ESC.
func escaped(s string) string { return strings.ReplaceAll(s, "^", "\x1b") }

func play(width, height int, output string, options ...vt.Option) *vt.Terminal {
	term := vt.New(width, height, options...)
	term.WriteString(escaped(output))
	return term
}

// sketch gives the rows between bars, with # for an image, and then the cursor.
func sketch(f cell.Frame) string {
	rows := make([]string, f.Height())
	for row := range rows {
		for col := range f.Width() {
			if c := f.Cell(col, row); c.Image {
				rows[row] += "#"
			} else {
				rows[row] += c.Text
			}
		}
		rows[row] = strings.TrimRight(rows[row], " ")
	}
	return fmt.Sprintf("%s %d,%d", strings.Join(rows, "|"), f.Cursor().Col, f.Cursor().Row)
}

const full = "abcdeFGHIJklmnoPQRST"

func TestScreen(t *testing.T) {
	for _, tt := range []struct{ name, output, want string }{
		{"wrap is pending", "abcde", "abcde||| 4,0"},
		{"wrap", "abcdef", "abcde|f|| 1,1"},
		{"style keeps the wrap", "abcde^[mf", "abcde|f|| 1,1"},
		{"return cancels the wrap", "abcde\rx", "xbcde||| 1,0"},
		{"backspace from the wrap", "abcde\bx", "abcxe||| 4,0"},
		{"no wrap", "^[?7labcdefg", "abcdg||| 4,0"},
		{"reverse wrap", "^[?45habcdef\b\bx", "abcdx|f|| 4,0"},
		{"scroll", full + "u", "FGHIJ|klmno|PQRST|u 1,3"},
		{"newline mode", "a\nb^[20h\nc", "a| b|c| 1,2"},
		{"relative moves", "^[2B^[3Ca^[A^[3Db^[9A^[9Cc", "    c| b|   a| 4,0"},
		{"line moves", "ab^[2Ec^[Fd^[4`e^[4df^[H^[e^[2ag", "ab|d ge|c|    f 3,1"},
		{"huge position", "^[99999999999;99999999999Hx", "|||    x 4,3"},
		{"tabs", "^[2G^H^[4G^H\r\ta\tb^[2Zc^[3g\r\td", " c bd||| 4,0"},
		{"one tab cleared", "^[2G^H^[4G^H^[2G^[g\r\ta^[?5W\r\tb", "   ab||| 4,0"},
		{"erase below", full + "^[2;3H^[J", "abcde|FG|| 2,1"},
		{"erase above", full + "^[2;3H^[1J", "|   IJ|klmno|PQRST 2,1"},
		{"erase in line", full + "^[1;3H^[K^[B^[1K^[B^[2K^[B^[2X", "ab|   IJ||PQ  T 2,3"},
		{"erase in line while wrap is pending", "abcde^[Kf", "abcdf||| 4,0"},
		{"insert and delete", full + "^[1;2H^[2@^[B^[2P^[B^[9P^[B^[4hx", "a  bc|FIJ|k|PxQRS 2,3"},
		{"insert lines", full + "^[2;3r^[2;3H^[L", "abcde||FGHIJ|PQRST 0,1"},
		{"delete lines", full + "^[2;3r^[2;3H^[M", "abcde|klmno||PQRST 0,1"},
		{"lines outside the margins", full + "^[2;3r^[M^[L", "abcde|FGHIJ|klmno|PQRST 0,0"},
		{"scroll by two", full + "^[2T^[3S", "FGHIJ||| 4,3"},
		{"reverse index", full + "^[2;3r^[2H^M", "abcde||FGHIJ|PQRST 0,1"},
		{"below the margins nothing scrolls", full + "^[1;2r^[4H\n", "abcde|FGHIJ|klmno|PQRST 0,3"},
		{"margins stop the cursor", "^[2;3r^[9Ba^[9Ab", "| b|a| 2,1"},
		{"origin", "^[2;3r^[?6ha^[9;2Hb", "|a| b| 2,2"},
		{"side margins", full + "^[?69h^[2;4s^[4;2Hwxyz", "aGHIe|FlmnJ|kwxyo|Pz  T 2,3"},
		{"side margins scroll down", full + "^[?69h^[2;4s^[T", "a   e|FbcdJ|kGHIo|PlmnT 0,0"},
		{"columns", full + "^[1;2r^[2G^['}^[3;4r^[3;2H^[2'~", "a bcd|F GHI|kno|PST 1,2"},
		{"sideways", "abcde^[2 @^[ A\r^6^[5G^9", " cde||| 4,0"},
		{"rectangles", full + "^[42;1;1;2;2$x^[4;4$z^[1;2;1;3;1;3;4$v", "**cde|**HIJ|klm*c|PQR 4,3"},
		{"repeat", "a^[6b\r^[2b", "aaaaa|aa|| 0,1"},
		{"save and restore", "^[2;2H^(0^7^(B^[Hq^8q", "q| ─|| 2,1"},
		{"restore keeps the wrap", "abcde^[s^[H^[uf", "abcde|f|| 1,1"},
		{"alternate screen", "ab^[?1049hc", "  c||| 3,0"},
		{"back from it", "ab^[?1049h\ncd^7^[?1049le", "abe||| 3,0"},
		{"mode 47 keeps it", "^[?47ha^[?47lb^[?47h", "a||| 2,0"},
		{"mode 1047 erases it", "^[?1047ha^[?1047l^[?47h", "||| 1,0"},
		{"charsets", "^)0^*A\x0eq\x0fq^N##", "─q£#||| 4,0"},
		{"132 columns", full + "^[2;3r^[?3hx^[9B", "x||| 1,3"},
		{"alignment", "^#8", "EEEEE|EEEEE|EEEEE|EEEEE 0,0"},
		{"full reset", "ab^[?1049h^(0^cq", "q||| 1,0"},
		{"soft reset", "ab\r^[4h^(0^[!pq", "qb||| 1,0"},
		{"a program cannot resize", "^[8;1;1t", "||| 0,0"},
		{"wide wraps whole", "abcd世", "abcd|世|| 2,1"},
		{"half of a wide glyph overwritten", "世界^[2Gxy", " xy||| 3,0"},
		{"half of a wide glyph pushed off", "abc世\r^[@", " abc||| 0,0"},
		{"marks", "e\u0301^[m\u0302x", "e\u0301\u0302x||| 2,0"},
		{"a mark in the last column", "abcde\u0301", "abcde\u0301||| 4,0"},
		{"a cluster", "👩‍🚀x", "👩‍🚀x||| 3,0"},
		{"a move ends a cluster", "👩^[3G🏽", "👩🏽||| 4,0"},
		{"a cluster grows past the edge", "abcd❤️", "abcd|❤️|| 2,1"},
		{"a cluster grows in insert mode", "ab\r^[4h❤️", "❤️ab||| 2,0"},
		{"stray bytes", "\xe4\xb8a\u0085\x7f", "\ufffd\ufffda||| 3,0"},
		{"unknown sequences", "^[?9999h^[1;2z^]999;x\a^Px^\\^_y^\\^[1:2Ha", "a||| 1,0"},
	} {
		if got := sketch(play(5, 4, tt.output).Frame()); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestCodePointWidths(t *testing.T) {
	for text, want := range map[string]int{"👩‍🚀": 4, "❤️": 1, "👍🏽": 4, "🇯🇵": 2, "e\u0301": 1, "\u1100\u1161": 2, "का": 2, "世": 2} {
		f := play(9, 1, text, vt.CodePointWidths()).Frame()
		if f.Cursor().Col != want || f.Text() != text {
			t.Errorf("%q shows as %q in %d columns, want %d", text, f.Text(), f.Cursor().Col, want)
		}
	}
}

func TestStyles(t *testing.T) {
	for output, want := range map[string]string{
		"^[1;4:3;31;48;2;1;2;3mx":     "fg=red bg=#010203 bold underline-curly",
		"^]8;id=1;http://a;b^\\^[mx":  `link="http://a;b"`,
		"^]8;;u\a^]8;;\ax":            "plain",
		"^[1;4;44m^[2J":               "bg=blue",
		"^[44m^[L":                    "bg=blue",
		"^[44m^[9P":                   "bg=blue",
		"^[44m^[?1049h":               "bg=blue",
		"^[1m^7^[0;3m^8x":             "bold",
		"^[31m❤^[32m\ufe0f":           "fg=red",
		"^[>4;1m^[?4mx":               "plain",
		"^[4m世^[m^[2Gx":               "underline",
		"^]8;;u\a^[?1049h^[?1049l^8x": `link="u"`,
	} {
		if got := play(5, 2, output).Frame().Cell(0, 0).Style.String(); got != want {
			t.Errorf("%q: got %s, want %s", output, got, want)
		}
	}
}

func TestScrollback(t *testing.T) {
	for output, want := range map[string]string{
		"1^E2^E3^E4":             "1",
		"1^E2^E3^E4^E5^E6^E7^E8": "3\n4\n5",
		"1^E2^[1;2r^[9S":         "1\n2",
		"1^[H^[M":                "1",
		"1^E2^[2;3r^[9S":         "",
		"^[?1049h1^[S":           "",
		"1^[S^[3J":               "",
		"1^[S^c":                 "",
	} {
		if got := play(5, 3, output, vt.Scrollback(3)).Scrollback().Text(); got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
	const text = "one two three\nabcd世\n\nend"
	if got := play(5, 2, "^[20h"+text+"\n").Transcript(); got != text {
		t.Errorf("got the transcript %q, want %q", got, text)
	}
}

func TestResize(t *testing.T) {
	for _, tt := range []struct {
		name, before  string
		width, height int
		after, want   string
	}{
		{"narrower", "abcdeab世", 3, 4, "", "abc|ab|| 2,1"},
		{"wider", "abcde", 12, 4, "f\tg", "abcdef  g||| 9,0"},
		{"shorter loses the rows below", full + "^[2H", 5, 2, "", "abcde|FGHIJ 0,1"},
		{"shorter scrolls", full + "^[3H", 5, 2, "", "FGHIJ|klmno 0,1"},
		{"taller takes lines back", full + "u", 5, 6, "", "abcde|FGHIJ|klmno|PQRST|u| 1,4"},
		{"margins are reset", "a^[1;2r", 5, 3, "\n\n", "a|| 0,2"},
		{"the hidden screen follows its cursor", full + "\r^[?1049h^[H", 5, 2, "^[?1049l", "klmno|PQRST 0,1"},
		{"an unfinished update stays hidden", "a世^[?2026h\rx", 2, 2, "", "a| 1,0"},
	} {
		term := play(5, 4, tt.before)
		term.Resize(tt.width, tt.height)
		term.WriteString(escaped(tt.after))
		if got := sketch(term.Frame()); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestSynchronizedUpdate(t *testing.T) {
	term := play(5, 1, "old^[?2026h\rnew^]2;t\a^[?2026h^[6n")
	before := term.Frame()
	if got := term.PartialFrame().Text(); got != "new" || !term.Modes().Synchronized || term.TakeReplies() == nil {
		t.Errorf("the update has not been applied beneath: %q", got)
	}
	term.WriteString("\x1b[?2026l")
	if after := term.Frame(); before.Text()+before.Title() != "old" || after.Text()+after.Title() != "newt" {
		t.Errorf("got %q during the update and %q after it", before.Text(), after.Text())
	}
}

func TestEffects(t *testing.T) {
	term := play(5, 1, "\a\a^]0;a\u009cb\a^[22t^]2;c\a^[23t^]52;c;aGk=\a^]52;c;?\a^]9;done\a^]9;4;1;50\a^]9;42\a^]777;notify;T;b;c^\\")
	got := fmt.Sprintf("%d %s %s %q", term.Bells(), term.Frame().Title(), term.Clipboard(), term.Notifications())
	if want := `2 ab hi ["done" "42" "T: b;c"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	term := play(100, 1, "a^[9999999b^]2;"+strings.Repeat("世", 5000)+"\a"+strings.Repeat("^[c", 200_000))
	if got := len(term.Transcript()); got != 1+65535 {
		t.Errorf("a repeat gave %d characters", got)
	}
	if got := len(term.Frame().Title()); got != 4095 {
		t.Errorf("the title has %d bytes", got)
	}
	if got := len(term.TakeReplies()); got > 1<<20+20 {
		t.Errorf("%d bytes of replies are waiting", got)
	}
	if got := play(5, 1, "e"+strings.Repeat("\u0301", 1000)+"x").Frame(); len(got.Cell(0, 0).Text) != 127 || got.Cell(1, 0).Text != "x" {
		t.Errorf("endless marks gave %q", got.Text())
	}
	for _, misuse := range []func(){
		func() { vt.New(0, 1) },
		func() { vt.New(1, 1).Resize(1, vt.MaxSize+1) },
		func() { vt.New(vt.MaxSize, vt.MaxCells/vt.MaxSize+1) }, // whose state would not load
		func() { vt.New(1, 1).Resize(vt.MaxSize, vt.MaxSize) },
		func() { vt.CellSize(0, 1) },
		func() { vt.Scrollback(-1) },
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.HasPrefix(message, "vt: ") {
					t.Errorf("got the panic %q", message)
				}
			}()
			misuse()
		}()
	}
}

func TestLinksNeverRunOut(t *testing.T) {
	term := play(4, 3, "^]8;;first\a👩‍🚀^]8;;\a^[2;3r^[2H")
	early := term.Frame()
	for i := range 70_000 {
		fmt.Fprintf(term, "\x1b]8;;%d\ax", i)
	}
	f := term.Frame()
	got := []string{early.Cell(0, 0).Style.Link, f.Cell(0, 0).Style.Link, f.Cell(0, 0).Text, f.Cell(3, 2).Style.Link}
	if want := []string{"first", "first", "👩‍🚀", "69999"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConcurrentUse(t *testing.T) {
	term := vt.New(8, 2)
	var wg sync.WaitGroup
	wg.Go(func() {
		for i := range 300 {
			for _, b := range fmt.Appendf(nil, "\x1b[?2026h\x1b[H%d\r\n%[1]d\x1b[?2026l", i) {
				term.Write([]byte{b})
			}
		}
	})
	for range 300 {
		if f := term.Frame(); f.Row(0) != f.Row(1) {
			t.Errorf("saw half an update:\n%v", f)
		}
	}
	wg.Wait()
}

func TestEmojiEndWhereTheirClustersDo(t *testing.T) {
	pieces := []string{"世", "👩", "\u200d", "🇯", "🏽", "\ufe0f", "\u0600", "क\u094d", "ष"}
	for i := range 9 * 9 * 9 {
		text := "👩" + pieces[i%9] + pieces[i/9%9] + pieces[i/81]
		// A terminal that has been saved knows nothing of the glyph before its cursor.
		whole, resumed := vt.New(12, 1), vt.New(12, 1)
		whole.WriteString(text)
		for _, r := range text {
			resumed = reopened(t, resumed)
			resumed.WriteString(string(r))
		}
		if err := vt.Compare(whole, resumed); err != nil {
			t.Fatalf("%+q: %v", text, err)
		}
	}
}
