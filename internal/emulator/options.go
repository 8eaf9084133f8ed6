package emulator

import (
	"fmt"
	"image"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// Limits of a [Terminal].
const (
	MaxSize       = grid.MaxSize     // columns or rows
	MaxCells      = capture.MaxCells // columns times rows
	MaxScrollback = 100_000          // lines
	maxCellPixels = 1024             // the width or height of a cell
)

// An Option changes what kind of terminal [New] or [Replay] makes.
type Option func(*config)

// A config is what no program can change about a terminal.
type config struct {
	cellSize        image.Point
	scrollbackLimit int
	background      cell.Color
	codePointWidths bool
	noSixel         bool
	legacyKeyboard  bool
	kittyReplies    bool
	quirks          Quirks
	replaySize      image.Point
}

func configure(options []Option) config {
	c := config{cellSize: image.Pt(grid.CellWidth, grid.CellHeight), scrollbackLimit: 1000, background: cell.Hex(0), replaySize: image.Pt(80, 24)}
	for _, opt := range options {
		opt(&c)
	}
	return c
}

// CellSize sets the pixels of a cell, which are 10×20 by default. It panics
// unless both are from 1 to 1024.
func CellSize(width, height int) Option {
	must(checkCellSize(width, height))
	return func(c *config) { c.cellSize = image.Pt(width, height) }
}

// Scrollback sets how many lines are kept after they leave the top of the main
// screen, which is 1000 by default. It panics unless lines is from 0 to [MaxScrollback].
func Scrollback(lines int) Option {
	if lines < 0 || lines > MaxScrollback {
		panic(fmt.Sprintf("vt: a scrollback of %d lines is outside 0 to %d", lines, MaxScrollback))
	}
	return func(c *config) { c.scrollbackLimit = lines }
}

// Background sets the background colour that the terminal reports, which is black
// by default. It reports light text on a dark background, and black text on a light one.
func Background(color cell.Color) Option {
	return func(c *config) { c.background = cell.RGB(color.RGB()) }
}

// CodePointWidths counts width by code point, as xterm does: 👩‍🚀 takes four
// columns and ❤️ one. By default a grapheme cluster takes what [cell.Width] says.
func CodePointWidths() Option { return func(c *config) { c.codePointWidths = true } }

// NoSixel makes a terminal that neither advertises nor shows Sixel images.
func NoSixel() Option { return func(c *config) { c.noSixel = true } }

// KittyGraphics makes a terminal that answers the commands of kitty's graphics protocol, so
// that a program which asks finds it. By default such images are shown, but nothing is answered.
func KittyGraphics() Option { return func(c *config) { c.kittyReplies = true } }

// LegacyKeyboard makes a terminal that has neither the kitty keyboard protocol
// nor xterm's modifyOtherKeys.
func LegacyKeyboard() Option { return func(c *config) { c.legacyKeyboard = true } }

// ReplaySize sets the size at which [Replay] plays a recording that gives none,
// which is 80×24 by default. It panics at a size that [New] refuses.
func ReplaySize(width, height int) Option {
	must(capture.CheckSize(width, height))
	return func(c *config) { c.replaySize = image.Pt(width, height) }
}

func checkCellSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxCellPixels {
		return fmt.Errorf("a cell of %dx%d pixels is outside 1x1 to %dx%[3]d", width, height, maxCellPixels)
	}
	return nil
}

func must(err error) {
	if err != nil {
		panic("vt: " + err.Error())
	}
}
