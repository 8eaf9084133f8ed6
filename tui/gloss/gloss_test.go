package gloss_test

import (
	"fmt"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/gloss"
)

func TestColor(t *testing.T) {
	for from, want := range map[lipgloss.TerminalColor]tui.Color{
		lipgloss.NoColor{}:        cell.Default,
		lipgloss.Color("red"):     cell.Default,
		lipgloss.Color("#12"):     cell.Default,
		lipgloss.Color("9"):       tui.BrightRed,
		lipgloss.Color("#7D56F4"): cell.Hex(0x7d56f4),
		lipgloss.Color("#f80"):    cell.Hex(0xff8800),
		lipgloss.ANSIColor(200):   cell.Palette(200),

		lipgloss.AdaptiveColor{Light: "0", Dark: "7"}:                                tui.White,
		lipgloss.CompleteColor{TrueColor: "#010203", ANSI: "1"}:                      cell.Hex(0x010203),
		lipgloss.CompleteAdaptiveColor{Dark: lipgloss.CompleteColor{TrueColor: "2"}}: tui.Green,
	} {
		if got := gloss.Color(from); got != want {
			t.Errorf("Color(%#v) = %v, want %v", from, got, want)
		}
	}
}

func TestTextGivesTheCellsThatLipglossRenders(t *testing.T) {
	// An ASCII border is as wide for lipgloss under any RUNEWIDTH_EASTASIAN.
	plain, ascii := lipgloss.NewStyle(), lipgloss.ASCIIBorder()
	red, blue := lipgloss.Color("1"), lipgloss.Color("21")
	for name, style := range map[string]lipgloss.Style{
		"attributes":     plain.Bold(true).Italic(true).Faint(true).Blink(true).Underline(true).Strikethrough(true).Foreground(red),
		"reverse":        plain.Reverse(true).Foreground(red).Padding(1),
		"padding":        plain.Background(blue).Padding(1, 2, 0, 3).Margin(1, 2),
		"border":         plain.Border(ascii).BorderForeground(red, blue).BorderBackground(blue).Background(red),
		"implicit sides": plain.BorderStyle(ascii),
		"some sides":     plain.Border(ascii, true, false, false, true),
		"hidden border":  plain.Border(lipgloss.HiddenBorder()).Background(red),
		"centred":        plain.Width(13).Height(5).Align(lipgloss.Center, lipgloss.Center).Border(ascii).Background(blue),
		"bottom right":   plain.Width(12).Height(4).Align(lipgloss.Right, lipgloss.Bottom).Padding(0, 1),
		"wrapped":        plain.Width(6).Padding(0, 1),
	} {
		t.Run(name, func(t *testing.T) {
			const text = "one two\n世界"
			rendered := style.Render(text)
			width, height := lipgloss.Size(rendered)
			want := testkit.Render(tui.ANSI(rendered), width+2, height+2)
			got := testkit.Render(tui.Layer(gloss.Text(style, text)).At(0, 0), width+2, height+2)
			for i := range (width + 2) * (height + 2) {
				col, row := i%(width+2), i/(width+2)
				if g, w := visible(got.Cell(col, row)), visible(want.Cell(col, row)); g != w {
					t.Fatalf("col %d, row %d is %+v, want %+v; got\n%v\nwant\n%v", col, row, g, w, got, want)
				}
			}
		})
	}
}

// visible leaves out the attributes that lipgloss drops from some spaces and not from others.
func visible(c cell.Cell) cell.Cell {
	if c.Text == " " && !c.Style.Reverse {
		c.Style = cell.Style{Bg: c.Style.Bg, Underline: c.Style.Underline}
	}
	return c
}

func ExampleBox() {
	card := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Width(10).Align(lipgloss.Center)
	fmt.Println(testkit.Render(gloss.Box(card, tui.Text("hi")), 14, 3).Text())
	// Output:
	// ╭──────────╮
	// │    hi    │
	// ╰──────────╯
}
