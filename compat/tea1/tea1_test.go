package tea1

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/teatest"

	"github.com/flipbook/flipbook/compat/script"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/teakit1"
	"github.com/flipbook/flipbook/tui"
)

// playReal returns the screens of a real Program.
func playReal(t *testing.T, newApp func() app, s script.Script) (frames []tui.Frame) {
	synctest.Test(t, func(t *testing.T) {
		terminal := script.NewReal(t)
		program := tea.NewProgram(newApp(), tea.WithInput(terminal), tea.WithOutput(terminal), tea.WithoutSignalHandler(), tea.WithFPS(120))
		terminal.OnResize = func(width, height int) { program.Send(tea.WindowSizeMsg{Width: width, Height: height}) }
		go program.Run() //nolint:errcheck // It is told to quit.
		terminal.OnResize(script.Width, script.Height)
		frames = s.Play(terminal)
		program.Quit()
		time.Sleep(time.Hour) // for the last ticks
	})
	return frames
}

func TestFramesAreTheRealProgramsScreens(t *testing.T) {
	for name, c := range script.Bubbles {
		t.Run(name, func(t *testing.T) {
			if script.Stale[name] && script.Oldest(tea.Quit) {
				t.Skip("this release's renderer leaves stale cells on the screen")
			}
			got := c.Play(teakit1.New(t, apps[name], script.Width, script.Height))
			script.Same(t, script.AsSeen(got), script.AsSeen(playReal(t, apps[name], c.Script)))
		})
	}
}

func TestEveryRunGivesOneResult(t *testing.T) {
	for name, c := range script.Bubbles {
		t.Run(name, func(t *testing.T) {
			c.Repeat(t, c.Ending, func(t *testing.T) script.Player { return teakit1.New(t, apps[name], script.Width, script.Height) })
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
	driver := teakit1.New(t, apps["paginator"], 10, 1)
	driver.Send(keysim.Char('l'))
	golden.Assert(t, driver.Frame(), "second-page")
}
