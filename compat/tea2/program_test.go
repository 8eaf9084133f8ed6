package tea2

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/compat/program"
	"github.com/flipbook/flipbook/testkit/teakit"
	"github.com/flipbook/flipbook/tui"
)

func TestProgram(t *testing.T) {
	program.Kit{Start: startAdapted, Batch: program.Joining(tea.Batch), Sequence: program.Joining(tea.Sequence)}.Test(t)
}

func startAdapted(t testing.TB, app program.App, width, height int, beforeRun func(program.Program)) program.Driver {
	hook := teakit.BeforeRun(func(p *tea.Program) { beforeRun(adaptedProgram{p}) })
	return adaptedDriver{teakit.New(t, func() adapted { return adapted{app} }, width, height, hook)}
}

type adapted struct{ app program.App }

func (m adapted) Init() tea.Cmd  { return program.Convert[tea.Cmd](m.app.Init()) }
func (m adapted) View() tea.View { return tea.NewView(m.app.View()) }

func (m adapted) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch own := msg.(type) {
	case tea.KeyPressMsg:
		msg = program.Key(own.String())
	case tea.WindowSizeMsg:
		msg = program.Size{}
	}
	return m, program.Convert[tea.Cmd](m.app.Update(msg))
}

type adaptedProgram struct{ *tea.Program }

func (p adaptedProgram) Send(msg tui.Msg) { p.Program.Send(msg) }

type adaptedDriver struct{ *teakit.Driver[adapted] }

func (d adaptedDriver) Program() program.Program { return adaptedProgram{d.Driver.Program()} }
