package gloss_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/gloss"
)

func TestColor(t *testing.T) {
	for from, want := range map[lipgloss.TerminalColor]tui.Color{
		lipgloss.NoColor{}:        cell.Default,
		lipgloss.Color("red"):     cell.Default,
		lipgloss.Color("#12"):     cell.Default,
		lipgloss.Color("9"):       tui.BrightRed,
		lipgloss.Color("#7D56F4"): cell.Hex(0x7d56f4),
		lipgloss.Color("#f80"):    cell.Hex(0xff8800),
		lipgloss.ANSIColor(200):   cell.Palette(200),

		lipgloss.AdaptiveColor{Light: "0", Dark: "7"}:                                tui.White,
		lipgloss.CompleteColor{TrueColor: "#010203", ANSI: "1"}:                      cell.Hex(0x010203),
		lipgloss.CompleteAdaptiveColor{Dark: lipgloss.CompleteColor{TrueColor: "2"}}: tui.Green,
	} {
		if got := gloss.Color(from); got != want {
			t.Errorf("Color(%#v) = %v, want %v", from, got, want)
		}
	}
}

// reference is lipgloss as it renders for a true-colour terminal.
var reference = func() *lipgloss.Renderer {
	r := lipgloss.NewRenderer(io.Discard)
	r.SetColorProfile(termenv.TrueColor)
	r.SetHasDarkBackground(true)
	return r
}()

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

// withRandomProperty calls one of the setters of s, which it finds by their signature, so that none is missed.
func withRandomProperty(r *rand.Rand, s lipgloss.Style) (changed lipgloss.Style, call string) {
	style := reflect.ValueOf(s)
	for {
		i := r.IntN(style.NumMethod())
		name, method := style.Type().Method(i).Name, style.Method(i)
		kind := method.Type()
		if kind.NumIn() == 0 || kind.NumOut() != 1 || kind.Out(0) != style.Type() || name == "Renderer" {
			continue
		}
		var args []reflect.Value
		for param := range kind.Ins() {
			count := 1
			if param.Kind() == reflect.Slice {
				param, count = param.Elem(), r.IntN(5)
			}
			for range count {
				arg := randomArgument(r, name, param)
				args, call = append(args, reflect.ValueOf(arg)), call+fmt.Sprintf("%v,", arg)
			}
		}
		return method.Call(args)[0].Interface().(lipgloss.Style), "." + name + "(" + call + ")"
	}
}

func randomArgument(r *rand.Rand, setter string, param reflect.Type) any {
	switch param {
	case reflect.TypeFor[bool]():
		return r.IntN(4) > 0
	case reflect.TypeFor[int]():
		if strings.HasSuffix(setter, "Width") || strings.HasSuffix(setter, "Height") {
			return r.IntN(16) - 1
		}
		return r.IntN(3)
	case reflect.TypeFor[string]():
		return pick(r, "", "set")
	case reflect.TypeFor[lipgloss.Position]():
		return pick(r, lipgloss.Left, lipgloss.Center, lipgloss.Right, 0.2)
	case reflect.TypeFor[lipgloss.TerminalColor]():
		return pick[lipgloss.TerminalColor](r, lipgloss.Color("1"), lipgloss.ANSIColor(200), lipgloss.Color("#ff00ff"),
			lipgloss.Color(fmt.Sprintf("#%06x", r.IntN(1<<24))), lipgloss.Color(fmt.Sprintf("#%03x", r.IntN(1<<12))),
			lipgloss.NoColor{}, lipgloss.AdaptiveColor{Light: "2", Dark: "12"}, lipgloss.CompleteColor{TrueColor: "#00ff00", ANSI: "3"})
	case reflect.TypeFor[lipgloss.Border]():
		// An ASCII border is as wide for lipgloss under any RUNEWIDTH_EASTASIAN.
		return pick(r, lipgloss.ASCIIBorder(), lipgloss.ASCIIBorder(), lipgloss.HiddenBorder(), lipgloss.Border{Left: "|"},
			lipgloss.Border{Top: "-=", Bottom: "_", Left: "<[", Right: "世"})
	case reflect.TypeFor[lipgloss.Style]():
		return lipgloss.NewStyle().Background(lipgloss.Color("4")).Bold(true)
	}
	return strings.ToUpper
}

func TestTextGivesTheCellsThatLipglossRenders(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	ambient := lipgloss.NewRenderer(io.Discard) // as in a pipe
	nested := reference.NewStyle().Foreground(lipgloss.Color("5")).Italic(true).Render("nested text")
	for range 2000 {
		style, calls := ambient.NewStyle(), ""
		for range r.IntN(12) {
			var call string
			style, call = withRandomProperty(r, style)
			calls += call
		}
		if r.IntN(2) == 0 {
			style = style.Width(1 + r.IntN(14))
		}
		var text string
		for range r.IntN(7) {
			text += pick(r, "one", "one two ", " ", "  ", "\n", "世界", "a-long-word/path", "e\u0301", pick(r, "\t", "\r\n", nested))
		}
		assertRendered(t, gloss.Text(style, text), style, text, calls)
	}
}

func TestBoxGivesTheCellsThatLipglossRenders(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	// What works on a string, borders of several characters a side, rounded colours and places between the three usual ones.
	skipped := regexp.MustCompile(`SetString|Transform|Spaces|Whitespace|Underline|Strike|-=|#[0-9a-f]*[1-9a-e]|0\.2`)
	for range 1000 {
		style, calls := reference.NewStyle(), ""
		for range r.IntN(14) {
			if changed, call := withRandomProperty(r, style); !skipped.MatchString(call) {
				style, calls = changed, calls+call
			}
		}
		// A box never grows past its size, as lipgloss does, and has none inline.
		const text = "hi"
		width, height := style.GetWidth(), style.GetHeight()
		if (width == 0 || width >= style.GetHorizontalPadding()+len(text)) && (height == 0 || height > style.GetVerticalPadding()) {
			assertRendered(t, gloss.Box(style, tui.Text(text)), style, text, calls)
		}
	}
}

func assertRendered(t *testing.T, node tui.Node, style lipgloss.Style, text, calls string) {
	t.Helper()
	rendered := tui.ANSI(style.Renderer(reference).Render(text))
	const width, height = 100, 70
	marked := func(node tui.Node) tui.Frame { // the marks show the size that it measures
		return testkit.Render(tui.Layer(tui.Box(node)).At(0, 0), width, height)
	}
	got, want := marked(node), marked(rendered)
	size := rendered.Measure(tui.Space{Width: width - 2, Height: height - 2})
	for row := range size.Height + 2 {
		for col := range size.Width + 2 {
			if g, w := visible(got.Cell(col, row)), visible(want.Cell(col, row)); g != w {
				t.Fatalf("%q in %s, width %d: col %d, row %d is %+v, want %+v; got\n%s\nwant\n%s",
					text, calls, style.GetWidth(), col, row, g, w, strings.TrimSpace(got.Text()), strings.TrimSpace(want.Text()))
			}
		}
	}
}

func TestAdaptiveColoursFollowTheProgramsChoice(t *testing.T) {
	lipgloss.SetHasDarkBackground(false)
	defer lipgloss.SetHasDarkBackground(true)
	style := lipgloss.NewStyle().Foreground(lipgloss.AdaptiveColor{Light: "1", Dark: "2"}).Background(lipgloss.CompleteAdaptiveColor{
		Light: lipgloss.CompleteColor{TrueColor: "#ffffff"}, Dark: lipgloss.CompleteColor{TrueColor: "#000000"},
	})
	want := testkit.Render(tui.ANSI(style.Render("a")), 1, 1).Cell(0, 0)
	for _, node := range []tui.Node{gloss.Text(style, "a"), gloss.Text(style.MaxWidth(1), "a"), gloss.Box(style, tui.Text("a"))} {
		if got := testkit.Render(node, 1, 1).Cell(0, 0); got != want || got.Style.Bg != cell.RGB(255, 255, 255) {
			t.Errorf("got %+v, want %+v on white", got, want)
		}
	}
}

func TestTextFillsItsRoom(t *testing.T) {
	card := lipgloss.NewStyle().Border(lipgloss.ASCIIBorder()).Align(lipgloss.Right, lipgloss.Bottom).MarginLeft(1)
	for _, text := range []string{"hi", "\x1b[1mhi"} {
		testkit.AssertRows(t, testkit.Render(gloss.Text(card, text), 7, 4), " +----+", " |    |", " |  hi|", " +----+")
	}
}

func TestABoxFillsOnlyItsMaxWidth(t *testing.T) {
	card := gloss.Box(lipgloss.NewStyle().Border(lipgloss.ASCIIBorder()).MaxWidth(8), tui.Text("hi")).Title("T")
	testkit.AssertRows(t, testkit.Render(card, 20, 3), "+- T --+", "|hi    |", "+------+")
}

func TestPlainTextTakesATitle(t *testing.T) {
	card := gloss.Text(lipgloss.NewStyle().Border(lipgloss.ASCIIBorder()), "hi").Title("T")
	testkit.AssertRows(t, testkit.Render(card, 8, 3), "+- T --+", "|hi    |", "+------+")
}

// visible leaves out the attributes that lipgloss drops from some spaces and not from others.
func visible(c cell.Cell) cell.Cell {
	if c.Text == " " && !c.Style.Reverse {
		c.Style = cell.Style{Bg: c.Style.Bg, Underline: c.Style.Underline, Strike: c.Style.Strike}
	}
	return c
}

func ExampleBox() {
	card := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Width(10).Align(lipgloss.Center)
	fmt.Println(testkit.Render(gloss.Box(card, tui.Text("hi")), 14, 3).Text())
	// Output:
	// ╭──────────╮
	// │    hi    │
	// ╰──────────╯
}
