package code

import (
	"context"
	"fmt"
	"hash/crc32"
	"iter"
	"runtime"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unsafe"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A View shows a source file or a unified diff, with the keys of a widget.Log: it scrolls, sideways
// too, and "/" searches.
//
// A text of up to 4 KB is highlighted at once, and so is the first screen of a longer one. A subscription
// does the rest, so that no key waits for it; in a test, driver.Source(id + ".highlight*").Run(ctx)
// finishes that.
//
// The text is lexed in pieces of 128 KB or more, cut between declarations where there are any, and a
// hunk in pieces of 2,000 lines. A line shows plain until it is reached.
type View struct {
	ID          string
	LineNumbers bool   // for a diff, of both sides
	Wrap        bool   // otherwise Left and Right scroll long lines
	Selectable  bool   // its text is, as in tui.Selectable
	Empty       string // shown when there is no text

	log  widget.Log
	text *text
	// spans is those of the first lines. They are final once done is set.
	spans [][]span
	done  bool
}

// A text is what a view shows. It never changes.
type text struct {
	id       string // tells it from other texts, and is the same in every run
	source   string
	ends     []int // of its lines
	language string
	diff     []diffLine // nil for source code
	digits   int        // of the highest line number
}

// highlighted is the message for the spans of the first lines of a view's text.
type highlighted struct {
	view  string
	spans [][]span
	done  bool
}

// SetSource shows source code from its first line. language is a name such as "go", or the name of
// the file; with any other the text is left plain.
func (v *View) SetSource(source, language string) {
	t := newText(source)
	t.language, t.digits = language, len(strconv.Itoa(len(t.ends)))
	v.show(t)
}

// SetDiff shows a unified diff, such as the output of git show, from its first line. Each file is
// highlighted by its name, and the words that a line has changed are marked.
//
// Words are not marked in a line of over 400 of them, in the text around the files, or in a merge's
// combined diff.
func (v *View) SetDiff(diff string) {
	t := newText(diff)
	t.diff = parseDiff(len(t.ends), t.line)
	highest := int32(0)
	for _, d := range t.diff {
		highest = max(highest, d.old, d.new)
	}
	t.digits = len(strconv.Itoa(int(highest)))
	v.show(t)
}

func newText(source string) *text {
	t := &text{source: clean(source)}
	t.ends = make([]int, 0, strings.Count(t.source, "\n")+1)
	for start := 0; start < len(t.source); {
		length := strings.IndexByte(t.source[start:], '\n')
		if length < 0 {
			length = len(t.source) - start
		}
		t.ends, start = append(t.ends, start+length), start+length+1
	}
	return t
}

func (t *text) line(index int) string {
	if index == 0 {
		return t.source[:t.ends[0]]
	}
	return t.source[t.ends[index-1]+1 : t.ends[index]]
}

// A text of up to atOnce bytes is lexed in Update, and so is a screenful of a longer one.
const (
	atOnce    = 4 << 10
	screenful = 60 // lines
)

func (v *View) show(t *text) {
	// The slice is only read, and a copy would cost more than the sum.
	sum := crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(t.source), len(t.source)))
	t.id = fmt.Sprintf("%08x%x.%x.%v", sum, len(t.source), t.language, t.diff != nil)
	v.log.SetText("")
	v.log.Lines = widget.Lazy(len(t.ends), t.line)
	count := sort.SearchInts(t.ends, atOnce+1)
	if count < len(t.ends) {
		count = min(count, screenful)
	}
	v.text, v.spans, v.done = t, slices.Collect(t.lex(count)), count == len(t.ends)
}

// lex yields the spans of the first lines.
func (t *text) lex(count int) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		if t.diff != nil {
			lexDiff(t.line, t.diff[:count])(yield)
		} else if count > 0 {
			lexText(t.source[:t.ends[count-1]], t.language)(yield)
		}
	}
}

// ScrollTo puts a line of the text, counted from 0, as near to the top as it can go.
func (v *View) ScrollTo(line int) { v.log.ScrollTo(line) }

// Focused reports whether the view has the focus.
func (v View) Focused() bool { return v.log.Focused() }

// ZoneID implements tui.Widget.
func (v View) ZoneID() string { return v.ID }

// Subscriptions implements tui.Subscriber.
func (v View) Subscriptions() []tui.Sub {
	if v.text == nil || v.done {
		return nil
	}
	return []tui.Sub{tui.Listen(v.ID+".highlight."+v.text.id, v.text.highlighter(v.ID))}
}

// reportLines is how many lines are lexed between two messages.
const reportLines = 1000

func (t *text) highlighter(view string) func(context.Context, func(tui.Msg)) {
	return func(ctx context.Context, send func(tui.Msg)) {
		spans := make([][]span, 0, len(t.ends))
		for line := range t.lex(len(t.ends)) {
			if ctx.Err() != nil {
				return
			}
			spans = append(spans, line)
			runtime.Gosched() // or a key would wait for a free processor
			if len(spans)%reportLines == 0 {
				send(highlighted{view, spans, false})
			}
		}
		send(highlighted{view, spans, true})
	}
}

// Handle implements tui.Widget.
func (v *View) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if m, ok := msg.(highlighted); ok && m.view == v.ID {
		v.spans, v.done = m.spans, m.done
		return nil, true
	}
	v.configure()
	return v.log.Handle(ctx, msg)
}

func (v *View) configure() {
	l := &v.log
	l.ID, l.Wrap, l.Selectable, l.Empty, l.Gutter = v.ID, v.Wrap, v.Selectable, v.Empty, 0
	if v.LineNumbers && v.text != nil {
		l.Gutter = v.text.digits + 2
		if v.text.diff != nil {
			l.Gutter += v.text.digits + 1
		}
	}
}

// Measure implements tui.Node.
func (v View) Measure(space tui.Space) tui.Size { return space.Measure(v.log) }

// Draw implements tui.Node.
func (v View) Draw(c tui.Canvas) {
	v.configure()
	colors := paletteOf(c)
	v.log.Row = func(index int) (tui.Node, tui.TextNode) { return v.text.row(index, spansOf(v.spans, index), colors) }
	c.Draw(c.Bounds(), v.log)
}

func spansOf(lines [][]span, line int) []span {
	if line < len(lines) {
		return lines[line]
	}
	return nil
}

func (t *text) row(index int, spans []span, colors *palette) (gutter tui.Node, text tui.TextNode) {
	line := t.line(index)
	if t.diff == nil {
		return tui.Textf("%*d", t.digits, index+1).Style(colors.muted), tui.Spans(colors.appendSpans(nil, line, spans, unchanged)...)
	}
	d := t.diff[index]
	if !d.isCode() {
		return nil, tui.Text(line).Style(colors.row[d.kind])
	}
	number := func(n int32) string {
		if n == 0 {
			return ""
		}
		return strconv.Itoa(int(n))
	}
	gutter = tui.Textf("%*s %*s", t.digits, number(d.old), t.digits, number(d.new)).Style(colors.sign[d.kind].Over(colors.muted))
	body := withoutSign(line)
	sign := []tui.TextNode{tui.Text(line[:len(line)-len(body)]).Style(colors.sign[d.kind])}
	return gutter, tui.Spans(colors.appendSpans(sign, body, spans, d.kind)...).Style(colors.row[d.kind])
}
