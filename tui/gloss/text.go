package gloss

import (
	"io"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/cellbuf"
	"github.com/muesli/termenv"

	"github.com/flipbook/flipbook/internal/glosspin"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// Text returns a node that shows what s.Render(text) does, in true colour whatever lipgloss has
// detected. Styles that are nested in text stay. As [Box] does, it fills the
// room that it is given, unless s has a width or a height. Its border can take a Title only if
// text has no escape sequences or tabs, fits the size of s, and s has no maximum size, margin background
// or property that Box leaves out.
func Text(s lipgloss.Style, text string) tui.BoxNode {
	lines, ok := boxedLines(s, text)
	if !ok {
		return tui.Styled(tui.Style{}, newRendered(s, text))
	}
	node := tui.Text(lines).Align(align(s.GetAlignHorizontal()))
	if s.GetWidth() > 0 {
		node = node.Wrap() // for less room than that
	}
	return box(s, node, renderedColor).Align(tui.AlignStretch, align(s.GetAlignVertical()))
}

// renderedColor is [Color] as Render writes it, which rounds some channels of a hex colour down by one.
func renderedColor(c lipgloss.TerminalColor) tui.Color {
	color := Color(c)
	if _, indexed := color.Index(); indexed || color == cell.Default {
		return color
	}
	rgb := termenv.ConvertToRGB(termenv.RGBColor(spelling(c)))
	return cell.RGB(uint8(rgb.R*255), uint8(rgb.G*255), uint8(rgb.B*255))
}

// boxedLines returns text as s wraps it, and whether a box around that is what s renders.
// A box is far quicker than lipgloss, and can take a title.
func boxedLines(s lipgloss.Style, text string) (lines string, ok bool) {
	if !fitsBox(s) || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		return "", false
	}
	if width := s.GetWidth(); width > 0 {
		width -= s.GetHorizontalPadding()
		text = cellbuf.Wrap(text, width, "")
		if width <= 0 || lipgloss.Width(text) > width {
			return "", false
		}
	}
	return text, s.GetHeight() == 0 || lipgloss.Height(text)+s.GetVerticalPadding() <= s.GetHeight()
}

// fitsBox reports whether a box can do all that s asks for.
func fitsBox(s lipgloss.Style) bool {
	// Some of these have no getter that tells whether they are set.
	bare := s.UnsetString().UnsetInline().UnsetMaxWidth().UnsetMaxHeight().UnsetTransform().UnsetMarginBackground().
		UnsetUnderlineSpaces().UnsetStrikethroughSpaces().UnsetColorWhitespace()
	b := s.GetBorderStyle()
	for _, part := range []string{b.Top, b.Bottom, b.Left, b.Right, b.TopLeft, b.TopRight, b.BottomLeft, b.BottomRight} {
		if utf8.RuneCountInString(part) > 1 || part != "" && cell.Width(part) != 1 {
			return false
		}
	}
	// lipgloss does not reverse the spaces that it underlines or strikes.
	spacesDiffer := s.GetReverse() && (s.GetUnderline() || s.GetStrikethrough())
	vertical := s.GetAlignVertical()
	placed := vertical == lipgloss.Top || vertical == lipgloss.Center || vertical == lipgloss.Bottom
	return placed && !spacesDiffer && reflect.DeepEqual(s, bare)
}

var darkRenderer, lightRenderer = newRenderer(true), newRenderer(false)

// renderer returns the one for the background that the program has chosen.
func renderer() *lipgloss.Renderer {
	if glosspin.IsLight() {
		return lightRenderer
	}
	return darkRenderer
}

// newRenderer returns one that asks no terminal and reads no environment.
func newRenderer(dark bool) *lipgloss.Renderer {
	r := lipgloss.NewRenderer(io.Discard)
	r.SetColorProfile(termenv.TrueColor)
	r.SetHasDarkBackground(dark)
	return r
}

// rendered is text that lipgloss lays out itself.
type rendered struct {
	style   lipgloss.Style
	text    string
	natural string // at its own size
}

func newRendered(s lipgloss.Style, text string) rendered {
	s = s.Renderer(renderer())
	return rendered{s, text, s.Render(text)}
}

func (r rendered) Measure(space tui.Space) tui.Size { return space.Measure(tui.ANSI(r.natural)) }

func (r rendered) Draw(c tui.Canvas) {
	s, shown := r.style, r.natural
	size := tui.ANSI(shown).Measure(tui.Space{Width: tui.Unbounded, Height: tui.Unbounded})
	widens := s.GetWidth() == 0 && s.GetMaxWidth() == 0 && c.Width() > size.Width
	deepens := s.GetHeight() == 0 && s.GetMaxHeight() == 0 && c.Height() > size.Height
	if !s.GetInline() && (widens || deepens) {
		cols, rows := borderSize(borderOf(s))
		if widens {
			s = s.Width(c.Width() - s.GetHorizontalMargins() - cols)
		}
		if deepens {
			s = s.Height(c.Height() - s.GetVerticalMargins() - rows)
		}
		shown = s.Render(r.text)
	}
	c.Draw(c.Bounds(), tui.ANSI(shown))
}
