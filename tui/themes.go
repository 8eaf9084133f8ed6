package tui

import "github.com/flipbook/flipbook/tui/cell"

// DarkTheme returns the plain theme for a dark background.
func DarkTheme() Theme { return darkTheme }

// LightTheme returns the plain theme for a light background.
func LightTheme() Theme { return lightTheme }

// MonoTheme returns the theme that uses no colour.
func MonoTheme() Theme { return monoTheme }

// DuskTheme returns a finished dark theme in violet. [DawnTheme] is its light twin.
func DuskTheme() Theme {
	return palette{
		ground: 0x181623, text: 0xe4e1f2, muted: 0x9d98b8, accent: 0xb79cff, second: 0xff8fc7,
		green: 0x7fdca4, yellow: 0xf3cd7d, red: 0xff8a9a, cyan: 0x7ad4ea,
	}.theme()
}

// DawnTheme returns a finished light theme in violet.
func DawnTheme() Theme {
	return palette{
		ground: 0xfbfaff, text: 0x29253b, muted: 0x625c7e, accent: 0x6a3fd8, second: 0xad216c,
		green: 0x156f40, yellow: 0x835700, red: 0xbb233e, cyan: 0x06667f,
	}.theme()
}

// OceanTheme returns a finished dark theme in teal. [MistTheme] is its light twin.
func OceanTheme() Theme {
	return palette{
		ground: 0x0d1b24, text: 0xd9e8ee, muted: 0x88a5b2, accent: 0x4fd6c8, second: 0xc9a6ff,
		green: 0x93dc7e, yellow: 0xf2cc72, red: 0xff8d85, cyan: 0x78b9ff,
	}.theme()
}

// MistTheme returns a finished light theme in teal.
func MistTheme() Theme {
	return palette{
		ground: 0xf6fbfb, text: 0x17303a, muted: 0x4a6670, accent: 0x006b6b, second: 0x7340bf,
		green: 0x2b6d14, yellow: 0x7f5800, red: 0xb72a24, cyan: 0x175fb8,
	}.theme()
}

// EmberTheme returns a finished dark theme in amber. [PaperTheme] is its light twin.
func EmberTheme() Theme {
	return palette{
		ground: 0x1e1815, text: 0xf0e4d6, muted: 0xae9d8c, accent: 0xffab5c, second: 0xeb9bc8,
		green: 0xb2d176, yellow: 0xf2d66e, red: 0xff8878, cyan: 0x86cdc6,
	}.theme()
}

// PaperTheme returns a finished light theme in rust.
func PaperTheme() Theme {
	return palette{
		ground: 0xfdf9f0, text: 0x352b22, muted: 0x6c5e4f, accent: 0x9c4208, second: 0x942f78,
		green: 0x44690f, yellow: 0x775b00, red: 0xb42626, cyan: 0x14686c,
	}.theme()
}

// Themes returns all of the themes above by their names in a config, such as "dusk".
func Themes() map[string]Theme {
	return map[string]Theme{
		"dark": darkTheme, "light": lightTheme, "mono": monoTheme,
		"dusk": DuskTheme(), "dawn": DawnTheme(), "ocean": OceanTheme(), "mist": MistTheme(), "ember": EmberTheme(), "paper": PaperTheme(),
	}
}

// A palette is the colours that a finished theme is mixed from.
type palette struct{ ground, text, muted, accent, second, green, yellow, red, cyan uint32 }

func (p palette) theme() Theme {
	ground, text, accent := cell.Hex(p.ground), cell.Hex(p.text), cell.Hex(p.accent)
	grey := func(share float64) Color { return ground.Blend(cell.Hex(p.muted), share) }
	return Theme{
		Base:  on(p.text, p.ground),
		Muted: fg(p.muted), Accent: fg(p.accent), Indicator: fg(p.accent), Border: Style{Fg: grey(0.5)},
		Selection: Style{Fg: ground, Bg: accent}, InactiveSelection: Style{Fg: text, Bg: ground.Blend(accent, 0.26)},
		Field: Style{Fg: text, Bg: grey(0.19)}, Surface: Style{Fg: text, Bg: grey(0.1)},
		Popup:  Style{Fg: text}, // with no fill, none can show beyond a round corner
		Button: Style{Fg: text, Bg: grey(0.3)}, PrimaryButton: Style{Fg: accent.Blend(text, 0.35), Bg: ground.Blend(accent, 0.26), Bold: true},
		Success: fg(p.green), Warning: fg(p.yellow), Error: fg(p.red),
		Series:   [6]Style{fg(p.accent), fg(p.green), fg(p.yellow), fg(p.second), fg(p.cyan), fg(p.red)},
		Backdrop: 0.65,
		Glyphs:   Glyphs{ButtonLeft: ' ', ButtonRight: ' ', Checked: " ■ ", Unchecked: " □ ", Chosen: " ● ", Unchosen: " ○ "},
	}
}

func fg(rgb uint32) Style      { return Style{Fg: cell.Hex(rgb)} }
func on(text, bg uint32) Style { return Style{Fg: cell.Hex(text), Bg: cell.Hex(bg)} }

var (
	darkTheme = Theme{
		Base:  on(0xdadee6, 0x16181d),
		Muted: fg(0x8a91a0), Accent: fg(0x6cb0ff), Border: fg(0x5a6170),
		Selection: on(0x10131a, 0x6cb0ff), InactiveSelection: on(0xdadee6, 0x454c5c),
		Field: on(0xdadee6, 0x2b303b), Surface: on(0xdadee6, 0x22262f),
		Success: fg(0x72d08a), Warning: fg(0xf0c060), Error: fg(0xff7878),
		Series: [6]Style{fg(0x6cb0ff), fg(0x72d08a), fg(0xf0c060), fg(0xd890f0), fg(0x58d0d0), fg(0xff7878)},
	}
	lightTheme = Theme{
		Base:  on(0x22262e, 0xfcfcfa),
		Muted: fg(0x697080), Accent: fg(0x0b5fd0), Border: fg(0xa4aab6),
		Selection: on(0xffffff, 0x0b5fd0), InactiveSelection: on(0x22262e, 0xcbd1dc),
		Field: on(0x22262e, 0xe2e5ec), Surface: on(0x22262e, 0xf0f2f5),
		Success: fg(0x1a7a38), Warning: fg(0x946200), Error: fg(0xc42828),
		Series: [6]Style{fg(0x0b5fd0), fg(0x1a7a38), fg(0xb06f00), fg(0x9038b8), fg(0x087f88), fg(0xc42828)},
	}
	monoTheme = Theme{
		Muted: Style{Dim: true}, Accent: Style{Bold: true}, Border: Style{Dim: true},
		Selection: Style{Reverse: true}, InactiveSelection: Style{Underline: cell.UnderlineSingle},
		Field:   Style{Underline: cell.UnderlineSingle},
		Warning: Style{Bold: true}, Error: Style{Bold: true},
		Series: [6]Style{{}, {Dim: true}, {Bold: true}, {}, {Dim: true}, {Bold: true}},
	}
)
