package frame

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"charm.land/bubbles/v2/textinput"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/widget"
)

// A key in a field below 1,000 boxed messages, written plainly as a Column in a ScrollView.
func BenchmarkChat(b *testing.B)       { compareLarge(b, messages(prose(3, 60), tui.Text)) }
func BenchmarkChatShort(b *testing.B)  { compareLarge(b, messages(prose(1, 8), tui.Text)) }
func BenchmarkChatLong(b *testing.B)   { compareLarge(b, messages(prose(100, 500), tui.Text)) }
func BenchmarkChatCJK(b *testing.B)    { compareLarge(b, messages(japanese, tui.Text)) }
func BenchmarkChatANSI(b *testing.B)   { compareLarge(b, messages(colored, tui.ANSI)) }
func BenchmarkChatSpans(b *testing.B)  { compareLarge(b, messages(prose(3, 60), signed)) }
func BenchmarkChatTitled(b *testing.B) { compareLarge(b, cards(prose(3, 60), titled)) }
func BenchmarkChatHeaded(b *testing.B) { compareLarge(b, cards(prose(3, 60), headed)) }

// The same below 1 MB of wrapped text.
func BenchmarkDocument(b *testing.B)      { compareLarge(b, document(prose(3, 200), tui.Text)) }
func BenchmarkDocumentCJK(b *testing.B)   { compareLarge(b, document(japanese, tui.Text)) }
func BenchmarkDocumentANSI(b *testing.B)  { compareLarge(b, document(colored, tui.ANSI)) }
func BenchmarkDocumentSpans(b *testing.B) { compareLarge(b, document(prose(3, 200), signed)) }

// A writer makes up a paragraph.
type writer func(*rand.Rand) string

func prose(least, most int) writer {
	return func(r *rand.Rand) string { return sentence(r, least+r.IntN(most-least+1)) }
}

func japanese(r *rand.Rand) string {
	phrases := strings.Fields("明日の会議は 午後三時から 資料を送ります。 確認しました、 よろしくお願いします。 👍 サーバーが 再起動しました。")
	var text strings.Builder
	for range 2 + r.IntN(30) {
		text.WriteString(phrases[r.IntN(len(phrases))])
	}
	return text.String()
}

func colored(r *rand.Rand) string {
	var parts []string
	for range 1 + r.IntN(10) {
		parts = append(parts, lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(1+r.IntN(200))).Render(sentence(r, 1+r.IntN(8))))
	}
	return strings.Join(parts, " ")
}

func signed(text string) tui.TextNode {
	return tui.Spans(tui.Text("12:00 ").Dim(), tui.Text("worker ").Bold().Fg(tui.Cyan), tui.Text(text))
}

// content is what scrolls: as View builds it, and its rows with their styles for the peer.
type content struct {
	view func() tui.Node
	rows []string
}

func messages(write writer, text func(string) tui.TextNode) content {
	return cards(write, func(_ int, s string) tui.Node { return tui.Box(text(s).Wrap()) })
}

func titled(i int, text string) tui.Node {
	return tui.Box(tui.Text(text).Wrap()).Title(words[i%len(words)]).Padding(0, 1)
}

func headed(i int, text string) tui.Node {
	return tui.Box(tui.Column(tui.Text(words[i%len(words)]).Bold(), tui.Text(text).Wrap()))
}

func cards(write writer, message func(index int, text string) tui.Node) content {
	r, texts := rand.New(rand.NewPCG(5, 6)), make([]string, 1000)
	var rows []string
	for i := range texts {
		texts[i] = write(r)
		rows = append(rows, styledRows(message(i, texts[i]))...)
	}
	return content{func() tui.Node { return tui.Column(tui.Each(texts, message)...) }, rows}
}

func document(write writer, text func(string) tui.TextNode) content {
	r := rand.New(rand.NewPCG(7, 8))
	var paragraphs, rows []string
	for size := 0; size < 1<<20; {
		paragraph := write(r)
		paragraphs, size = append(paragraphs, paragraph), size+len(paragraph)+1
		rows = append(rows, styledRows(text(paragraph).Wrap())...)
	}
	whole := strings.Join(paragraphs, "\n")
	if first := text(""); testkit.Render(first, 1, 1).Text() == "" {
		return content{func() tui.Node { return text(whole).Wrap() }, rows}
	}
	// Where each paragraph has spans of its own, the model keeps them.
	var spans []tui.TextNode
	for _, paragraph := range paragraphs {
		spans = append(spans, text(paragraph), tui.Text("\n"))
	}
	joined := tui.Spans(spans[:len(spans)-1]...)
	return content{func() tui.Node { return joined.Wrap() }, rows}
}

// styledRows returns a node's rows, beside a scroll bar, with an SGR sequence wherever the style changes.
func styledRows(node tui.Node) (rows []string) {
	frame := testkit.Render(tui.Root(node).Inline(), width-1, 1000)
	for y := range frame.Bounds().Height {
		var row strings.Builder
		style := tui.Style{}
		for x := range cell.Width(strings.TrimRight(frame.Row(y), " ")) {
			c := frame.Cell(x, y)
			if c.Style != style {
				style = c.Style
				row.WriteString(sgr(style))
			}
			row.WriteString(c.Text)
		}
		if style != (tui.Style{}) {
			row.WriteString("\x1b[m")
		}
		rows = append(rows, row.String())
	}
	return rows
}

func sgr(style tui.Style) string {
	codes := "\x1b[0"
	if style.Bold {
		codes += ";1"
	}
	if style.Dim {
		codes += ";2"
	}
	if index, ok := style.Fg.Index(); ok {
		codes += fmt.Sprint(";38;5;", index)
	} else if style.Fg != cell.Default {
		r, g, b := style.Fg.RGB()
		codes += fmt.Sprintf(";38;2;%d;%d;%d", r, g, b)
	}
	return codes + "m"
}

// A reader is a field below content that follows its end.
type reader struct {
	content func() tui.Node
	scroll  widget.ScrollView
	field   widget.TextField
}

func (r reader) Init(tui.Ctx) (reader, tui.Cmd) {
	r.scroll, r.field = widget.ScrollView{ID: "scroll", Follow: true}, widget.TextField{ID: "field"}
	return r, tui.SetFocus("field")
}

func (r reader) Update(ctx tui.Ctx, msg tui.Msg) (reader, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &r.scroll, &r.field)
	return r, cmd
}

func (r reader) View() tui.Node { return tui.Column(r.scroll.Around(r.content()), r.field) }

// bubbleReader is the same in Bubbles. Only the field gets the key.
func bubbleReader(b *testing.B, c content, out io.Writer) (press func(key byte)) {
	page := viewport.New(viewport.WithWidth(width), viewport.WithHeight(height-1))
	page.SetContentLines(c.rows)
	page.GotoBottom()
	field := textinput.New()
	field.Prompt = ""
	field.SetVirtualCursor(false)
	field.Focus()
	show := teaRenderer(b, out)
	return func(key byte) {
		msg := tea.KeyPressMsg{Code: tea.KeyBackspace}
		if key != backspace {
			msg = tea.KeyPressMsg{Code: rune(key), Text: string(key)}
		}
		field, _ = field.Update(msg)
		show(page.View() + "\n" + field.View())
	}
}

const backspace = 0x7f

func compareLarge(b *testing.B, c content) {
	want := testkit.Render(tui.ANSI(strings.Join(c.rows[len(c.rows)-height+1:], "\n")), width-1, height-1)
	measure := func(b *testing.B, out *sink, press func(byte)) {
		press('o')
		press('k')
		got := out.terminal.Frame()
		testkit.Assert(b, got.Crop(want.Bounds()), testkit.HasRows(want.Rows()...))
		testkit.AssertContains(b, got.Crop(tui.Rect{Row: height - 1, Width: width, Height: 1}), "ok")
		out.terminal = nil
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			press([]byte{'x', backspace}[i%2])
		}
	}
	b.Run("flipbook", func(b *testing.B) {
		out := &sink{terminal: vt.New(width, height)}
		measure(b, out, runApp(b, reader{content: c.view}, out))
	})
	b.Run("bubbletea", func(b *testing.B) {
		out := &sink{terminal: vt.New(width, height)}
		measure(b, out, bubbleReader(b, c, out))
	})
}
