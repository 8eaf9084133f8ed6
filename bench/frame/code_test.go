package frame

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/code"
)

// program returns so many lines of Go.
func program(lines int) string {
	r := rand.New(rand.NewPCG(9, 10))
	var text strings.Builder
	for range lines / 10 {
		fmt.Fprintf(&text, `// %[1]s reports %[2]s.
func %[1]s(ctx context.Context, limit int) (string, error) {
	for i := range min(limit, %[3]d) {
		if err := send(ctx, i, %[2]q); err != nil {
			return "", fmt.Errorf("%[1]s: %%w", err)
		}
	}
	return "done", nil
}

`, sentence(r, 1), sentence(r, 6), r.IntN(1000))
	}
	return text.String()
}

type viewer = testkit.WidgetHost[code.View, *code.View]

func highlightedView(b *testing.B, lines int) viewer {
	view := code.View{ID: "code", LineNumbers: true}
	view.SetSource(program(lines), "main.go")
	driver := testkit.NewWidget(view, width, height)
	if len(driver.Subs()) > 0 {
		driver.Source("code.highlight*").Run(b.Context())
	}
	view = driver.Model().Widget
	view.ScrollTo(lines - 100)
	return viewer{Widget: view}
}

// A scroll by a line near the end of a highlighted file of 100 lines, and of 50,000.
func BenchmarkCodeScroll(b *testing.B) {
	for side, lines := range map[string]int{"flipbook": 100, "flipbook-50k": 50_000} {
		b.Run(side, func(b *testing.B) {
			out := &sink{terminal: vt.New(width, height)}
			press := runApp(b, highlightedView(b, lines), out)
			press('j')
			testkit.Assert(b, out.terminal.Frame(), testkit.Shows(fmt.Sprint(" ", lines-98, "  func ")), testkit.HasStyle("func", tui.DarkTheme().Series[3]))
			out.terminal = nil
			for i := 0; b.Loop(); i++ {
				press("jk"[i/30%2])
			}
		})
	}
}

// An opener shows a file for the key o, and passes other keys to the view.
type opener struct {
	viewer
	sources [2]string
	opened  int
}

func (o opener) Init(tui.Ctx) (opener, tui.Cmd) { return o, nil }

func (o opener) Update(ctx tui.Ctx, msg tui.Msg) (_ opener, cmd tui.Cmd) {
	if msg == tui.Key('o') {
		o.opened++
		o.Widget.SetSource(o.sources[o.opened%2], "main.go")
	}
	o.viewer, cmd = o.viewer.Update(ctx, msg)
	return o, cmd
}

// The key that opens a text, and the slowest of twenty scrolls while it is being highlighted.
func BenchmarkCodeOpen(b *testing.B)     { open(b, program(50_000)) }
func BenchmarkCodeOpen500k(b *testing.B) { open(b, program(500_000)) }
func BenchmarkCodeOpenLongLine(b *testing.B) {
	open(b, strings.ReplaceAll(program(50_000), "\n", " ")+"\n"+program(100))
}

func open(b *testing.B, source string) {
	app := opener{viewer: viewer{Widget: code.View{ID: "code", LineNumbers: true}}, sources: [2]string{"// one\n" + source, "// two\n" + source}}
	press := runApp(b, app, &sink{})
	timed := func(key byte) time.Duration {
		start := time.Now()
		press(key)
		return time.Since(start)
	}
	var opening, scrolling time.Duration
	for b.Loop() {
		opening += timed('o')
		var slowest time.Duration
		for range 20 {
			slowest = max(slowest, timed('j'))
		}
		scrolling += slowest
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(opening)/float64(b.N), "opening-ns/op")
	b.ReportMetric(float64(scrolling)/float64(b.N), "slowest-scroll-ns/op")
}
