// Package teakit1 tests an unchanged Bubble Tea v1 app, in-process and on virtual time. Package teakit
// does the same for v2.
//
// The app runs in a bubble of package testing/synctest, so tea.Tick, time.Sleep and time.Now are
// virtual. Time starts at midnight UTC on 1 January 2000, and moves only when the test says so. Commands
// really run, and results that are ready together arrive in the order in which their commands started.
//
// Channels, timers and contexts that the app waits on must be made in the bubble: by the function
// that makes the model, or in Do. A goroutine that waits on anything else, such as the network, fails
// the test after [testkit.Patience].
//
// Importing the package sets time.Local to UTC and RUNEWIDTH_EASTASIAN to 0, and turns off the
// keep-alives of http.DefaultTransport.
// It pins lipgloss and termenv to true colour on a dark background.
package teakit1

import (
	"os/exec"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/testkit/internal/tealoop"
)

// A Driver runs an app whose model is an M. It is not safe for concurrent use, but any number can run
// side by side. A panic in the app, or misuse of the driver, ends the test and shows the screen.
//
// Besides the methods that are listed, it has these, which work as on a [testkit.TestDriver]. Each returns
// once the app has settled.
//
//	Send(msgs ...tui.Msg)      // KeySim, MouseSim and the app's own messages
//	SendBytes(bytes []byte)
//	Resize(width, height int)
//	ClickText(text string)
//	AdvanceTime(by time.Duration)
//	WaitFor(condition testkit.Condition, limit time.Duration) error
//	Do(f func())               // calls f in the bubble
//	Frame() tui.Frame          // the whole screen, with the cursor and the title
//	Printed() []string
//	Modes() tui.Modes
//	Clipboard() string
//	Now() time.Time
//	Exited() bool
//	Suspended() bool
//	Resume()
type Driver[M tea.Model] struct {
	driver
	app *app
}

type driver = tealoop.Driver

// New starts the model that newModel returns on a terminal of the given size, and lets it settle. It
// takes the options of package testkit, and those of this package.
//
// The terminal answers requests for its size, colours, cursor, version, capabilities and clipboard the
// same way every time, and Bubbles' Ctrl+V finds the system's clipboard empty. A zone other than
// time.Local is refused. So is a background that differs from lipgloss.HasDarkBackground.
func New[M tea.Model](t testing.TB, newModel func() M, width, height int, options ...testkit.Option) *Driver[M] {
	t.Helper()
	host := foreign.NewHost(t, options)
	t.Cleanup(host.Close)
	a := newApp(host, func() tea.Model { return newModel() })
	host.Start(a.loop, width, height)
	return &Driver[M]{a.loop.Driver(), a}
}

// ProgramOptions gives the options that the app passes to tea.NewProgram. WithAltScreen, WithFilter and
// those for the mouse, pastes and focus take effect. The driver is the input, the output and the context.
//
// Without it or [testkit.Wire], the driver cannot know what main asks for, and starts with the mouse and
// focus reported.
func ProgramOptions(options ...tea.ProgramOption) testkit.Option { return foreign.Option(options) }

// BeforeRun calls f in the bubble, after the model is made and before Init. It stands for what an app
// does between tea.NewProgram and Run, such as starting a goroutine that calls Program.Send.
func BeforeRun(f func(*tea.Program)) testkit.Option { return foreign.Option(f) }

// Model returns the app's current model.
func (d *Driver[M]) Model() M {
	d.app.loop.Host.Guard.T().Helper()
	return tealoop.Typed[M](d.app.loop, d.app.model)
}

// Program returns a Program whose Send, Println, Quit and Kill reach the app. It works only in the
// bubble, so this method refuses a call from outside Do.
func (d *Driver[M]) Program() *tea.Program {
	d.app.loop.Host.Guard.T().Helper()
	d.app.loop.Host.MustBeInside("Program")
	return d.app.program
}

// An Exec is a child program to which the app has handed the terminal. It is never run. Until it is
// finished, the app handles no message, and input for it is refused.
type Exec struct {
	Cmd     *exec.Cmd       // nil unless it came from tea.ExecProcess
	Command tea.ExecCommand // as tea.Exec was given it
	pending tealoop.Pending
}

// Exec returns the child program that has the terminal. It refuses an app that has none.
func (d *Driver[M]) Exec() Exec {
	d.app.loop.Host.Guard.T().Helper()
	pending := d.app.loop.Exec()
	command, _ := pending.Command.(tea.ExecCommand)
	return Exec{pending.Process, command, pending}
}

// Finish ends the program: well if err is nil, and otherwise with that error.
func (e Exec) Finish(err error) {
	e.pending.T().Helper()
	e.pending.Finish(err)
}
