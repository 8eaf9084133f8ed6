package ansi

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
)

func apply(pen grid.Pen, s string) grid.Pen {
	var p Parser
	if s != "" {
		p.Next(s)
		pen = ApplySGR(pen, &p.Params)
	}
	return pen
}

func TestApplySGR(t *testing.T) {
	var plain grid.Pen
	for params, want := range map[string]grid.Pen{
		"1;31;":              plain,
		"1;2;3;22":           plain.WithAttrs(grid.Italic),
		"5;7;8;9":            plain.WithAttrs(grid.Blink | grid.Reverse | grid.Hidden | grid.Strike),
		"91;104":             plain.WithFg(grid.Palette(9)).WithBg(grid.Palette(12)),
		"38;5;200;1":         plain.WithFg(grid.Palette(200)).WithAttrs(grid.Bold),
		"48;2;1;2;3;4":       plain.WithBg(grid.RGB(1, 2, 3)).WithUnderline(1),
		"38:2::1:2:3;21":     plain.WithFg(grid.RGB(1, 2, 3)).WithUnderline(2),
		"58:2:1:2:3;4:3":     plain.WithUnderlineColor(grid.RGB(1, 2, 3)).WithUnderline(3),
		"4;4:0;7:1;4:9":      plain,
		"31;38;5;256;38;2;1": plain.WithFg(grid.Palette(1)),
		"38":                 plain,
	} {
		if got := apply(plain, "\x1b["+params+"m"); got != want {
			t.Errorf("%s: got %x, want %x", params, got, want)
		}
	}
}

func TestAppendSGRIsShort(t *testing.T) {
	for _, tt := range []struct{ from, to, want string }{
		{"1;31", "", "\x1b[m"},
		{"1;31", "1;32", "\x1b[32m"},
		{"1;3;31", "32", "\x1b[0;32m"},
		{"1;2;38;5;99", "2;38;5;99", "\x1b[22;2m"},
		{"", "4:3;58;2;1;2;3;48;2;0;10;255", "\x1b[4:3;58:2::1:2:3;48;2;0;10;255m"},
		{"7", "7", ""},
	} {
		from, to := apply(grid.Pen{}, "\x1b["+tt.from+"m"), apply(grid.Pen{}, "\x1b["+tt.to+"m")
		if got := string(AppendSGR(nil, from.WithLink(3), to)); got != tt.want {
			t.Errorf("%s to %s: got %q, want %q", tt.from, tt.to, got, tt.want)
		}
	}
}

func TestAppendSGRRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	color := func() grid.Color {
		n := r.Uint32()
		return []grid.Color{0, grid.Palette(uint8(n % 17)), grid.Palette(uint8(n)), grid.RGB(uint8(n), uint8(n>>8), 255)}[r.IntN(4)]
	}
	var from grid.Pen
	for i := range 20000 {
		to := from.WithFg(color()).WithBg(color()).WithUnderlineColor(color()).
			WithAttrs(grid.Attrs(r.IntN(128))).WithUnderline(grid.Underline(r.IntN(6)))
		sgr := string(AppendSGR(make([]byte, 0, i%2*512), from, to))
		if got := apply(from, sgr); got != to {
			t.Fatalf("%q takes %x to %x, want %x", sgr, from, got, to)
		}
		from = to
	}
}

func TestRuns(t *testing.T) {
	type run struct {
		text string
		pen  grid.Pen
	}
	bold := grid.Pen{}.WithAttrs(grid.Bold)
	in := "a\n\x1b[1mb\x1b[2J" + string(AppendLink(nil, "u\a;v")) + "c\x1b[md\x1b]8;;\a\x1b]0;title\a\te\x1b["
	link := func(url string) grid.LinkID { return grid.LinkID(len(url)) }
	var got []run
	Runs(in, link, func(text string, pen grid.Pen) bool { got = append(got, run{text, pen}); return true })
	want := []run{{"a\n", grid.Pen{}}, {"b", bold}, {"c", bold.WithLink(3)}, {"d", grid.Pen{}.WithLink(3)}, {"\te", grid.Pen{}}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { Runs(in, link, func(string, grid.Pen) bool { return true }) }); n > 0 {
		t.Errorf("Runs allocates %v times", n)
	}
}

func BenchmarkAppendSGR(b *testing.B) {
	buf := make([]byte, 0, 1<<20)
	for b.Loop() {
		var from grid.Pen
		out := buf
		for i := range 12000 {
			to := from.WithFg(grid.RGB(uint8(i), uint8(i>>2), 7)).WithBg(grid.RGB(uint8(i*3), 200, uint8(i>>4)))
			out, from = AppendSGR(out, from, to), to
		}
	}
}
