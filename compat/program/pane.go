package program

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

// A pane keeps its keys and the lines that are written to it, and calls any step that it is sent.
type pane struct {
	program Program
	onLine  func(string)
	lines   []string
	sizes   int
}

type step struct{ take func() Cmd }

func (p *pane) Write(line []byte) (int, error) {
	p.program.Send(strings.TrimSpace(string(line)))
	return len(line), nil
}

func (*pane) Init() Cmd    { return nil }
func (*pane) View() string { return "log" }

func (p *pane) Update(msg tui.Msg) Cmd {
	switch msg := msg.(type) {
	case step:
		return msg.take()
	case Size:
		p.sizes++
	case Key:
		p.lines = append(p.lines, string(msg))
	case string:
		p.lines = append(p.lines, msg)
		p.onLine(msg)
	}
	return nil
}

func (p *pane) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(p.lines, want) {
		t.Errorf("the app got %d lines, %.200s, want %d, %.200s", len(p.lines), fmt.Sprint(p.lines), len(want), fmt.Sprint(want))
	}
}

func (k Kit) startPane(t testing.TB) (*pane, Driver) {
	p := &pane{onLine: func(string) {}}
	return p, k.Start(t, p, 10, 1, func(program Program) { p.program = program })
}

func command(f func()) Cmd { return func() tui.Msg { f(); return nil } }
func running(cmd Cmd) step { return step{func() Cmd { return cmd }} }

func (k Kit) commandsSendUnderALock(t *testing.T) {
	for name, join := range map[string]func(...Cmd) Cmd{"Batch": k.Batch, "Sequence": k.Sequence} {
		for _, size := range []struct{ commands, lines int }{{2, 1}, {3, 1}, {50, 1}, {3, 4000}} {
			t.Run(fmt.Sprint(name, size), func(t *testing.T) {
				p, driver := k.startPane(t)
				var mu sync.Mutex
				var cmds []Cmd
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

func (k Kit) goroutinesSendUnderALock(t *testing.T) {
	p, driver := k.startPane(t)
	logger := log.New(p, "", 0)
	driver.Send(step{func() Cmd {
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

func (k Kit) anEndlessSenderIsHeldUpUntilUpdateStopsIt(t *testing.T) {
	p, driver := k.startPane(t)
	var stop atomic.Bool
	p.onLine = func(string) { stop.Store(true) }
	driver.Send(running(func() tui.Msg {
		for !stop.Load() {
			p.program.Send("more")
		}
		return "stopped"
	}))
	if last := p.lines[len(p.lines)-1]; last != "stopped" {
		t.Errorf("the last line is %q", last)
	}
}

func (k Kit) killKeepsItsPlaceAmongMessages(t *testing.T) {
	p, driver := k.startPane(t)
	driver.Send(running(func() tui.Msg {
		p.program.Send("a")
		p.program.Send("b")
		p.program.Kill()
		return "never"
	}))
	if p.expect(t, "a", "b"); !driver.Exited() {
		t.Error("the app has outlived Kill")
	}

	p, driver = k.startPane(t)
	p.onLine = func(string) { p.program.Kill() }
	driver.Send(running(command(func() { p.program.Send("kill"); p.program.Send("never") })))
	p.expect(t, "kill")
}

func (k Kit) releaseAndRestoreTerminal(t *testing.T) {
	for name, from := range map[string]func(lend func()) Cmd{
		"a command": command,
		"Update":    func(lend func()) Cmd { lend(); return nil },
	} {
		t.Run(name, func(t *testing.T) {
			p, driver := k.startPane(t)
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
				driver.Send(step{func() Cmd { return from(lend) }}, keysim.Type("xy"))
			}
			p.expect(t, "x", "y", "x", "y")
			if p.sizes != 3 || !driver.Now().Equal(start) {
				t.Errorf("the app got %d sizes in %v, want 3 in no time", p.sizes, driver.Now().Sub(start))
			}
			driver.AdvanceTime(365 * 24 * time.Hour) // which would not end with the renderer's ticker running
		})
	}
}
