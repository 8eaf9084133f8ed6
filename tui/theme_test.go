package tui_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// contrast is the ratio of the Web Content Accessibility Guidelines.
func contrast(a, b tui.Color) float64 {
	luminance := func(c tui.Color) (sum float64) {
		r, g, b := c.RGB()
		for weight, channel := range map[float64]uint8{0.2126: r, 0.7152: g, 0.0722: b} {
			if v := float64(channel) / 255; v <= 0.04045 {
				sum += weight * v / 12.92
			} else {
				sum += weight * math.Pow((v+0.055)/1.055, 2.4)
			}
		}
		return sum + 0.05
	}
	return math.Exp(math.Abs(math.Log(luminance(a) / luminance(b))))
}

func themeOf(wrap func(tui.Node) tui.Node, background tui.Color) (theme tui.Theme) {
	caps := testkit.Capabilities(tui.Capabilities{Colors: tui.TrueColor, Background: background})
	testkit.Render(wrap(tui.Draw(func(c tui.Canvas) { theme = *c.Theme() })), 1, 1, caps)
	return theme
}

func TestTheFinishedThemesHaveContrast(t *testing.T) {
	if got := contrast(cell.Hex(0), cell.Hex(0xffffff)); math.Abs(got-21) > 0.05 {
		t.Fatalf("black on white is %v", got)
	}
	for name, theme := range tui.Themes() {
		if theme.Backdrop == 0 { // a plain one
			continue
		}
		want := func(what string, a, b tui.Color, least float64) {
			if got := contrast(a, b); got < least {
				t.Errorf("%s: %s has a contrast of %.2f, want %v", name, what, got, least)
			}
		}
		ground := theme.Base.Bg
		want("text", theme.Base.Fg, ground, 7)
		for what, style := range map[string]tui.Style{
			"Selection": theme.Selection, "InactiveSelection": theme.InactiveSelection, "Field": theme.Field,
			"Surface": theme.Surface, "Button": theme.Button, "PrimaryButton": theme.PrimaryButton,
		} {
			want("the text of "+what, style.Fg, style.Bg, 4.5)
			want("the fill of "+what, style.Bg, ground, 1.1)
		}
		for i, style := range append([]tui.Style{theme.Muted, theme.Accent, theme.Indicator, theme.Success, theme.Warning, theme.Error}, theme.Series[:]...) {
			want(fmt.Sprint("colour ", i), style.Fg, ground, 4.5)
			want(fmt.Sprint("colour ", i, " in a field"), style.Fg, theme.Field.Bg, 4.5)
		}
		want("Border", theme.Border.Fg, ground, 2)
		want("a focused button beside a primary one", theme.Selection.Bg, theme.PrimaryButton.Bg, 3)
	}
}

func TestButtonsCanBeReadInSixteenColours(t *testing.T) {
	for name, theme := range tui.Themes() {
		if theme.Backdrop == 0 { // a plain one
			continue
		}
		view := tui.Themed(theme, tui.FromTheme(func(theme *tui.Theme) tui.Node {
			return tui.Row(tui.Text("a").Style(theme.Button), tui.Text("b").Style(theme.PrimaryButton))
		}))
		frame := testkit.Render(view, 2, 1, testkit.Capabilities(tui.Capabilities{Colors: tui.Colors16}))
		for col := range 2 {
			style := frame.Cell(col, 0).Style
			reduced := func(c tui.Color) tui.Color {
				return tui.Color(grid.Pen{}.WithFg(grid.Color(c)).Reduce(grid.Colors16).Fg())
			}
			if got := contrast(reduced(style.Fg), reduced(style.Bg)); got < 3 {
				t.Errorf("%s: button %d is %v, with a contrast of %.2f", name, col, style, got)
			}
		}
	}
}

func TestFieldsShowOnAnyGrey(t *testing.T) {
	for name, wrap := range map[string]func(tui.Node) tui.Node{
		"plain":    func(n tui.Node) tui.Node { return n },
		"finished": func(n tui.Node) tui.Node { return tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), n) },
	} {
		for level := 0; level < 256; level += 5 {
			grey := cell.RGB(uint8(level), uint8(level), uint8(level))
			if theme := themeOf(wrap, grey); contrast(theme.Field.Bg, grey) < 1.14 || contrast(theme.Muted.Fg, grey) < 2.9 {
				t.Errorf("%s, on %v: a field is %v and hints are %v", name, grey, theme.Field, theme.Muted)
			}
		}
	}
}

func TestRestyledKeepsLightAndDark(t *testing.T) {
	restyle := func(view tui.Node) tui.Node {
		return tui.Restyled(tui.Theme{Accent: tui.Style{Fg: tui.Magenta}}, view)
	}
	for background, want := range map[tui.Color]tui.Theme{cell.Hex(0xffffff): tui.LightTheme(), cell.Hex(0): tui.DarkTheme()} {
		if got := themeOf(restyle, background); got.Accent.Fg != tui.Magenta || got.Selection != want.Selection {
			t.Errorf("on %v the accent is %v and the selection %v", background, got.Accent, got.Selection)
		}
	}
	if got := testkit.Render(restyle(tui.Text("a")), 1, 1).Cell(0, 0).Style; got != (tui.Style{}) {
		t.Errorf("plain text became %v", got)
	}
}

func TestFromThemeHasTheThemeInForceAndItsOwnSize(t *testing.T) {
	saved := func() tui.Node {
		return tui.FromTheme(func(theme *tui.Theme) tui.Node { return tui.Text("saved").Style(theme.Success) })
	}
	frame := testkit.Render(tui.Themed(tui.PaperTheme(), tui.Column(tui.Row(saved(), tui.Text("!")), tui.Text("next"))), 8, 3, testkit.Wire(t))
	testkit.AssertRows(t, frame, "saved!", "next", "")
	if got := frame.Cell(0, 0).Style.Fg; got != tui.PaperTheme().Success.Fg {
		t.Errorf("the text is %v", got)
	}
}

func TestThePageFadesBehindAModal(t *testing.T) {
	view := tui.Themed(tui.Theme{Base: tui.Style{Fg: cell.Hex(0xffffff), Bg: cell.Hex(0)}, Backdrop: 0.75},
		tui.Layers(tui.Row(tui.Text("a"), tui.Text("b").Bg(cell.Hex(0x800000))), tui.Modal(tui.Text("m")).At(2, 0)))
	frame := testkit.Render(view, 3, 1, testkit.Wire(t))
	if got, want := fmt.Sprint(frame.Cell(0, 0).Style, "|", frame.Cell(1, 0).Style, "|", frame.Cell(2, 0).Style),
		"fg=#404040 bg=#000000|fg=#404040 bg=#200000|fg=#ffffff bg=#000000"; got != want {
		t.Errorf("the styles are %s, want %s", got, want)
	}
	few := testkit.Render(view, 3, 1, testkit.Capabilities(tui.Capabilities{Colors: tui.Colors16}))
	if !few.Cell(0, 0).Style.Dim || few.Cell(2, 0).Style.Dim {
		t.Errorf("with 16 colours the styles are %v and %v", few.Cell(0, 0).Style, few.Cell(2, 0).Style)
	}
}

func TestAThemeLoadsFromJSON(t *testing.T) {
	var theme tui.Theme
	if err := json.Unmarshal([]byte(`{"accent": "#FF87D7 Bold", "Extends": "Dusk", "glyphs": {"box": "double", "mask": "*"}}`), &theme); err != nil {
		t.Fatal(err)
	}
	want := tui.DuskTheme()
	want.Accent, want.Glyphs.Box, want.Glyphs.Mask = tui.Style{Fg: cell.Hex(0xff87d7), Bold: true}, tui.DoubleBorder, '*'
	if theme != want {
		t.Errorf("got %+v", theme)
	}
	testkit.AssertRows(t, testkit.Render(tui.Themed(theme, tui.Box(nil)), 3, 2), "╔═╗", "╚═╝")

	for name, theme := range tui.Themes() {
		saved, err := json.Marshal(theme)
		for _, config := range []string{string(saved), `"` + name + `"`} {
			var loaded tui.Theme
			if err := errors.Join(err, json.Unmarshal([]byte(config), &loaded)); err != nil || loaded != theme {
				t.Errorf("%s does not load from %s: %v", name, config, err)
			}
		}
	}
}

func TestABadThemeIsRefusedByName(t *testing.T) {
	for config, want := range map[string]string{
		`{"accent": "#12345"}`:          `accent: unknown colour "#12345"`,
		`{"field": "bg=grean"}`:         `field: unknown colour "grean"`,
		`{"muted": "red blod"}`:         `muted: unknown style "blod"`,
		`{"acent": "red"}`:              `unknown field "acent"`,
		`{"glyphs": {"tik": "x"}}`:      `unknown field "tik"`,
		`{"glyphs": {"tick": "界"}}`:     `glyph "界"`,
		`{"glyphs": {"checked": "x"}}`:  `indicator "x"`,
		`{"glyphs": {"box": "dashed"}}`: `border "dashed"`,
		`{"backdrop": 50}`:              `from 0 to 1`,
		`"dsuk"`:                        `no theme "dsuk"; there are dark, dawn`,
		`5`:                             `want a name or an object`,
	} {
		theme := tui.MistTheme()
		if err := json.Unmarshal([]byte(config), &theme); err == nil || !strings.Contains(err.Error(), want) || theme != tui.MistTheme() {
			t.Errorf("%s gave the error %v, want one that says %s", config, err, want)
		}
	}
}

func FuzzTheme(f *testing.F) {
	f.Add(`{"extends": "mist", "accent": "bg=4 underline-curly link=\"x\"", "glyphs": {"popup": "--||++++"}, "series": ["red"]}`)
	f.Fuzz(func(t *testing.T, config string) {
		var theme tui.Theme
		if json.Unmarshal([]byte(config), &theme) == nil {
			testkit.Render(tui.Themed(theme, tui.Layers(tui.Text("page"), tui.Modal(tui.Box(nil)))), 4, 3, testkit.Wire(t))
		}
	})
}
