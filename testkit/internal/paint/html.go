package paint

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// HTML writes a frame as a page that needs no other file.
func HTML(w io.Writer, frame cell.Frame, ground Ground) error {
	sheet := Sheet{Ground: ground}
	element := sheet.Element(frame)
	_, err := fmt.Fprintf(w, `<!DOCTYPE html>
<html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>%s</title>
<style>
body{margin:0;padding:16px;background:%s}
%s</style>
%s
</html>
`, html.EscapeString(cmp.Or(frame.Title(), "Frame")), hex(RGBA(ground.Bg())), sheet.CSS(), element)
	return err
}

// A Sheet puts frames into one page, with each style and picture once in its CSS.
type Sheet struct {
	Ground Ground

	rules   strings.Builder
	classes map[string]string // by declarations
	glyphs  map[rune]string
	images  map[crop]string
}

// A crop is a rectangle of an image, by its first strip and its height.
type crop struct {
	image *grid.Image
	first grid.Strip
	rows  int
}

// CSS returns the rules for the elements made so far, to go in a style element.
func (s *Sheet) CSS() string {
	return fmt.Sprintf(`.fb{position:relative;margin:0;overflow:hidden;font:%dpx/%[2]dpx ui-monospace,"DejaVu Sans Mono",Menlo,Consolas,monospace;font-variant-ligatures:none;letter-spacing:calc(%dpx - 1ch);white-space:pre;direction:ltr;text-align:left;color:%s;background:%s}
.fb span,.fb a{display:inline-block;height:%[2]dpx;vertical-align:top;overflow:hidden}
.fb .fb-one{letter-spacing:0;text-align:center}
.fb .fb-over{position:absolute;pointer-events:none;background-size:100%% 100%%}
.fb .fb-cursor{background:#fff;mix-blend-mode:difference}
`, FontSize, CellHeight, CellWidth, hex(RGBA(s.Ground.Fg())), hex(RGBA(s.Ground.Bg()))) + s.rules.String()
}

// Element returns a frame as one HTML element, in which all of its text is escaped.
func (s *Sheet) Element(frame cell.Frame) string {
	if s.classes == nil {
		s.classes, s.glyphs, s.images = map[string]string{}, map[rune]string{}, map[crop]string{}
	}
	var out strings.Builder
	// A parser drops the first line break in a pre element.
	fmt.Fprintf(&out, "<pre class=\"fb\" style=\"width:%dpx;height:%dpx\">\n", frame.Width()*CellWidth, frame.Height()*CellHeight)
	for row := range frame.Height() {
		for col := 0; col < frame.Width(); {
			col += s.writeRun(&out, frame, col, row)
		}
		out.WriteByte('\n')
	}
	for _, p := range grid.Snapshot(frame).Screen().Placements() {
		if background := cell.Color(p.Image.Background); background != cell.Default {
			for _, strip := range p.Strips {
				writeOverlay(&out, Pixels(strip.Cells()), s.class("background:"+hex(RGBA(background))), "")
			}
		}
		area := Rescale(image.Rectangle{Max: p.Size()}, p.Image.CellSize).Add(Pixels(p.Bounds).Min)
		writeOverlay(&out, area, s.imageClass(&p), ` role="img"`)
	}
	writeOverlay(&out, CursorRect(frame), "fb-cursor", "")
	return out.String() + "</pre>"
}

func writeOverlay(out *strings.Builder, area image.Rectangle, class, attributes string) {
	if !area.Empty() {
		fmt.Fprintf(out, `<span class="fb-over %s"%s style="left:%dpx;top:%dpx;width:%dpx;height:%dpx"></span>`,
			class, attributes, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	}
}

// flows reports whether every monospaced font has a cell's glyph, at the width of a cell. Any other
// goes in a box of its own, so that it cannot shift or reorder its row.
func flows(c cell.Cell) bool {
	char, size := utf8.DecodeRuneInString(c.Text)
	return size == len(c.Text) && c.Width == 1 && char != '\u00ad' && (char < 0x180 || char >= 'Α' && char <= 'џ')
}

// writeRun writes the cells from col on that can share an element, and returns how many they are.
func (s *Sheet) writeRun(out *strings.Builder, frame cell.Frame, col, row int) (width int) {
	first := frame.Cell(col, row)
	char, joins := JoiningRune(first.Text)
	text := []byte(first.Text)
	for width = max(first.Width, 1); col+width < frame.Width(); width++ {
		next := frame.Cell(col+width, row)
		if next.Style != first.Style || (!flows(first) || !flows(next)) && (!joins || next != first) {
			break
		}
		text = append(text, next.Text...)
	}

	content, class := html.EscapeString(string(text)), s.class(s.declarations(first.Style))
	if joins {
		content = fmt.Sprintf(`<span class="%s">%s</span>`, s.glyphClass(char), content)
	} else if !flows(first) {
		class += " fb-one"
	}
	tag, attributes := "span", ""
	if link, err := url.Parse(first.Style.Link); err == nil && slices.Contains([]string{"http", "https", "mailto"}, link.Scheme) {
		tag, attributes = "a", ` rel="noreferrer" href="`+html.EscapeString(first.Style.Link)+`"`
	}
	fmt.Fprintf(out, `<%s class="%s" style="width:%dpx"%s>%s</%[1]s>`, tag, class, width*CellWidth, attributes, content)
	return width
}

func (s *Sheet) declarations(style cell.Style) string {
	fg, bg, underline := s.Ground.Colors(style)
	css := "color:" + hex(fg) + ";background:" + hex(bg)
	if style.Bold {
		css += ";font-weight:bold"
	}
	if style.Italic {
		css += ";font-style:italic"
	}
	decoration := ""
	if style.Strike {
		decoration = "line-through "
	}
	if style.Underline != cell.NoUnderline {
		decoration += "underline " + [...]string{"", "solid", "double", "wavy", "dotted", "dashed"}[min(style.Underline, cell.UnderlineDashed)] + " " + hex(underline)
	}
	return css + ";text-decoration:" + cmp.Or(decoration, "none")
}

// class returns the name of the rule with the given declarations.
func (s *Sheet) class(declarations string) string {
	name, ok := s.classes[declarations]
	if !ok {
		name = fmt.Sprintf("fb%d", len(s.classes))
		s.classes[declarations] = name
		fmt.Fprintf(&s.rules, ".%s{%s}\n", name, declarations)
	}
	return name
}

// glyphClass returns a class that repeats our drawing of a character in place of the font's.
func (s *Sheet) glyphClass(char rune) string {
	if s.glyphs[char] == "" {
		s.glyphs[char] = s.class("width:100%;background:currentColor;-webkit-text-fill-color:transparent;mask:" + dataURL(JoiningMask(char)))
	}
	return s.glyphs[char]
}

func (s *Sheet) imageClass(p *grid.Placement) string {
	key := crop{p.Image, p.Strips[0], len(p.Strips)}
	if class, ok := s.images[key]; ok && p.Solid() {
		return class
	}
	css := "background-image:" + dataURL(p.Pixels())
	if 2*p.Image.CellSize.X < CellWidth { // so much enlarged, it would blur into the cells around it
		css += ";image-rendering:pixelated"
	}
	class := s.class(css)
	if p.Solid() {
		s.images[key] = class
	}
	return class
}

// encoder reuses its compressors, which cost more to make than a small image does to encode.
var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)}

type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func dataURL(img image.Image) string {
	var data bytes.Buffer
	if err := encoder.Encode(&data, img); err != nil {
		return "none" // it has no pixels
	}
	return "url(data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes()) + ")"
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
