// Package gloss turns lipgloss styles into the styles and nodes of package tui. The result does not
// depend on what lipgloss has detected of the terminal, and an adaptive colour is its dark one.
//
// A string that lipgloss has rendered needs no conversion: pass it to tui.ANSI.
package gloss

import (
	"strconv"

	"github.com/charmbracelet/lipgloss"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Color converts a colour. One that lipgloss cannot read either is the default colour.
func Color(c lipgloss.TerminalColor) tui.Color {
	var spelling string
	switch c := c.(type) {
	case lipgloss.Color:
		spelling = string(c)
	case lipgloss.ANSIColor:
		spelling = strconv.FormatUint(uint64(c), 10)
	case lipgloss.AdaptiveColor:
		spelling = c.Dark
	case lipgloss.CompleteColor:
		spelling = c.TrueColor
	case lipgloss.CompleteAdaptiveColor:
		spelling = c.Dark.TrueColor
	}
	if spelling == "" || spelling[0] > '9' { // lipgloss has no names for colours
		return cell.Default
	}
	color, _ := cell.ParseColor(spelling)
	return color
}

// Style returns the colours and attributes of s.
func Style(s lipgloss.Style) tui.Style {
	style := tui.Style{
		Fg: Color(s.GetForeground()), Bg: Color(s.GetBackground()),
		Bold: s.GetBold(), Dim: s.GetFaint(), Italic: s.GetItalic(),
		Reverse: s.GetReverse(), Strike: s.GetStrikethrough(), Blink: s.GetBlink(),
	}
	if s.GetUnderline() {
		style.Underline = cell.UnderlineSingle
	}
	return style
}

// Box returns child with the style, padding, border, margin, width, height and alignment of s.
//
// Like any box it fills the room that it is given, unless s has a width or height, and it never
// grows past those. A side of a border that has several characters uses the first. What works on
// a string is for [Text] alone: SetString, Transform, TabWidth, MaxWidth, MaxHeight, the styles of
// spaces and the margin's background.
func Box(s lipgloss.Style, child tui.Node) tui.BoxNode {
	if s.GetInline() {
		s = s.UnsetPadding().UnsetMargins().UnsetBorderStyle()
	}
	return box(s, child).Align(align(s.GetAlignHorizontal()), align(s.GetAlignVertical()))
}

func box(s lipgloss.Style, child tui.Node) tui.BoxNode {
	border := borderOf(s)
	b := tui.Styled(Style(s), child).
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

func colors(fg, bg lipgloss.TerminalColor) tui.Style { return tui.Style{Fg: Color(fg), Bg: Color(bg)} }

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
