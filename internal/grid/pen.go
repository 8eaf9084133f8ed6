package grid

// Color is the default colour (zero), a palette index or an RGB value, in 26 bits.
type Color uint32

const (
	paletteFlag Color = 1 << 24
	rgbFlag     Color = 1 << 25
)

// Palette returns the colour at an index of the 256-colour palette.
func Palette(index uint8) Color { return paletteFlag | Color(index) }

// RGB returns a 24-bit colour.
func RGB(r, g, b uint8) Color { return rgbFlag | Color(r)<<16 | Color(g)<<8 | Color(b) }

// IsLight reports whether a background of this colour needs dark text, by its luma.
func IsLight(r, g, b uint8) bool { return 299*int(r)+587*int(g)+114*int(b) > 128*1000 }

// Index returns c's palette index, if it has one.
func (c Color) Index() (index uint8, ok bool) { return uint8(c), c&paletteFlag != 0 }

// RGB returns c's channels, if it is an RGB colour.
func (c Color) RGB() (r, g, b uint8, ok bool) {
	return uint8(c >> 16), uint8(c >> 8), uint8(c), c&rgbFlag != 0
}

// Attrs is a set of the on-or-off text attributes.
type Attrs uint8

// The attributes.
const (
	Bold Attrs = 1 << iota
	Dim
	Italic
	Reverse
	Strike
	Blink
	Hidden
)

// Underline is an underline style, numbered as in SGR 4:n.
type Underline uint8

// LinkID names a hyperlink in a [Table]. Zero is no link.
type LinkID uint16

// A Pen is a packed style. The zero Pen is the terminal's default.
//
//	lo: glyph 0-23 (zero in a Pen) | attrs 24-30 | underline 31-33 | fg 34-59 | link, high bits 60-63
//	hi: bg 0-25 | underline colour 26-51 | link, low bits 52-63
type Pen struct{ lo, hi uint64 }

const (
	attrsShift     = 24
	underlineShift = 31
	fgShift        = 34
	linkHighShift  = 60
	ulShift        = 26
	linkLowShift   = 52

	attrsMask     = 1<<7 - 1
	underlineMask = 1<<3 - 1
	colorMask     = 1<<26 - 1
	linkLowMask   = 1<<12 - 1
)

// Fg returns the text colour.
func (p Pen) Fg() Color { return Color(p.lo >> fgShift & colorMask) }

// Bg returns the background colour.
func (p Pen) Bg() Color { return Color(p.hi & colorMask) }

// UnderlineColor returns the colour of the underline.
func (p Pen) UnderlineColor() Color { return Color(p.hi >> ulShift & colorMask) }

// Attrs returns the attributes that are on.
func (p Pen) Attrs() Attrs { return Attrs(p.lo >> attrsShift & attrsMask) }

// Underline returns the underline style.
func (p Pen) Underline() Underline { return Underline(p.lo >> underlineShift & underlineMask) }

// Link returns the hyperlink.
func (p Pen) Link() LinkID { return LinkID(p.lo>>linkHighShift<<12 | p.hi>>linkLowShift) }

// WithFg returns p with another text colour.
func (p Pen) WithFg(c Color) Pen {
	return Pen{p.lo&^(colorMask<<fgShift) | uint64(c&colorMask)<<fgShift, p.hi}
}

// WithBg returns p with another background colour.
func (p Pen) WithBg(c Color) Pen { return Pen{p.lo, p.hi&^colorMask | uint64(c&colorMask)} }

// WithUnderlineColor returns p with another underline colour.
func (p Pen) WithUnderlineColor(c Color) Pen {
	return Pen{p.lo, p.hi&^(colorMask<<ulShift) | uint64(c&colorMask)<<ulShift}
}

// WithAttrs returns p with exactly the attributes a.
func (p Pen) WithAttrs(a Attrs) Pen {
	return Pen{p.lo&^(attrsMask<<attrsShift) | uint64(a&attrsMask)<<attrsShift, p.hi}
}

// WithUnderline returns p with another underline style.
func (p Pen) WithUnderline(u Underline) Pen {
	return Pen{p.lo&^(underlineMask<<underlineShift) | uint64(u&underlineMask)<<underlineShift, p.hi}
}

// WithLink returns p with another hyperlink.
func (p Pen) WithLink(id LinkID) Pen {
	return Pen{
		p.lo&(1<<linkHighShift-1) | uint64(id>>12)<<linkHighShift,
		p.hi&(1<<linkLowShift-1) | uint64(id&linkLowMask)<<linkLowShift,
	}
}

// Recolors reports whether p is old with other text and background colours, both RGB.
func (p Pen) Recolors(old Pen) bool {
	const fg, bg = colorMask << fgShift, colorMask
	lo, hi := p.lo^old.lo, p.hi^old.hi
	return lo&^fg|hi&^bg == 0 && lo != 0 && hi != 0 && p.lo>>fgShift&p.hi&uint64(rgbFlag) != 0
}

// Over returns p drawn on top of base: what p leaves unset comes from base,
// and attributes add up.
func (p Pen) Over(base Pen) Pen {
	if base == (Pen{}) {
		return p
	}
	return p.inherit(base)
}

func (p Pen) inherit(base Pen) Pen {
	lo, hi := base.lo, base.hi
	if p.lo&(colorMask<<fgShift) != 0 {
		lo &^= colorMask << fgShift
	}
	if p.lo&(underlineMask<<underlineShift) != 0 {
		lo &^= underlineMask << underlineShift
	}
	if p.hi&colorMask != 0 {
		hi &^= colorMask
	}
	if p.hi&(colorMask<<ulShift) != 0 {
		hi &^= colorMask << ulShift
	}
	if p.Link() != 0 {
		lo &= 1<<linkHighShift - 1
		hi &= 1<<linkLowShift - 1
	}
	return Pen{lo | p.lo, hi | p.hi}
}
