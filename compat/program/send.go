package program

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// A caller uses its Program at one point: before Run, in Init, in View, or in Update for a message.
type caller struct {
	at      string
	call    func(Program)
	program Program
	seen    []string
}

func (c *caller) reach(point string) {
	if point == c.at {
		c.call(c.program)
	}
}

func (c *caller) Init() Cmd { c.reach("Init"); return nil }

func (c *caller) View() string {
	c.reach("View")
	return strings.Join(c.seen, ",")
}

func (c *caller) Update(msg tui.Msg) Cmd {
	if text, ok := msg.(string); ok {
		c.seen = append(c.seen, text)
		c.reach(text)
	}
	return nil
}

func (k Kit) startCaller(t testing.TB, at string, call func(Program)) Driver {
	c := &caller{at: at, call: call}
	return k.Start(t, c, 30, 2, func(p Program) {
		c.program = p
		c.reach("BeforeRun")
	})
}

// A stopper is a test whose Fatalf panics.
type stopper struct{ testing.TB }

func (stopper) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func (k Kit) sendFromTheProgramsOwnLoopFails(t *testing.T) {
	for name, call := range map[string]func(Program){
		"Send":    func(p Program) { p.Send("never") },
		"Println": func(p Program) { p.Println("never") },
		"Quit":    func(p Program) { p.Quit() },
	} {
		for _, at := range []string{"BeforeRun", "Init", "View", "Update", "Update after Send"} {
			t.Run(name+" in "+at, func(t *testing.T) {
				defer func() {
					if text := fmt.Sprint(recover()); !strings.Contains(text, "wait for ever") || !strings.Contains(text, "program/send.go") {
						t.Errorf("the failure is %s", text)
					}
				}()
				driver := k.startCaller(stopper{t}, at, call)
				driver.Send("Update")
				driver.Do(func() { driver.Program().Send("Update after Send") })
			})
		}
	}
}

func (k Kit) updateMaySendWithGoAndKill(t *testing.T) {
	driver := k.startCaller(t, "ask", func(p Program) { go p.Send("answer") })
	driver.Send("ask", "ask")
	testkit.AssertContains(t, driver.Frame(), "ask,answer,ask,answer")

	driver = k.startCaller(t, "kill", Program.Kill)
	if driver.Send("kill"); !driver.Exited() {
		t.Error("the app has outlived Kill")
	}
}
