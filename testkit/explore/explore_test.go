package explore_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A spy is a test whose failure is only noted.
type spy struct {
	testing.TB
	failure, log string
}

func (s *spy) Logf(format string, args ...any) { s.log += fmt.Sprintf(format, args...) }

func (s *spy) Fatalf(format string, args ...any) {
	s.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func watch(t testing.TB, test func(testing.TB)) *spy {
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(s)
	}()
	<-done
	return s
}

func exploring[M tui.App[M]](app M, options ...explore.Option) func(testing.TB, ...explore.Option) {
	return func(t testing.TB, more ...explore.Option) {
		explore.Run(t, func() M { return app }, append(more, options...)...)
	}
}

var stepLine = regexp.MustCompile(`(?m)^\s*explore\.(\w+\(.*\)),( +//.*)?$`)

func stepsIn(report string) []string {
	var steps []string
	for _, match := range stepLine.FindAllStringSubmatch(report, -1) {
		steps = append(steps, match[1])
	}
	return steps
}

var planted = []struct {
	name, message string
	buggy, fixed  func(testing.TB, ...explore.Option)
}{
	{"stale response", `"the results are for the query" does not hold`, exploring(search{}, searchOptions...), exploring(search{fixed: true}, searchOptions...)},
	{"index after filter", "index out of range", exploring(fruits{}), exploring(fruits{fixed: true})},
	{"narrow", "negative Repeat count", exploring(banner{}), exploring(banner{fixed: true})},
	{"timer outlives screen", "nil pointer", exploring(quiz{}), exploring(quiz{fixed: true})},
	{"double submit", `"one order at most" does not hold: there are 2`, exploring(checkout{}, oneOrder), exploring(checkout{fixed: true}, oneOrder)},
}

func TestPlantedBugs(t *testing.T) {
	for _, bug := range planted {
		t.Run(bug.name, func(t *testing.T) {
			t.Parallel()
			report := watch(t, func(t testing.TB) { bug.buggy(t) }).failure
			if n := len(stepsIn(report)); !strings.Contains(report, bug.message) || n < 1 || n > 10 || !strings.Contains(report, "The last screen:\n|") {
				t.Errorf("want %q with a screen and 1 to 10 steps, got:\n%s", bug.message, report)
			}
			bug.fixed(t, explore.Runs(10))
		})
	}
}

func TestASeedAlwaysGivesTheSameReport(t *testing.T) {
	report := func() string { return watch(t, func(t testing.TB) { exploring(checkout{}, oneOrder)(t) }).failure }
	if first, second := report(), report(); first == "" || first != second {
		t.Errorf("got:\n%s\nand then:\n%s", first, second)
	}
}

// A probe is an app made of functions, with a count as its state.
type probe struct {
	count  int
	update func(p *probe, msg tui.Msg) tui.Cmd
	view   func(p probe) tui.Node
	subs   []tui.Sub
}

func (p probe) Init(tui.Ctx) (probe, tui.Cmd) { return p, nil }
func (p probe) Subscriptions() []tui.Sub      { return p.subs }

func (p probe) Update(_ tui.Ctx, msg tui.Msg) (probe, tui.Cmd) {
	if p.update == nil {
		return p, nil
	}
	cmd := p.update(&p, msg)
	return p, cmd
}

func (p probe) View() tui.Node {
	if p.view == nil {
		return tui.Zone("all", tui.Text("probe"))
	}
	return p.view(p)
}

// reacting returns an app that answers each message with a command.
func reacting(cmds map[tui.Msg]tui.Cmd) probe {
	return probe{update: func(_ *probe, msg tui.Msg) tui.Cmd { return cmds[msg] }}
}

// panicking returns an app that panics on the messages of type T that bad accepts, and starts work
// on Enter.
func panicking[T any](work tui.Cmd, bad func(T) bool) probe {
	return probe{update: func(_ *probe, msg tui.Msg) tui.Cmd {
		if m, ok := msg.(T); ok && bad(m) {
			panic("boom")
		}
		if msg == tui.KeyEnter {
			return work
		}
		return nil
	}}
}

func always[T any](T) bool { return true }

func TestWhatIsFound(t *testing.T) {
	listening := panicking(nil, always[results])
	listening.subs = []tui.Sub{tui.Listen("feed", func(context.Context, func(tui.Msg)) { panic("a real source was run") })}
	chord := panicking(nil, always[back])
	chord.view = func(probe) tui.Node { return tui.Bind(tui.Text(""), tui.On(back{}, "super+f7 ctrl+i")) }
	countEnter := func(p *probe, msg tui.Msg) tui.Cmd {
		if msg == tui.KeyEnter {
			p.count++
		}
		return nil
	}
	seven := tui.Task("seven", func(context.Context) (int, error) { return 7, nil })

	for name, test := range map[string]struct {
		app     probe
		option  explore.Option
		message string
		steps   []string // patterns
	}{
		"a panic at the start": {app: panicking(nil, always[tui.Resize]), message: "failed at the start"},
		"endless timers": {
			app:     reacting(map[tui.Msg]tui.Cmd{tui.KeyEnter: tui.After("t", 0, back{}), back{}: tui.After("t", 0, back{})}),
			option:  explore.Size(4, 1),
			message: "timers never settles", steps: []string{`Press\("enter"`, `Wait|Stall`},
		},
		"a view in map order": {
			app: probe{view: func(probe) tui.Node {
				for text := range map[string]bool{"a": true, "b": true} {
					return tui.Text(text)
				}
				return nil
			}},
			message: "View is not repeatable",
		},
		"a Memo whose key misses something": {
			app: probe{update: countEnter, view: func(p probe) tui.Node {
				return tui.Memo("count", func() tui.Node { return tui.Textf("%d", p.count) })
			}},
			message: "a Memo's key misses something that it shows", steps: []string{"enter"},
		},
		"a cursor off the screen": {
			app:     probe{update: countEnter, view: func(p probe) tui.Node { return tui.Cursor(40*p.count, 0, cell.CursorBar, nil) }},
			message: "the cursor is off the screen: it is at col 80, row 0", steps: []string{"enter", "enter"},
		},
		"a bound chord": {app: chord, message: "boom", steps: []string{`Press\("super\+f7 ctrl\+i"`}},
		"a given key": {
			app: panicking(nil, func(k tui.Key) bool { return k == tui.KeyF9 }), option: explore.Keys("f9"),
			message: "boom", steps: []string{`Press\("f9"`},
		},
		"a given word": {
			app: panicking(nil, func(p tui.Paste) bool { return p.Text == "xyzzy" }), option: explore.Words("xyzzy"),
			message: "boom", steps: []string{`Paste\("xyzzy"`},
		},
		"a given message": {app: panicking(nil, always[back]), option: explore.Messages(begin{}, back{}), message: "boom", steps: []string{`Send\(1`}},
		"a drag":          {app: panicking(nil, func(m tui.Mouse) bool { return m.Action == tui.MouseDrag }), message: "boom", steps: []string{`Drag\("\w*", 0, 0, 0, 0`}},
		"the wheel":       {app: panicking(nil, func(m tui.Mouse) bool { return m.Button == tui.WheelUp }), message: "boom", steps: []string{`Scroll\("\w*", 0, 0, -1`}},
		"one cell":        {app: panicking(nil, func(r tui.Resize) bool { return r.Width*r.Height == 1 }), message: "boom", steps: []string{`Resize\(1, 1`}},
		"a failed task":   {app: panicking(seven, func(e tui.Error) bool { return errors.Is(e, explore.ErrInjected) }), message: "boom", steps: []string{"enter", `Fail\("seven"`}},
		"an error as an outcome": {
			app: panicking(seven, func(e tui.Error) bool { return errors.Is(e, os.ErrNotExist) }), option: explore.Outcomes("seven", 1, os.ErrNotExist),
			message: "boom", steps: []string{"enter", `Resolve\("seven", 0, 1`},
		},
		"an allowed task": {app: panicking(seven, always[int]), option: explore.Allow("se*"), message: "boom", steps: []string{"enter", `Execute\("seven"`}},
		"a source":        {app: listening, option: explore.Outcomes("feed", results{}), message: "boom", steps: []string{`Resolve\("feed"`}},
		"a child program": {app: panicking(tui.Exec("edit", exec.Command("absent"), back{}), always[back]), message: "boom", steps: []string{"enter", `Resolve\("edit"`}},
		"a suspend":       {app: panicking(tui.Suspend(), always[tui.Resumed]), message: "boom", steps: []string{"enter"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if test.option == nil {
				test.option = explore.Seed(1)
			}
			report := watch(t, func(t testing.TB) { exploring(test.app)(t, test.option) }).failure
			matches := func(step, pattern string) bool { return regexp.MustCompile(pattern).MatchString(step) }
			if !strings.Contains(report, test.message) || !slices.EqualFunc(stepsIn(report), test.steps, matches) {
				t.Errorf("want %q after %q, got:\n%s", test.message, test.steps, report)
			}
		})
	}
}

// No single run is long enough to get there.
func TestAKeyIsFollowedByItsOpposite(t *testing.T) {
	var others []string
	for r := 'a'; r <= 'z'; r++ {
		others = append(others, "ctrl+"+string(r), "alt+"+string(r))
	}
	history := probe{
		update: func(p *probe, msg tui.Msg) tui.Cmd {
			switch _, isKey := msg.(tui.Key); {
			case msg == tui.KeyUp:
				p.count = min(p.count+1, 3)
			case msg == tui.KeyDown && p.count > 0:
				if p.count++; p.count > 5 {
					panic("past the newest entry")
				}
			case isKey:
				p.count = 0
			}
			return nil
		},
		view: func(p probe) tui.Node {
			return tui.Bind(tui.Textf("entry %d", p.count), tui.On(nil, "up", "down"), tui.On(nil, others...))
		},
	}
	for seed := range 5 {
		if s := watch(t, func(t testing.TB) { exploring(history)(t, explore.Seed(seed), explore.Runs(10)) }); !strings.Contains(s.failure, "past the newest") {
			t.Errorf("seed %d: got %q", seed, s.failure)
		}
	}
}

func TestRunsBuildOnEarlierScreens(t *testing.T) {
	app := probe{
		update: func(p *probe, msg tui.Msg) tui.Cmd {
			if msg == (begin{}) {
				if p.count++; p.count == 7 {
					panic("boom")
				}
			}
			return nil
		},
		view: func(p probe) tui.Node {
			return tui.Bind(tui.Zone(strings.Repeat("page", p.count+1), nil), tui.On(begin{}, "f7"))
		},
	}
	report := watch(t, func(t testing.TB) { exploring(app)(t, explore.Steps(4)) }).failure
	if got := stepsIn(report); !slices.Equal(got, slices.Repeat([]string{`Press("f7")`}, 7)) {
		t.Errorf("got:\n%s", report)
	}
}

func TestNothingRealRunsUnlessAllowed(t *testing.T) {
	var children []*exec.Cmd
	app := probe{update: func(_ *probe, msg tui.Msg) tui.Cmd {
		if msg != tui.KeyEnter {
			return nil
		}
		children = append(children, exec.Command(os.Args[0], "-test.list=^$"))
		return tui.Batch(tui.Task("load", never[int]), tui.Exec("child", children[len(children)-1], nil))
	}}
	ran := func(cmd *exec.Cmd) bool { return cmd.Process != nil }

	got := watch(t, func(t testing.TB) { exploring(app)(t, explore.Runs(10), explore.Allow("other")) })
	if got.failure != "" || len(children) == 0 || slices.ContainsFunc(children, ran) || !strings.Contains(got.log, `Allow: ["load"]`) {
		t.Errorf("with %d children asked for, got the failure %q and the log %q", len(children), got.failure, got.log)
	}
	steps := []explore.Step{explore.Press("enter"), explore.Execute("child", 0)}
	explore.Replay(t, steps, func() probe { return app }, explore.Allow("child"))
	if !ran(children[len(children)-1]) {
		t.Error("the allowed child did not run")
	}
}

func TestReplayLeavesOutWhatCannotBeTaken(t *testing.T) {
	steps := []explore.Step{
		explore.Type("ab"), explore.Resolve("search-0", 0, 0), explore.Resolve("search-0", 0, 0),
		explore.Maybe(explore.Click("absent", 0, 0)), explore.Hover("", 0, 0), explore.Wait("1500ms"), explore.Stall("1h"),
	}
	var d *testkit.TestDriver[search]
	got := watch(t, func(t testing.TB) {
		d = explore.Replay(t, steps, func() search { return search{fixed: true} }, searchOptions...)
	})
	if got.failure != "" || strings.Count(got.log, "left out") != 3 {
		t.Fatalf("got the failure %q and the log %q", got.failure, got.log)
	}
	testkit.AssertContains(t, d.Frame(), "results for ab")
	if got, want := d.Clock().Now().Sub(time.Unix(0, 0)), time.Hour+1500*time.Millisecond; got != want {
		t.Errorf("%v passed, want %v", got, want)
	}
}

func TestReplayRefusesMistakes(t *testing.T) {
	typed := explore.Type("ab")
	for want, steps := range map[string][]explore.Step{
		`no such zone, but has ["query"]`:    {typed, explore.Click("absent", 0, 0)},
		`no such work, but has ["search-0"]`: {typed, explore.Resolve("renamed", 0, 0)},
		"Outcomes gives no such outcome":     {typed, explore.Resolve("search-0", 0, 1)},
		"Allow does not cover it":            {typed, explore.Execute("search-0", 0)},
		"Messages gives 0 messages":          {typed, explore.Send(0)},
		"nor can any other":                  {explore.Fail("search-0", 0), explore.Hover("", 0, 0)},
	} {
		replay := func(t testing.TB) {
			explore.Replay(t, steps, func() search { return search{fixed: true} }, searchOptions...)
		}
		if got := watch(t, replay).failure; !strings.Contains(got, want) || !strings.Contains(got, "step 2, "+steps[1].String()) {
			t.Errorf("got %q, want %q", got, want)
		}
		steps[1] = explore.Maybe(steps[1])
		if got := watch(t, replay).failure; got != "" {
			t.Errorf("with Maybe, got %q", got)
		}
	}
}

// A fix may change the number in a key, or not start the work at all.
func TestReplayAllowsWhatAFixExplains(t *testing.T) {
	for _, steps := range [][]explore.Step{
		{explore.Type("ab"), explore.Resolve("search-2", 0, 0)},
		{explore.Press("enter"), explore.Resolve("submit", 0, 0)},
	} {
		explore.Replay(t, steps, func() search { return search{fixed: true} }, searchOptions...)
	}
}

func TestRightClickAndScrollReachTheApp(t *testing.T) {
	var got []tui.Mouse
	app := probe{update: func(_ *probe, msg tui.Msg) tui.Cmd {
		if m, ok := msg.(tui.Mouse); ok {
			got = append(got, tui.Mouse{Col: m.Col, Row: m.Row, Button: m.Button, Action: m.Action})
		}
		return nil
	}}
	steps := []explore.Step{explore.RightClick("all", 2, 0), explore.Scroll("all", 3, 0, -2), explore.Scroll("all", 1, 0, 1)}
	explore.Replay(t, steps, func() probe { got = nil; return app })
	want := []tui.Mouse{
		{Col: 2, Button: tui.RightButton, Action: tui.MousePress},
		{Col: 2, Button: tui.RightButton, Action: tui.MouseRelease},
		{Col: 3, Button: tui.WheelUp, Action: tui.MouseScroll},
		{Col: 3, Button: tui.WheelUp, Action: tui.MouseScroll},
		{Col: 1, Button: tui.WheelDown, Action: tui.MouseScroll},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSharedStateIsNamed(t *testing.T) {
	first := true
	app := panicking(nil, func(tui.Key) bool {
		defer func() { first = false }()
		return first
	})
	if report := watch(t, func(t testing.TB) { exploring(app)(t) }).failure; !strings.Contains(report, "passed the next time") {
		t.Errorf("got:\n%s", report)
	}
}

func TestBadOptions(t *testing.T) {
	for want, option := range map[string]explore.Option{"explore_test.banner]": oneOrder, "at least 1": explore.Runs(0)} {
		if got := watch(t, func(t testing.TB) { exploring(banner{})(t, option) }).failure; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRunsFromTheEnvironment(t *testing.T) {
	t.Setenv("EXPLORE_RUNS", "3")
	apps := 0
	explore.Run(t, func() probe { apps++; return probe{} }, explore.Steps(1), explore.Runs(1))
	if apps != 3 {
		t.Errorf("made %d apps, want 3", apps)
	}
}
