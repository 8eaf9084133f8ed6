//go:build unix

package explore_test

import (
	"os/exec"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/teakit"
)

// A pool starts its workers, and counts what they report.
type pool struct {
	workers []tea.Cmd
	reports int
}

type workerReport struct{}

func (p pool) Init() tea.Cmd  { return tea.Batch(p.workers...) }
func (p pool) View() tea.View { return tea.NewView("working") }

func (p pool) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if msg == (workerReport{}) {
		p.reports++
	}
	return p, nil
}

func TestWorkersThatTakeTurnsAreNotTakenForStuck(t *testing.T) {
	const workers = 20 // which together outlast the patience
	var program *tea.Program
	work := func() tea.Msg {
		time.Sleep(time.Second)
		program.Send(workerReport{})
		return exec.Command("sleep", "0.1").Run()
	}
	driver := teakit.Replay(t, []explore.Step{explore.Wait("1s")}, func() pool { return pool{workers: slices.Repeat([]tea.Cmd{work}, workers)} },
		explore.Patience(time.Second), explore.Driver(teakit.BeforeRun(func(p *tea.Program) { program = p })))
	if got := driver.Model().reports; got != workers {
		t.Errorf("%d workers have reported, want %d", got, workers)
	}
}
