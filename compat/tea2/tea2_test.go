package tea2

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/exp/teatest/v2"

	"github.com/flipbook/flipbook/compat/script"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/teakit"
	"github.com/flipbook/flipbook/tui"
)

// playReal returns the screens of a real Program.
func playReal(t *testing.T, newApp func() app, s script.Script, mapNewlines bool) (frames []tui.Frame) {
	synctest.Test(t, func(t *testing.T) {
		terminal := script.NewReal(t)
		program := tea.NewProgram(newApp(), tea.WithInput(terminal), tea.WithOutput(terminal), tea.WithoutSignalHandler(), tea.WithFPS(120),
			tea.WithWindowSize(script.Width, script.Height), tea.WithColorProfile(colorprofile.TrueColor), tea.WithEnvironment([]string{"TERM=xterm-256color"}))
		terminal.MapNewlines = mapNewlines
		terminal.OnResize = func(width, height int) { program.Send(tea.WindowSizeMsg{Width: width, Height: height}) }
		go program.Run() //nolint:errcheck // It is told to quit.
		frames = s.Play(terminal)
		program.Quit()
		time.Sleep(time.Hour) // for the last ticks
	})
	return frames
}

func TestFramesAreTheRealProgramsScreens(t *testing.T) {
	twoRows := func() app {
		return app{nil, func(tea.Msg) tea.Cmd { return nil }, func() tea.View { return tea.NewView("ab\ncd") }}
	}
	mapNewlines := playReal(t, twoRows, nil, false)[0].Text() != "ab\ncd" // which depends on the release
	for name, c := range script.Bubbles {
		t.Run(name, func(t *testing.T) {
			if script.Stale[name] && script.Oldest(tea.Quit) {
				t.Skip("this release's renderer leaves stale cells on the screen")
			}
			got := c.Play(teakit.New(t, apps[name], script.Width, script.Height))
			script.Same(t, script.AsSeen(got), script.AsSeen(playReal(t, apps[name], c.Script, mapNewlines)))
		})
	}
}

func TestEveryRunGivesOneResult(t *testing.T) {
	for name, c := range script.Bubbles {
		t.Run(name, func(t *testing.T) {
			c.Repeat(t, c.Ending, func(t *testing.T) script.Player { return teakit.New(t, apps[name], script.Width, script.Height) })
		})
	}
}

func TestTeatestBesideTeakit(t *testing.T) {
	t.Parallel()
	model := teatest.NewTestModel(t, apps["paginator"](), teatest.WithInitialTermSize(10, 1))
	model.Type("l")
	teatest.WaitFor(t, model.Output(), func(output []byte) bool { return bytes.Contains(output, []byte("2")) }, teatest.WithDuration(time.Minute))
	if err := model.Quit(); err != nil {
		t.Fatal(err)
	}
}

func TestGoldenBesideTeatest(t *testing.T) {
	t.Parallel()
	driver := teakit.New(t, apps["paginator"], 10, 1)
	driver.Send(keysim.Char('l'))
	golden.Assert(t, driver.Frame(), "second-page")
}

func TestCtrlVReadsNoClipboard(t *testing.T) {
	input := textinput.New()
	driver := teakit.New(t, func() app { return around(&input, input.Focus()) }, 20, 1)
	if driver.Send(keysim.Ctrl('v')); input.Value() != "" || input.Err != nil {
		t.Errorf("the field has %q, and the error %v", input.Value(), input.Err)
	}
}
