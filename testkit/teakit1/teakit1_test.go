package teakit1_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	tea2 "charm.land/bubbletea/v2"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/failing"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/teakit"
	"github.com/flipbook/flipbook/testkit/teakit1"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

var heading = lipgloss.NewStyle().Foreground(lipgloss.AdaptiveColor{Light: "#000001", Dark: "#ff8000"}).Render("heading")

// An echo notes input and strings, and runs the command in a run.
type (
	echo struct{ seen []string }
	run  struct{ cmd tea.Cmd }
)

func newEcho() *echo { return &echo{} }

func (e *echo) Init() tea.Cmd {
	return tea.Tick(time.Minute, func(time.Time) tea.Msg { return "tick" })
}
func (e *echo) View() string { return heading + "\n" + strings.Join(e.seen, ",") }

func (e *echo) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case run:
		return e, msg.cmd
	case tea.KeyMsg, string:
		e.seen = append(e.seen, fmt.Sprint(msg))
	case tea.MouseMsg:
		e.seen = append(e.seen, tea.MouseEvent(msg).String())
	}
	return e, nil
}

func TestInputTimeAndColour(t *testing.T) {
	d := teakit1.New(t, newEcho, 80, 3)
	d.Send(keysim.Type("a "), keysim.Escape, keysim.Alt('b'), keysim.Ctrl(keysim.Left), keysim.Paste("x y"))
	d.ClickText("heading")
	d.AdvanceTime(time.Minute)
	testkit.Assert(t, d.Frame(),
		testkit.HasRows("heading", "a, ,esc,alt+b,ctrl+left,[x y],left press,left release,tick"),
		testkit.HasStyle("heading", cell.Style{Fg: cell.RGB(255, 128, 0)}))
}

func TestASliceOfKeysCountsAsItsElements(t *testing.T) {
	d := teakit1.New(t, newEcho, 20, 3)
	d.Send([]tea.KeyMsg{{Type: tea.KeyTab}, {Type: tea.KeyEnter}})
	testkit.AssertContains(t, d.Frame(), "tab,enter")
}

func TestTermenvIsPinned(t *testing.T) {
	if termenv.ColorProfile() != termenv.TrueColor || !termenv.HasDarkBackground() {
		t.Errorf("termenv has the profile %v, on %v", termenv.ColorProfile().Name(), termenv.BackgroundColor())
	}
}

func TestModes(t *testing.T) {
	d := teakit1.New(t, newEcho, 20, 3, teakit1.ProgramOptions(tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithoutBracketedPaste()))
	if got := d.Modes(); got != (tui.Modes{Mouse: tui.MouseClicks}) {
		t.Errorf("the modes are %+v", got)
	}
	d.Send(keysim.Paste("typed"), run{tea.Sequence(tea.ExitAltScreen, tea.DisableMouse, tea.SetWindowTitle("notes"), tea.Println("above"), tea.ShowCursor)})
	if got := d.Modes(); got != (tui.Modes{Title: "notes", Inline: true}) {
		t.Errorf("the modes are %+v", got)
	}
	testkit.Assert(t, d.Frame(), testkit.HasRows("above", "heading", "typed"), testkit.CursorAt(0, 2))
}

func TestExecAndProgram(t *testing.T) {
	d := teakit1.New(t, newEcho, 20, 3, teakit1.BeforeRun(func(p *tea.Program) { go p.Send("sent") }))
	d.Send(run{tea.ExecProcess(exec.Command("editor"), func(err error) tea.Msg { return fmt.Sprint(err) })})
	editor := d.Exec()
	editor.Finish(nil)
	d.Do(func() {
		d.Program().Quit()
		d.Program().Wait()
	})
	if seen := d.Model().seen; !slices.Equal(seen, []string{"sent", "<nil>"}) || editor.Cmd.Args[0] != "editor" || !d.Exited() {
		t.Errorf("the app got %q after %v, and exited: %v", seen, editor.Cmd, d.Exited())
	}
}

func TestRefusals(t *testing.T) {
	light := testkit.DefaultCapabilities()
	light.Background = cell.RGB(255, 255, 255)
	for want, option := range map[string]testkit.Option{
		"SetHasDarkBackground": testkit.Capabilities(light),
		"the other version":    teakit.ProgramOptions(),
		"mouse":                teakit1.ProgramOptions(),
	} {
		failing.With(t, func(t testing.TB) { teakit1.New(t, newEcho, 20, 3, option).Send(mousesim.Click(0, 0)) }, want)
	}
	for _, msg := range []tea.Msg{tea.KeyEnter, tea.Key{}, tea.MouseEvent{}, []tea.Cmd{tea.Quit}} {
		failing.With(t, func(t testing.TB) { teakit1.New(t, newEcho, 20, 3).Send(msg) }, fmt.Sprintf("given a %T", msg))
	}
	failing.With(t, func(t testing.TB) { teakit1.New(t, newEcho, 20, 3).Send(tea2.Quit()) }, "is from charm.land/bubbletea/v2")
}
