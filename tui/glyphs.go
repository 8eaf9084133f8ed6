package tui

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui/cell"
)

// Glyphs are the characters that a theme draws with. One that is zero is the default. Each has a
// fixed width, so a change of theme never moves anything.
type Glyphs struct {
	Box, Popup Border // of a Box that has none of its own; of dialogs and drop-down lists

	ButtonLeft, ButtonRight Glyph
	Checked, Unchecked      Indicator
	Chosen, Unchosen        Indicator // a radio button

	Tick, Cross           Glyph // beside what is ticked or selected; before an error
	Open, Closed          Glyph // a node of a tree; Open also marks a drop-down list
	Ascending, Descending Glyph
	MoreLeft, MoreRight   Glyph // where columns or tabs are scrolled off
	Mask                  Glyph // for each character of a secret
	Bullet                Glyph // before an item of a list in a document

	Horizontal, Vertical           Glyph // separators, guides and tracks
	HeavyHorizontal, HeavyVertical Glyph // thumbs, progress and the current tab
}

var defaultGlyphs = Glyphs{
	ButtonLeft: '[', ButtonRight: ']', Checked: "[x]", Unchecked: "[ ]", Chosen: "(•)", Unchosen: "( )",
	Tick: '✓', Cross: '✗', Open: '▾', Closed: '▸', Ascending: '▲', Descending: '▼', MoreLeft: '‹', MoreRight: '›', Mask: '•', Bullet: '•',
	Horizontal: '─', Vertical: '│', HeavyHorizontal: '━', HeavyVertical: '┃',
}

// ASCIIGlyphs returns glyphs for a terminal whose font has nothing else.
func ASCIIGlyphs() Glyphs {
	return Glyphs{
		Box: ASCIIBorder, Popup: ASCIIBorder,
		ButtonLeft: '[', ButtonRight: ']', Checked: "[x]", Unchecked: "[ ]", Chosen: "(*)", Unchosen: "( )",
		Tick: '*', Cross: '!', Open: 'v', Closed: '>', Ascending: '^', Descending: 'v', MoreLeft: '<', MoreRight: '>', Mask: '*', Bullet: '*',
		Horizontal: '-', Vertical: '|', HeavyHorizontal: '=', HeavyVertical: '#',
	}
}

// over returns g with what it leaves zero taken from base.
func (g Glyphs) over(base Glyphs) Glyphs {
	return Glyphs{
		Box: cmp.Or(g.Box, base.Box), Popup: cmp.Or(g.Popup, base.Popup),
		ButtonLeft: g.ButtonLeft.or(base.ButtonLeft), ButtonRight: g.ButtonRight.or(base.ButtonRight),
		Checked: g.Checked.or(base.Checked), Unchecked: g.Unchecked.or(base.Unchecked),
		Chosen: g.Chosen.or(base.Chosen), Unchosen: g.Unchosen.or(base.Unchosen),
		Tick: g.Tick.or(base.Tick), Cross: g.Cross.or(base.Cross), Open: g.Open.or(base.Open), Closed: g.Closed.or(base.Closed),
		Ascending: g.Ascending.or(base.Ascending), Descending: g.Descending.or(base.Descending),
		MoreLeft: g.MoreLeft.or(base.MoreLeft), MoreRight: g.MoreRight.or(base.MoreRight), Mask: g.Mask.or(base.Mask), Bullet: g.Bullet.or(base.Bullet),
		Horizontal: g.Horizontal.or(base.Horizontal), Vertical: g.Vertical.or(base.Vertical),
		HeavyHorizontal: g.HeavyHorizontal.or(base.HeavyHorizontal), HeavyVertical: g.HeavyVertical.or(base.HeavyVertical),
	}
}

// A Glyph is a character that is one column wide. Any other counts as zero.
type Glyph rune

func (g Glyph) or(other Glyph) Glyph {
	if isNarrow(rune(g)) {
		return g
	}
	return other
}

// String returns the character, or "" for zero.
func (g Glyph) String() string { return strings.TrimPrefix(string(g), "\x00") }

// MarshalText implements encoding.TextMarshaler.
func (g Glyph) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (g *Glyph) UnmarshalText(text []byte) error {
	char, size := utf8.DecodeRune(text)
	switch {
	case len(text) == 0:
		*g = 0
	case size < len(text) || !isNarrow(char):
		return fmt.Errorf("glyph %q: want one character that is one column wide", text)
	default:
		*g = Glyph(char)
	}
	return nil
}

// An Indicator is the three columns before the label of a checkbox or a radio button. One of any other
// width counts as zero.
type Indicator string

const indicatorWidth = 3

func (i Indicator) or(other Indicator) Indicator {
	if cell.Width(string(i)) == indicatorWidth {
		return i
	}
	return other
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (i *Indicator) UnmarshalText(text []byte) error {
	if len(text) > 0 && Indicator(text).or("") == "" {
		return fmt.Errorf("indicator %q: want three columns, as in %q", text, "[x]")
	}
	*i = Indicator(text)
	return nil
}
