package feed

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"charm.land/glamour/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/markdown"
	"github.com/flipbook/flipbook/tui/widget"
)

func BenchmarkMarkdownMixed(b *testing.B)     { stream(b, "", mixed) }
func BenchmarkMarkdownParagraph(b *testing.B) { stream(b, "", prose) }
func BenchmarkMarkdownQuote(b *testing.B)     { stream(b, "", quoted) }
func BenchmarkMarkdownList(b *testing.B)      { stream(b, "", item) }
func BenchmarkMarkdownNested(b *testing.B)    { stream(b, "1. one\n", nested) }
func BenchmarkMarkdownTable(b *testing.B)     { stream(b, tableHeader, tableRow) }
func BenchmarkMarkdownGo(b *testing.B)        { stream(b, "```go\n", function) }
func BenchmarkMarkdownDenseGo(b *testing.B)   { stream(b, "```go\n", denseFunction) }
func BenchmarkMarkdownJSON(b *testing.B)      { stream(b, "```json\n[\n", filled(jsonItem)) }
func BenchmarkMarkdownPython(b *testing.B) {
	stream(b, "```python\nclass Steps:\n", filled(pythonMethod))
}
func BenchmarkMarkdownShell(b *testing.B) { stream(b, "```sh\n", filled(shellLoop)) }
func BenchmarkMarkdownYAML(b *testing.B)  { stream(b, "```yaml\nsteps:\n", filled(yamlItem)) }
func BenchmarkMarkdownPlain(b *testing.B) { stream(b, "```\n", filled(logLine)) }

// Code without blank lines, to be filled with a word, a phrase and a number.
const (
	jsonItem     = "  {\n    \"name\": %q,\n    \"notes\": [%q, null],\n    \"size\": %d\n  },\n"
	pythonMethod = "    def %s_step(self, n):\n        \"\"\"It is\n        %s.\n        \"\"\"\n        return max(n, %d)  # at least\n"
	shellLoop    = "for file in %s/*.txt; do\n  grep --count %q \"$file\" | head -n %d\ndone\n"
	yamlItem     = "  - name: %s\n    run: |\n      echo %s\n    limits:\n      seconds: %d\n"
	logLine      = "12:00:01 %s: %s (%d ms)\n"
)

func filled(format string) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		return fmt.Sprintf(format, latin[r.IntN(len(latin))], strings.Join(words(r, latin, 8), " "), r.IntN(1e6))
	}
}

func sentence(r *rand.Rand) string {
	picked := append(words(r, latin, 14), "done.")
	at := r.IntN(len(picked))
	picked[at] = fmt.Sprintf([]string{"%s", "%s", "**%s**", "*%s*", "`%s`", "[%s](https://example.com/page)"}[r.IntN(6)], picked[at])
	return strings.Join(picked, " ")
}

func item(r *rand.Rand) string { return []string{"- ", "  - "}[r.IntN(4)/3] + sentence(r) + "\n" }

func prose(r *rand.Rand) string  { return sentence(r) + " " }
func quoted(r *rand.Rand) string { return "> " + sentence(r) + "\n" }

func nested(r *rand.Rand) (items string) {
	for depth := range 1 + r.IntN(5) {
		items += strings.Repeat("  ", depth) + "   - " + sentence(r) + "\n"
	}
	return items
}

const tableHeader = "| Name | Note |\n|---|---|\n"

func tableRow(r *rand.Rand) string { return "| " + latin[r.IntN(9)] + " | " + sentence(r) + " |\n" }

func denseFunction(r *rand.Rand) string { return strings.TrimSuffix(function(r), "\n") }

func function(r *rand.Rand) string {
	text := fmt.Sprintf("// It is %s.\nfunc step%d(n int) error {\n", strings.Join(words(r, latin, 8), " "), r.IntN(1e6))
	for range 1 + r.IntN(4) {
		text += fmt.Sprintf("\tif n > %d {\n\t\treturn fmt.Errorf(%q, n)\n\t}\n", r.IntN(1e4), strings.Join(words(r, latin, 5), " "))
	}
	return text + "\treturn nil\n}\n\n"
}

func mixed(r *rand.Rand) string {
	repeat := func(most int, text func() string) (all string) {
		for range 1 + r.IntN(most) {
			all += text()
		}
		return all
	}
	switch r.IntN(10) {
	case 0:
		return "## " + sentence(r) + "\n\n"
	case 1, 2:
		return repeat(6, func() string { return item(r) }) + "\n"
	case 3:
		return "```go\n" + function(r) + "```\n\n"
	case 4:
		return tableHeader + repeat(6, func() string { return tableRow(r) }) + "\n"
	}
	return repeat(6, func() string { return sentence(r) + " " }) + "\n\n"
}

// A reply takes a token at each key, since the runtime spaces out frames that no key has caused.
type reply struct {
	text   markdown.Document
	change chan func(*markdown.Document)
	feed   widget.Feed[int]
	count  int
}

func (r reply) Init(tui.Ctx) (reply, tui.Cmd) {
	r.feed = widget.Feed[int]{ID: "feed", Items: widget.Items(0), Follow: true}
	return r, nil
}

func (r reply) Update(ctx tui.Ctx, msg tui.Msg) (reply, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &r.feed)
	if _, ok := msg.(tui.Key); ok {
		(<-r.change)(&r.text)
		r.count++
	}
	return r, cmd
}

// View counts the tokens, so that one which shows nothing, such as half of a link, has a frame too.
func (r reply) View() tui.Node {
	return tui.Column(tui.Textf("%d", r.count), tui.Fill(r.feed.Each(func(int, int) tui.Node { return r.text })))
}

// A writer streams text that has not been seen before, and goes back to its start after some kilobytes.
type writer struct {
	*terminal
	app          reply
	finish       func() string
	next         func() string
	start, added string
	pending      string
}

const (
	tokenBytes = 4
	mostGrowth = 4 << 10
)

var writers uint64 // so far, which seeds the next

func newWriter(b *testing.B, size int, opening string, piece func(*rand.Rand) string) *writer {
	writers++
	random := rand.New(rand.NewPCG(uint64(size), writers))
	w := &writer{next: func() string { return piece(random) }}
	start := []byte(opening)
	for len(start) < size {
		start = append(start, w.next()...)
	}
	w.start, w.app.change = string(start), make(chan func(*markdown.Document), 1)
	w.app.text.Append(w.start)
	w.terminal, w.finish = run(b, w.app)
	return w
}

func (w *writer) do(change func(*markdown.Document)) time.Duration {
	w.app.change <- change
	start := w.send("a")
	<-w.frames
	return time.Since(start)
}

func (w *writer) token() time.Duration {
	if w.pending == "" {
		if w.pending = w.next(); len(w.added) > mostGrowth {
			w.added = ""
			w.do(func(d *markdown.Document) { *d = w.app.text })
		}
	}
	token := w.pending[:min(tokenBytes, len(w.pending))]
	w.added, w.pending = w.added+token, w.pending[len(token):]
	return w.do(func(d *markdown.Document) { d.Append(token) })
}

// check ends the reply, and compares its screen with that of the whole text.
func (w *writer) check(b *testing.B) {
	w.do((*markdown.Document).End)
	whole := testkit.New(reply{text: markdown.New(w.start + w.added)}, width, height).Frame()
	_, got, _ := strings.Cut(w.finish(), "\n")
	if want := whole.Crop(tui.Rect{Row: 1, Width: width - 1, Height: height}).Text(); got != want {
		b.Fatalf("the stream shows\n%s\nand the whole text\n%s", got, want)
	}
}

// plainWords leaves out addresses, which only glamour prints, and may break over two rows of a quote.
func plainWords(text string) []string {
	address := regexp.MustCompile(`https://example\.(\s*\n[ │]*)?com/page`)
	return regexp.MustCompile(`[a-z]+`).FindAllString(address.ReplaceAllString(text, ""), -1)
}

// stream times tokens from input to bytes after 10 KB and after 1 MB. glamour only renders the 10 KB to a string.
func stream(b *testing.B, opening string, piece func(*rand.Rand) string) {
	sides := []*writer{newWriter(b, 10<<10, opening, piece), newWriter(b, 1<<20, opening, piece)}
	peer, err := glamour.NewTermRenderer(glamour.WithStandardStyle("dark"), glamour.WithWordWrap(width), glamour.WithInlineTableLinks(true))
	if err != nil {
		b.Fatal(err)
	}
	var (
		took     [2]time.Duration
		peerTook time.Duration
		renders  int
		rendered string
	)
	render := func() {
		if rendered, err = peer.Render(sides[0].start); err != nil {
			b.Fatal(err)
		}
	}
	render() // its first use loads the lexer
	for n := 0; b.Loop(); n++ {
		for turn := range 2 {
			side := (turn + n) % 2
			took[side] += sides[side].token()
		}
		if n%250 == 0 {
			start := time.Now()
			render()
			peerTook, renders = peerTook+time.Since(start), renders+1
		}
	}
	sides[0].check(b)
	sides[1].check(b)
	ours := testkit.Render(markdown.New(sides[0].start), width, 2000).Text()
	if theirs := tui.StripANSI(rendered); !slices.Equal(plainWords(ours), plainWords(theirs)) {
		b.Fatalf("the sides show\n%s\nand\n%s", ours, theirs)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(took[0])/float64(b.N), "flipbook-ns/op")
	b.ReportMetric(float64(took[1])/float64(b.N), "flipbook-1MB-ns/op")
	b.ReportMetric(float64(peerTook)/float64(renders), "glamour-ns/op")
}
