package tui

import "github.com/flipbook/flipbook/tui/cell"

// The types of package cell that most views need.
type (
	Color = cell.Color
	Style = cell.Style
	Rect  = cell.Rect
	Frame = cell.Frame
)

// The first sixteen colours of the palette. Package cell has the rest, and RGB.
const (
	Black         = cell.Black
	Red           = cell.Red
	Green         = cell.Green
	Yellow        = cell.Yellow
	Blue          = cell.Blue
	Magenta       = cell.Magenta
	Cyan          = cell.Cyan
	White         = cell.White
	BrightBlack   = cell.BrightBlack
	BrightRed     = cell.BrightRed
	BrightGreen   = cell.BrightGreen
	BrightYellow  = cell.BrightYellow
	BrightBlue    = cell.BrightBlue
	BrightMagenta = cell.BrightMagenta
	BrightCyan    = cell.BrightCyan
	BrightWhite   = cell.BrightWhite
)
