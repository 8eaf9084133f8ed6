// Package picture draws frames, images included, as PNG and as self-contained HTML.
//
// Both use xterm's palette, on a dark background or that of [Background]. Box drawing, blocks and
// braille are drawn rather than taken from a font, so that they join up.
package picture

import (
	"io"

	"github.com/flipbook/flipbook/testkit/internal/paint"
	"github.com/flipbook/flipbook/tui/cell"
)

// The size of a cell in a picture, in pixels.
const (
	CellWidth  = paint.CellWidth
	CellHeight = paint.CellHeight
)

// An Option changes how [Image], [PNG] and [HTML] draw.
type Option func(*settings)

type settings struct {
	noSystemFonts bool
	ground        paint.Ground
}

func newSettings(options []Option) (s settings) {
	for _, option := range options {
		option(&s)
	}
	return s
}

// Background draws as a terminal of that background would: cells that set no colours get it, with
// dark text if it is light. Give the app the same in tui.Capabilities, so that its theme suits.
func Background(color cell.Color) Option {
	return func(s *settings) { s.ground = paint.Ground(color) }
}

// HTML writes a frame as a page that needs no other file and runs no script. Its text can be selected
// and searched, and web and mail links can be followed. The only errors are w's.
func HTML(w io.Writer, frame cell.Frame, options ...Option) error {
	return paint.HTML(w, frame, newSettings(options).ground)
}

// A Sheet puts frames into a page of the caller's. Each style and picture is stored once in its CSS,
// however many frames show it. The zero Sheet is ready to use, and a page takes one.
type Sheet struct{ sheet paint.Sheet }

// NewSheet returns a Sheet that draws with options, of which only [Background] matters to HTML.
func NewSheet(options ...Option) *Sheet {
	return &Sheet{paint.Sheet{Ground: newSettings(options).ground}}
}

// CSS returns the rules for the elements made so far, to go in a style element.
func (s *Sheet) CSS() string { return s.sheet.CSS() }

// Element returns a frame as one HTML element, in which all of its text is escaped.
func (s *Sheet) Element(frame cell.Frame) string { return s.sheet.Element(frame) }
