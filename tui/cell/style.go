package cell

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// Underline is a style of underline.
type Underline uint8

// The underline styles.
const (
	NoUnderline Underline = iota
	UnderlineSingle
	UnderlineDouble
	UnderlineCurly
	UnderlineDotted
	UnderlineDashed
)

// String returns a name such as "underline" or "underline-curly".
func (u Underline) String() string {
	names := [...]string{"no-underline", "underline", "underline-double", "underline-curly", "underline-dotted", "underline-dashed"}
	return names[min(u, UnderlineDashed)]
}

// A Style is how a cell looks. The zero Style is plain text. In a view, what a
// Style leaves unset comes from the parent.
type Style struct {
	Fg, Bg         Color
	UnderlineColor Color
	Underline      Underline

	Bold, Dim, Italic, Reverse, Strike, Blink, Hidden bool

	Link string // the target of a hyperlink, up to 8 KiB
}

// Over returns s drawn on top of base: what s leaves unset comes from base.
func (s Style) Over(base Style) Style {
	over := styleOf(grid.Pack(&s).Over(grid.Pack(&base)), nil)
	over.Link = cmp.Or(s.Link, base.Link)
	return over
}

var attrNames = [...]string{"bold", "dim", "italic", "reverse", "strike", "blink", "hidden"}

func (s *Style) attrs() [len(attrNames)]*bool {
	return [...]*bool{&s.Bold, &s.Dim, &s.Italic, &s.Reverse, &s.Strike, &s.Blink, &s.Hidden}
}

// Attrs returns the names of the attributes that are on, in the order bold, dim,
// italic, reverse, strike, blink, hidden, and then the underline.
func (s Style) Attrs() []string {
	var names []string
	for i, on := range s.attrs() {
		if *on {
			names = append(names, attrNames[i])
		}
	}
	if s.Underline != NoUnderline {
		names = append(names, s.Underline.String())
	}
	return names
}

// String lists what is set, as in `fg=red bg=#102030 bold`, or returns "plain".
func (s Style) String() string {
	var parts []string
	if s.Fg != Default {
		parts = append(parts, "fg="+s.Fg.String())
	}
	if s.Bg != Default {
		parts = append(parts, "bg="+s.Bg.String())
	}
	parts = append(parts, s.Attrs()...)
	if s.UnderlineColor != Default {
		parts = append(parts, "underline-color="+s.UnderlineColor.String())
	}
	if s.Link != "" {
		parts = append(parts, "link="+strconv.Quote(s.Link))
	}
	return cmp.Or(strings.Join(parts, " "), "plain")
}

// MarshalText implements encoding.TextMarshaler with [Style.String].
func (s Style) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler. It reads what [Style.String] writes, in any order
// and letter case. A colour by itself is that of the text, as in "#ff87d7 bg=black bold".
func (s *Style) UnmarshalText(text []byte) error {
	var style Style
	words, link, linked := strings.Cut(string(text), `"`)
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		var err error
		if word == "link=" && linked {
			linked = false
			if style.Link, err = strconv.Unquote(`"` + strings.TrimSpace(link)); err != nil {
				return fmt.Errorf("the link %.40q is not a quoted string", link)
			}
		} else if err = style.set(word); err != nil {
			return err
		}
	}
	if linked {
		return errors.New("only a link is quoted")
	}
	*s = style
	return nil
}

// set turns on what one word of a style's text says.
func (s *Style) set(word string) (err error) {
	switch key, name, _ := strings.Cut(word, "="); key {
	case "fg":
		s.Fg, err = ParseColor(name)
		return err
	case "bg":
		s.Bg, err = ParseColor(name)
		return err
	case "underline-color":
		s.UnderlineColor, err = ParseColor(name)
		return err
	}
	if i := slices.Index(attrNames[:], word); i >= 0 {
		*s.attrs()[i] = true
		return nil
	}
	for underline := range UnderlineDashed + 1 {
		if word == underline.String() {
			s.Underline = underline
			return nil
		}
	}
	if word != "plain" {
		if s.Fg, err = ParseColor(word); err != nil && word[0] != '#' {
			return fmt.Errorf("unknown style %.40q: want a colour, fg=, bg=, underline or one of %s", word, strings.Join(attrNames[:], ", "))
		}
	}
	return err
}

func styleOf(p grid.Pen, refs *grid.Refs) Style {
	a := p.Attrs()
	return Style{
		Fg:             Color(p.Fg()),
		Bg:             Color(p.Bg()),
		UnderlineColor: Color(p.UnderlineColor()),
		Underline:      Underline(p.Underline()),
		Bold:           a&grid.Bold != 0,
		Dim:            a&grid.Dim != 0,
		Italic:         a&grid.Italic != 0,
		Reverse:        a&grid.Reverse != 0,
		Strike:         a&grid.Strike != 0,
		Blink:          a&grid.Blink != 0,
		Hidden:         a&grid.Hidden != 0,
		Link:           refs.URL(p.Link()),
	}
}
