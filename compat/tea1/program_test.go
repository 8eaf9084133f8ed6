package tea1

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/teakit1"
)

// A pane keeps its keys and the lines that are written to it, and calls any step that it is sent.
type pane struct {
	program *tea.Program
	onLine  func(string)
	lines   []string
	sizes   int
}

type step struct{ take func() tea.Cmd }

func (p *pane) Write(line []byte) (int, error) {
	p.program.Send(strings.TrimSpace(string(line)))
	return len(line), nil
}

func (*pane) Init() tea.Cmd { return nil }
func (*pane) View() string  { return "log" }

func (p *pane) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case step:
		return p, msg.take()
	case tea.WindowSizeMsg:
		p.sizes++
	case tea.KeyMsg:
		p.lines = append(p.lines, msg.String())
	case string:
		p.lines = append(p.lines, msg)
		p.onLine(msg)
	}
	return p, nil
}

func (p *pane) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(p.lines, want) {
		t.Errorf("the app got %d lines, %.200s, want %d, %.200s", len(p.lines), fmt.Sprint(p.lines), len(want), fmt.Sprint(want))
	}
}

func startPane(t testing.TB) (*pane, *teakit1.Driver[*pane]) {
	p := &pane{onLine: func(string) {}}
	return p, teakit1.New(t, func() *pane { return p }, 10, 1, teakit1.BeforeRun(func(program *tea.Program) { p.program = program }))
}

func command(f func()) tea.Cmd { return func() tea.Msg { f(); return nil } }
func running(cmd tea.Cmd) step { return step{func() tea.Cmd { return cmd }} }

func TestCommandsSendUnderALock(t *testing.T) {
	for name, join := range map[string]func(...tea.Cmd) tea.Cmd{"Batch": tea.Batch, "Sequence": tea.Sequence} {
		for _, size := range []struct{ commands, lines int }{{2, 1}, {3, 1}, {50, 1}, {3, 4000}} {
			t.Run(fmt.Sprint(name, size), func(t *testing.T) {
				p, driver := startPane(t)
				var mu sync.Mutex
				var cmds []tea.Cmd
				var want []string
				for i := range size.commands {
					for line := range size.lines {
						want = append(want, fmt.Sprint(i, line))
					}
					cmds = append(cmds, command(func() {
						mu.Lock()
						defer mu.Unlock()
						for line := range size.lines {
							fmt.Fprint(p, i, line)
						}
					}))
				}
				p.onLine = func(string) { // Update wants the lock too
					mu.Lock()
					defer mu.Unlock()
				}
				driver.Send(running(join(cmds...)))
				p.expect(t, want...)
			})
		}
	}
}

func TestGoroutinesSendUnderALock(t *testing.T) {
	p, driver := startPane(t)
	logger := log.New(p, "", 0)
	driver.Send(step{func() tea.Cmd {
		for range 20 {
			go func() {
				logger.Print("early")
				time.Sleep(time.Second)
				logger.Print("late")
			}()
		}
		return command(func() { logger.Print("command") })
	}})
	driver.AdvanceTime(time.Second)
	p.expect(t, slices.Concat(slices.Repeat([]string{"early"}, 20), []string{"command"}, slices.Repeat([]string{"late"}, 20))...)
}

func TestAnEndlessSenderIsHeldUpUntilUpdateStopsIt(t *testing.T) {
	p, driver := startPane(t)
	var stop atomic.Bool
	p.onLine = func(string) { stop.Store(true) }
	driver.Send(running(func() tea.Msg {
		for !stop.Load() {
			p.program.Send("more")
		}
		return "stopped"
	}))
	if last := p.lines[len(p.lines)-1]; last != "stopped" {
		t.Errorf("the last line is %q", last)
	}
}

func TestKillKeepsItsPlaceAmongMessages(t *testing.T) {
	p, driver := startPane(t)
	driver.Send(running(func() tea.Msg {
		p.program.Send("a")
		p.program.Send("b")
		p.program.Kill()
		return "never"
	}))
	if p.expect(t, "a", "b"); !driver.Exited() {
		t.Error("the app has outlived Kill")
	}

	p, driver = startPane(t)
	p.onLine = func(string) { p.program.Kill() }
	driver.Send(running(command(func() { p.program.Send("kill"); p.program.Send("never") })))
	p.expect(t, "kill")
}

func TestReleaseAndRestoreTerminal(t *testing.T) {
	for name, from := range map[string]func(lend func()) tea.Cmd{
		"a command": command,
		"Update":    func(lend func()) tea.Cmd { lend(); return nil },
	} {
		t.Run(name, func(t *testing.T) {
			p, driver := startPane(t)
			start := driver.Now()
			lend := func() {
				if err := p.program.ReleaseTerminal(); err != nil {
					t.Error(err)
				}
				if err := p.program.RestoreTerminal(); err != nil {
					t.Error(err)
				}
			}
			for range 2 {
				driver.Send(step{func() tea.Cmd { return from(lend) }}, keysim.Type("xy"))
			}
			p.expect(t, "x", "y", "x", "y")
			if p.sizes != 3 || !driver.Now().Equal(start) {
				t.Errorf("the app got %d sizes in %v, want 3 in no time", p.sizes, driver.Now().Sub(start))
			}
		})
	}
}
