package vt

import (
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/tui/cell"
)

// Limits of a [Terminal].
const (
	MaxSize       = emulator.MaxSize       // columns or rows: 4096
	MaxCells      = emulator.MaxCells      // columns times rows
	MaxScrollback = emulator.MaxScrollback // lines: 100,000
)

// An Option changes what kind of terminal [New] or [Replay] makes.
type Option func(*config)

type config struct{ options []emulator.Option }

func option(o emulator.Option) Option {
	return func(c *config) { c.options = append(c.options, o) }
}

func collect(options []Option) []emulator.Option {
	var c config
	for _, o := range options {
		o(&c)
	}
	return c.options
}

// CellSize sets the pixels of a cell, which are 10×20 by default. It panics
// unless both are from 1 to 1024.
func CellSize(width, height int) Option { return option(emulator.CellSize(width, height)) }

// Scrollback sets how many lines are kept after they leave the top of the main
// screen, which is 1000 by default. It panics unless lines is from 0 to [MaxScrollback].
func Scrollback(lines int) Option { return option(emulator.Scrollback(lines)) }

// Background sets the background colour that the terminal reports, which is black
// by default. It reports light text on a dark background, and black text on a light one.
func Background(color cell.Color) Option { return option(emulator.Background(color)) }

// CodePointWidths counts width by code point, as xterm does: 👩‍🚀 takes four
// columns and ❤️ one. By default a grapheme cluster takes what [cell.Width] says.
func CodePointWidths() Option { return option(emulator.CodePointWidths()) }

// NoSixel makes a terminal that neither advertises nor shows Sixel images.
func NoSixel() Option { return option(emulator.NoSixel()) }

// KittyGraphics makes a terminal that answers the commands of kitty's graphics protocol, so
// that a program which asks finds it. By default such images are shown, but nothing is answered.
//
// With the option or without, the terminal understands:
//   - RGB, RGBA and PNG data, plain or in zlib, whole or in chunks, by id, by number or with neither.
//     Each screen has its own store. A PNG is decoded, whole, only when its pixels are needed, so one
//     that is damaged in the middle is accepted, and is transparent.
//   - Placements with crops, offsets, a box of cells, z, placement ids and C=1, and virtual ones with
//     any diacritics left out. A placement keeps the cell size at which it was made.
//   - Every kind of deletion. CSI 2 J and entering the alternate screen remove the direct placements
//     that show, and free every image that then has no placement. A full reset frees everything.
//
// It refuses files and shared memory, which it never opens, with EBADF, and animation and relative
// placements with ENOTSUP.
//
// A direct placement is no part of the text. It scrolls with the screen, but nothing written, erased,
// inserted or deleted changes it, and the text beneath comes back when it goes. Placements are not
// blended: a cell goes to the highest of the top eight that paints a pixel of at least half opacity
// there. Text keeps a cell that no placement paints, and under a negative z every cell that is not a
// space.
//
// Placeholders are text, and become the image's cells while its virtual placement exists. Without one
// they stay U+10EEEE in the frame, where kitty draws nothing.
func KittyGraphics() Option { return option(emulator.KittyGraphics()) }

// LegacyKeyboard makes a terminal that has neither the kitty keyboard protocol
// nor xterm's modifyOtherKeys.
func LegacyKeyboard() Option { return option(emulator.LegacyKeyboard()) }

// NoAltScreen makes a terminal that ignores modes 47, 1047 and 1049, as GNU screen does by default.
func NoAltScreen() Option { return option(emulator.WithQuirks(emulator.NoAltScreen)) }

// NoColorReports makes a terminal that answers no query for a colour, like urxvt.
func NoColorReports() Option { return option(emulator.WithQuirks(emulator.NoColorReports)) }

// MisreadColons makes a terminal that takes the colons of an SGR for semicolons, much as GNU
// screen does: a curly underline, 4:3, turns on italics too. It does not tell its name.
func MisreadColons() Option { return option(emulator.WithQuirks(emulator.MisreadColons)) }

// MisreadKittyKeyboard makes a terminal with a [LegacyKeyboard] that takes a pop of the kitty
// flags for restoring the cursor, as Konsole 22 does.
func MisreadKittyKeyboard() Option { return option(emulator.WithQuirks(emulator.MisreadKittyKeyboard)) }

// Reflow makes a terminal that rewraps the main screen and the scrollback when its width changes,
// as tmux does. The cursor stays with its cell, and the rows that are gained push others off the
// top. By default lines are cut, as in xterm.
func Reflow() Option { return option(emulator.WithQuirks(emulator.Reflow)) }

// ReplaySize sets the size at which [Replay] plays a recording that gives none,
// which is 80×24 by default. It panics at a size that [New] refuses.
func ReplaySize(width, height int) Option { return option(emulator.ReplaySize(width, height)) }
