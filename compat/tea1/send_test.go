package tea1

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/teakit1"
)

// A caller uses its Program at one point: before Run, in Init, in View, or in Update for a message.
type caller struct {
	at      string
	call    func(*tea.Program)
	program *tea.Program
	seen    []string
}

func (c *caller) reach(point string) {
	if point == c.at {
		c.call(c.program)
	}
}

func (c *caller) Init() tea.Cmd { c.reach("Init"); return nil }

func (c *caller) View() string {
	c.reach("View")
	return strings.Join(c.seen, ",")
}

func (c *caller) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if text, ok := msg.(string); ok {
		c.seen = append(c.seen, text)
		c.reach(text)
	}
	return c, nil
}

func startCaller(t testing.TB, at string, call func(*tea.Program)) *teakit1.Driver[*caller] {
	c := &caller{at: at, call: call}
	return teakit1.New(t, func() *caller { return c }, 30, 2, teakit1.BeforeRun(func(p *tea.Program) {
		c.program = p
		c.reach("BeforeRun")
	}))
}

// A stopper is a test whose Fatalf panics.
type stopper struct{ testing.TB }

func (stopper) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func TestSendFromTheProgramsOwnLoopFails(t *testing.T) {
	for name, call := range map[string]func(*tea.Program){
		"Send":    func(p *tea.Program) { p.Send("never") },
		"Println": func(p *tea.Program) { p.Println("never") },
		"Quit":    func(p *tea.Program) { p.Quit() },
	} {
		for _, at := range []string{"BeforeRun", "Init", "View", "Update", "Update after Send"} {
			t.Run(name+" in "+at, func(t *testing.T) {
				defer func() {
					if text := fmt.Sprint(recover()); !strings.Contains(text, "wait for ever") || !strings.Contains(text, "send_test.go") {
						t.Errorf("the failure is %s", text)
					}
				}()
				driver := startCaller(stopper{t}, at, call)
				driver.Send("Update")
				driver.Do(func() { driver.Program().Send("Update after Send") })
			})
		}
	}
}

func TestUpdateMaySendWithGoAndKill(t *testing.T) {
	driver := startCaller(t, "ask", func(p *tea.Program) { go p.Send("answer") })
	driver.Send("ask", "ask")
	testkit.AssertContains(t, driver.Frame(), "ask,answer,ask,answer")

	driver = startCaller(t, "kill", (*tea.Program).Kill)
	if driver.Send("kill"); !driver.Exited() {
		t.Error("the app has outlived Kill")
	}
}
