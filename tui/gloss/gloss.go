// Package gloss turns lipgloss styles into the styles and nodes of package tui. The result does not
// depend on what lipgloss has detected of the terminal: an adaptive colour is its dark one, unless the
// program has called lipgloss.SetHasDarkBackground(false).
//
// A string that lipgloss has rendered needs no conversion: pass it to tui.ANSI.
//
// Importing flipbook changes nothing in lipgloss. While any Run lasts, its default renderer is set to
// true colour, and to a dark background unless the program has set one. The last Run to end puts it
// back. A string that is rendered before the Run gets what lipgloss detects: fewer colours on some
// terminals, no style if standard output is a pipe, and a query to the terminal for an adaptive colour.
//
// A test binary that imports testkit, vt, golden or ptytest has those settings from its start, before
// the variables of any package that imports tui. Go may initialise a package that imports only lipgloss
// sooner. lipgloss itself reads RUNEWIDTH_EASTASIAN when it pads a string.
package gloss

import (
	"reflect"
	"strconv"

	"github.com/charmbracelet/lipgloss"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/glosspin"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Color converts a colour. One that lipgloss cannot read either is the default colour.
func Color(c lipgloss.TerminalColor) tui.Color {
	text := spelling(c)
	if text == "" || text[0] > '9' { // lipgloss has no names for colours
		return cell.Default
	}
	color, _ := cell.ParseColor(text)
	return color
}

func spelling(c lipgloss.TerminalColor) string {
	switch c := c.(type) {
	case lipgloss.Color:
		return string(c)
	case lipgloss.ANSIColor:
		return strconv.FormatUint(uint64(c), 10)
	case lipgloss.AdaptiveColor:
		if glosspin.IsLight() {
			return c.Light
		}
		return c.Dark
	case lipgloss.CompleteColor:
		return c.TrueColor
	case lipgloss.CompleteAdaptiveColor:
		return spelling(lipgloss.AdaptiveColor{Light: c.Light.TrueColor, Dark: c.Dark.TrueColor})
	}
	return ""
}

// A converter is [Color] or renderedColor.
type converter func(lipgloss.TerminalColor) tui.Color

// Style returns the colours and attributes of s.
func Style(s lipgloss.Style) tui.Style { return styleOf(s, Color) }

func styleOf(s lipgloss.Style, color converter) tui.Style {
	style := tui.Style{
		Fg: color(s.GetForeground()), Bg: color(s.GetBackground()),
		Bold: s.GetBold(), Dim: s.GetFaint(), Italic: s.GetItalic(),
		Reverse: s.GetReverse(), Strike: s.GetStrikethrough(), Blink: s.GetBlink(),
	}
	if s.GetUnderline() {
		style.Underline = cell.UnderlineSingle
	}
	return style
}

// Box returns child with the style, padding, border, margin, sizes and alignment of s.
//
// Like any box it fills the room that it is given, unless s has a width or height, and it never
// grows past those. A side of a border that has several characters uses the first. What works on
// a string is for [Text] alone: SetString, Transform, TabWidth and the styles of spaces.
//
// It keeps a hex colour exact, where Render rounds some channels down by one.
func Box(s lipgloss.Style, child tui.Node) tui.BoxNode {
	if s.GetInline() {
		s = s.UnsetPadding().UnsetMargins().UnsetBorderStyle()
	}
	return box(s, child, Color).Align(align(s.GetAlignHorizontal()), align(s.GetAlignVertical())).
		Clip(s.GetMaxWidth(), s.GetMaxHeight()).MarginStyle(tui.Style{Bg: marginColor(s)})
}

// marginColor returns the margin's background, which lipgloss tells only by rendering it.
func marginColor(s lipgloss.Style) (color tui.Color) {
	if s.GetHorizontalMargins()+s.GetVerticalMargins() == 0 || reflect.DeepEqual(s, s.UnsetMarginBackground()) {
		return cell.Default
	}
	margin := s.Renderer(renderer()).UnsetString().UnsetTransform().Margin(0, 0, 0, 1).Render("")
	ansi.Runs(margin, nil, func(_ string, pen grid.Pen) bool {
		color = tui.Color(pen.Bg())
		return false
	})
	return color
}

func box(s lipgloss.Style, child tui.Node, color converter) tui.BoxNode {
	colors := func(fg, bg lipgloss.TerminalColor) tui.Style { return tui.Style{Fg: color(fg), Bg: color(bg)} }
	border := borderOf(s)
	b := tui.Styled(styleOf(s, color), child).
		Padding(s.GetPaddingTop(), s.GetPaddingRight(), s.GetPaddingBottom(), s.GetPaddingLeft()).
		Margin(s.GetMarginTop(), s.GetMarginRight(), s.GetMarginBottom(), s.GetMarginLeft()).
		Border(border).
		BorderStyle(
			colors(s.GetBorderTopForeground(), s.GetBorderTopBackground()),
			colors(s.GetBorderRightForeground(), s.GetBorderRightBackground()),
			colors(s.GetBorderBottomForeground(), s.GetBorderBottomBackground()),
			colors(s.GetBorderLeftForeground(), s.GetBorderLeftBackground()))
	// lipgloss's sizes leave out the border.
	cols, rows := borderSize(border)
	if width := s.GetWidth(); width > 0 {
		b = b.Width(width + cols)
	}
	if height := s.GetHeight(); height > 0 {
		b = b.Height(height + rows)
	}
	return b
}

func borderSize(b tui.Border) (cols, rows int) {
	return int(min(b.Left, 1) + min(b.Right, 1)), int(min(b.Top, 1) + min(b.Bottom, 1))
}

func align(p lipgloss.Position) tui.Align {
	switch p {
	case lipgloss.Center:
		return tui.AlignCenter
	case lipgloss.Right:
		return tui.AlignEnd
	}
	return tui.AlignStretch
}

func borderOf(s lipgloss.Style) tui.Border {
	b := s.GetBorderStyle()
	if b == (lipgloss.Border{}) {
		return tui.NoBorder
	}
	// Only the sizes tell which sides are drawn when none was named, and only if each has a character.
	s = s.BorderStyle(lipgloss.NormalBorder())
	char := func(size int, chars string) rune {
		if size == 0 {
			return 0
		}
		return []rune(chars + " ")[0]
	}
	return tui.Border{
		Top: char(s.GetBorderTopSize(), b.Top), Bottom: char(s.GetBorderBottomSize(), b.Bottom),
		Left: char(s.GetBorderLeftSize(), b.Left), Right: char(s.GetBorderRightSize(), b.Right),
		TopLeft: char(1, b.TopLeft), TopRight: char(1, b.TopRight),
		BottomLeft: char(1, b.BottomLeft), BottomRight: char(1, b.BottomRight),
	}
}
