// Package feed measures a field below a widget.Feed at 200×60, from input to bytes. The side
// "flipbook" has 100 items and "flipbook-100k" has 100,000. They take turns, and show the same items.
// It also measures a Markdown reply that streams into a feed.
package feed

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const width, height = 200, 60

func BenchmarkFeedKeyShort(b *testing.B)    { compare(b, key, short) }
func BenchmarkFeedKeyLong(b *testing.B)     { compare(b, key, long) }
func BenchmarkFeedKeyCJK(b *testing.B)      { compare(b, key, cjk) }
func BenchmarkFeedKeySpans(b *testing.B)    { compare(b, key, spans) }
func BenchmarkFeedKeyANSI(b *testing.B)     { compare(b, key, ansi) }
func BenchmarkFeedScrollShort(b *testing.B) { compare(b, scroll, short) }
func BenchmarkFeedScrollLong(b *testing.B)  { compare(b, scroll, long) }
func BenchmarkFeedScrollCJK(b *testing.B)   { compare(b, scroll, cjk) }
func BenchmarkFeedScrollSpans(b *testing.B) { compare(b, scroll, spans) }
func BenchmarkFeedScrollANSI(b *testing.B)  { compare(b, scroll, ansi) }
func BenchmarkFeedResizeShort(b *testing.B) { compare(b, resize, short) }
func BenchmarkFeedResizeLong(b *testing.B)  { compare(b, resize, long) }
func BenchmarkFeedResizeCJK(b *testing.B)   { compare(b, resize, cjk) }
func BenchmarkFeedResizeSpans(b *testing.B) { compare(b, resize, spans) }
func BenchmarkFeedResizeANSI(b *testing.B)  { compare(b, resize, ansi) }
func BenchmarkFeedAppendShort(b *testing.B) { compare(b, grow, short) }
func BenchmarkFeedAppendLong(b *testing.B)  { compare(b, grow, long) }
func BenchmarkFeedAppendCJK(b *testing.B)   { compare(b, grow, cjk) }
func BenchmarkFeedAppendSpans(b *testing.B) { compare(b, grow, spans) }
func BenchmarkFeedAppendANSI(b *testing.B)  { compare(b, grow, ansi) }

// An action does its nth step to a terminal, and returns the time at which it did.
type action func(t *terminal, n int) time.Time

func key(t *terminal, n int) time.Time  { return t.send([]string{"a", "\x7f"}[n%2]) }
func grow(t *terminal, _ int) time.Time { return t.send("\x0e") }

func scroll(t *terminal, n int) time.Time {
	return t.send([]string{"\x1b[<64;5;5M", "\x1b[<65;5;5M"}[n/60%2])
}

func resize(t *terminal, n int) time.Time {
	time.Sleep(9 * time.Millisecond) // the runtime spaces out frames that no key has caused
	start := time.Now()
	t.width.Store(int32(width - 1 - n%80))
	(*t.resized.Load())()
	return start
}

// A content makes the text of a message.
type content func(r *rand.Rand) tui.TextNode

var (
	latin   = strings.Fields("the of a build request timeout configuration and returns every terminal is wrapped while nothing")
	chinese = strings.Fields("终端 的 界面 请求 配置文件 已经 更新， 没有 错误。 ひらがな 한국어")
)

func words(r *rand.Rand, from []string, most int) []string {
	picked := make([]string, 1+r.IntN(most))
	for i := range picked {
		picked[i] = from[r.IntN(len(from))]
	}
	return picked
}

func short(r *rand.Rand) tui.TextNode { return tui.Text(strings.Join(words(r, latin, 8), " ")) }
func long(r *rand.Rand) tui.TextNode  { return tui.Text(strings.Join(words(r, latin, 1500), " ")) }
func cjk(r *rand.Rand) tui.TextNode   { return tui.Text(strings.Join(words(r, chinese, 200), "")) }

func spans(r *rand.Rand) tui.TextNode {
	var parts []tui.TextNode
	for _, word := range words(r, latin, 120) {
		parts = append(parts, tui.Text(word+" ").Style(tui.Style{Bold: r.IntN(3) == 0, Italic: r.IntN(3) == 0}))
	}
	return tui.Spans(parts...)
}

func ansi(r *rand.Rand) tui.TextNode {
	var text strings.Builder
	for _, word := range words(r, latin, 120) {
		fmt.Fprintf(&text, "\x1b[%dm%s\x1b[0m ", 31+r.IntN(7), word)
	}
	return tui.ANSI(text.String())
}

// chat numbers its messages from the last of those that it starts with, so that chats of any length end alike.
type chat struct {
	texts        []tui.TextNode
	start, added int
	feed         widget.Feed[int]
	field        widget.TextField
}

// mostAdded is how many messages are appended before they are taken away, so that a short chat stays short.
const mostAdded = 50

func (c chat) items() widget.Source[int] {
	start := c.start
	return widget.Lazy(start+c.added, func(i int) int { return 1_000_000 + i - start })
}

func (c chat) Init(tui.Ctx) (chat, tui.Cmd) {
	c.feed = widget.Feed[int]{ID: "feed", Items: c.items(), Key: strconv.Itoa, Follow: true}
	c.field = widget.TextField{ID: "field"}
	return c, tui.SetFocus("field")
}

func (c chat) Update(ctx tui.Ctx, msg tui.Msg) (chat, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &c.feed, &c.field)
	if msg == tui.Key('n').With(tui.Ctrl) {
		c.added = (c.added + 1) % mostAdded
		c.feed.Items = c.items()
	}
	return c, cmd
}

func (c chat) View() tui.Node {
	return tui.Column(tui.Fill(c.feed.Each(func(_, id int) tui.Node {
		return tui.Box(c.texts[id%len(c.texts)].Wrap()).Title(strconv.Itoa(id))
	})), c.field)
}

// A terminal answers nothing, and signals each frame that is written.
type terminal struct {
	input   chan string
	frames  chan struct{}
	drained chan struct{}
	width   atomic.Int32
	resized atomic.Pointer[func()]
}

func (t *terminal) send(input string) time.Time {
	start := time.Now()
	t.input <- input
	return start
}

func (*terminal) Start() error            { return nil }
func (*terminal) Stop() error             { return nil }
func (*terminal) Close() error            { return nil }
func (t *terminal) NotifyResize(f func()) { t.resized.Store(&f) }

func (t *terminal) Drain() error {
	close(t.drained)
	return nil
}

func (t *terminal) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: int(t.width.Load()), Height: height}, nil
}

func (t *terminal) Read(p []byte) (int, error) {
	select {
	case input := <-t.input:
		return copy(p, input), nil
	case <-t.drained:
		return 0, io.EOF
	}
}

func (t *terminal) Write(p []byte) (int, error) {
	if bytes.Contains(p[max(len(p)-256, 0):], []byte("\x1b[?2026l")) {
		t.frames <- struct{}{}
	}
	return len(p), nil
}

// run shows the first frame of an app. finish ends it, and returns what its last view shows beside the scroll bar.
func run[M tui.App[M]](b *testing.B, app M) (t *terminal, finish func() string) {
	t = &terminal{input: make(chan string, 1), frames: make(chan struct{}, 1), drained: make(chan struct{})}
	t.width.Store(width)
	ctx, stop := context.WithCancel(b.Context())
	ended := make(chan M)
	go func() {
		last, err := runtime.Run(ctx, app, runtime.Tty(t), runtime.Env([]string{"TERM=xterm-256color", "COLORTERM=truecolor"}))
		if ctx.Err() == nil {
			panic(err)
		}
		ended <- last
	}()
	<-t.frames
	return t, func() string {
		stop()
		return testkit.Render((<-ended).View(), width, height).Crop(tui.Rect{Width: width - 1, Height: height}).Text()
	}
}

func compare(b *testing.B, act action, text content) {
	random, texts := rand.New(rand.NewPCG(1, 2)), make([]tui.TextNode, 100+mostAdded)
	for i := range texts {
		texts[i] = text(random)
	}
	small, finishSmall := run(b, chat{texts: texts, start: 100})
	large, finishLarge := run(b, chat{texts: texts, start: 100_000})
	var took [2]time.Duration
	for n := 0; b.Loop(); n++ {
		for turn := range 2 {
			side := (turn + n/2) % 2
			t := []*terminal{small, large}[side]
			start := act(t, n)
			<-t.frames
			took[side] += time.Since(start)
		}
	}
	if one, other := finishSmall(), finishLarge(); one != other || !strings.Contains(one, "│") {
		b.Fatalf("the sides show\n%s\nand\n%s", one, other)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(took[0])/float64(b.N), "flipbook-ns/op")
	b.ReportMetric(float64(took[1])/float64(b.N), "flipbook-100k-ns/op")
}
