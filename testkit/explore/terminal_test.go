package explore_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/tcellkit"
	"github.com/flipbook/flipbook/testkit/teakit"
	"github.com/flipbook/flipbook/tui"
)

// expectSteps checks that exploration fails, and prints just those steps.
func expectSteps(t *testing.T, search func(testing.TB), want ...string) {
	t.Helper()
	report := watch(t, search).failure
	var got []string
	for line := range strings.Lines(report) {
		if step, ok := strings.CutPrefix(strings.TrimSpace(line), "explore."); ok && strings.HasSuffix(step, "),") {
			got = append(got, strings.TrimSuffix(step, ","))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the steps are %q, want %q:\n%s", got, want, report)
	}
}

// A pauser fails when its window gets the focus back.
type pauser struct{ paused bool }

func (p pauser) focus(focused bool) pauser {
	if p.paused && focused {
		panic("resumed")
	}
	return pauser{!focused}
}

func (p pauser) Init(tui.Ctx) (pauser, tui.Cmd) { return p, nil }
func (pauser) View() tui.Node                   { return tui.Text("playing") }

func (p pauser) Update(_ tui.Ctx, msg tui.Msg) (pauser, tui.Cmd) {
	if window, ok := msg.(tui.WindowFocus); ok {
		p = p.focus(window.Focused)
	}
	return p, nil
}

type teaPauser struct {
	pauser pauser
	asks   bool
}

func (teaPauser) Init() tea.Cmd    { return nil }
func (p teaPauser) View() tea.View { return tea.View{Content: "playing", ReportFocus: p.asks} }

func (p teaPauser) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if msg == (tea.FocusMsg{}) || msg == (tea.BlurMsg{}) {
		p.pauser = p.pauser.focus(msg == tea.FocusMsg{})
	}
	return p, nil
}

func tcellPauser(screen tcell.Screen) {
	screen.EnableFocus()
	for p := (pauser{}); ; {
		if event, ok := screen.PollEvent().(*tcell.EventFocus); ok {
			p = p.focus(event.Focused)
		}
	}
}

func TestTheWindowLosesAndGainsTheFocus(t *testing.T) {
	newOwn, newTea := func() pauser { return pauser{} }, func() teaPauser { return teaPauser{asks: true} }
	expectSteps(t, func(t testing.TB) { explore.Run(t, newOwn) }, "WindowFocus(false)", "WindowFocus(true)")
	expectSteps(t, func(t testing.TB) { teakit.Explore(t, newTea) }, "WindowFocus(false)", "WindowFocus(true)")
	expectSteps(t, func(t testing.TB) { tcellkit.Explore(t, tcellPauser) }, "WindowFocus(false)", "WindowFocus(true)")

	steps := []explore.Step{explore.WindowFocus(false), explore.WindowFocus(true)}
	for want, replay := range map[string]func(testing.TB){
		"panic: resumed":  func(t testing.TB) { explore.Replay(t, steps, newOwn) },
		"at step 2":       func(t testing.TB) { teakit.Replay(t, steps, newTea) },
		"cannot be taken": func(t testing.TB) { teakit.Replay(t, steps, func() teaPauser { return teaPauser{} }) },
	} {
		if got := watch(t, replay).failure; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// editing opens an editor on F2, and on F5 fails if that has ended as it should not.
func editing(bad error) func() tea.Model {
	type ended struct{ err error }
	app := counting{view: func(counting) string { return "f2 edit, f5 save" }, update: func(c *counting, msg tea.Msg, key string) tea.Cmd {
		switch {
		case key == "f2":
			return tea.ExecProcess(exec.Command("editor"), func(err error) tea.Msg { return ended{err} })
		case msg == ended{bad}:
			c.n++
		case key == "f5" && c.n > 0:
			panic("nothing to save")
		}
		return nil
	}}
	return func() tea.Model { return app }
}

func TestAChildProgramEndsWellOrBadly(t *testing.T) {
	failing := editing(explore.ErrInjected)
	expectSteps(t, func(t testing.TB) { teakit.Explore(t, editing(nil)) }, `Press("f2")`, `Resolve("exec", 0, 0)`, `Press("f5")`)
	expectSteps(t, func(t testing.TB) { teakit.Explore(t, failing, explore.Allow("*")) }, `Press("f2")`, `Fail("exec", 0)`, `Press("f5")`)

	steps := []explore.Step{explore.Press("f2"), explore.Fail("exec", 0), explore.Press("f5")}
	if got := watch(t, func(t testing.TB) { teakit.Replay(t, steps, failing) }).failure; !strings.Contains(got, "nothing to save") {
		t.Errorf("the replay gave %q", got)
	}
	if got := teakit.Replay(t, steps[:1], failing).Exec().Cmd.Args; !slices.Equal(got, []string{"editor"}) {
		t.Errorf("the replay has left the child program %q", got)
	}
}

// A kettle boils over some minutes after s is pressed, on a screen that looks much the same.
type kettle struct{ on bool }

type boiledOver struct{}

func (k kettle) Init() tea.Cmd { return nil }

func (k kettle) View() tea.View {
	if k.on {
		return tea.NewView("kettle\nheating")
	}
	return tea.NewView("kettle\ns: start")
}

func (k kettle) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if msg == (boiledOver{}) {
		panic("it has boiled over")
	}
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "s" && !k.on {
		return kettle{on: true}, tea.Tick(7*time.Minute, func(time.Time) tea.Msg { return boiledOver{} })
	}
	return k, nil
}

func TestALongTimerThatAKeyStartsIsWaitedFor(t *testing.T) {
	for seed := range 8 {
		search := func(t testing.TB) { teakit.Explore(t, func() kettle { return kettle{} }, explore.Seed(seed+1)) }
		if report := watch(t, search).failure; !strings.Contains(report, "it has boiled over") {
			t.Errorf("seed %d gave %q", seed+1, report)
		}
	}
}
