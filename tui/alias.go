package tui

import "github.com/flipbook/flipbook/tui/cell"

// The types of package cell that most views need.
type (
	// Color is the default colour, one of the palette, or an RGB value.
	Color = cell.Color
	// Style is how text looks. What it leaves unset comes from the parent.
	Style = cell.Style
	// Rect is a half-open rectangle of cells.
	Rect = cell.Rect
	// Frame is a snapshot of a screen.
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
