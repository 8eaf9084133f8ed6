package terminal_test

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/panesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/terminal"
	"github.com/flipbook/flipbook/tui/widget"
)

type studio struct {
	shell terminal.Pane
	tasks widget.List[string]
	help  widget.Help
}

func (s studio) Init(tui.Ctx) (studio, tui.Cmd) {
	s.shell = terminal.Pane{ID: "shell", Command: []string{"bash"}}
	s.tasks = widget.List[string]{ID: "tasks", Items: widget.Items("make", "make test")}
	s.help = widget.Help{ID: "help"}
	return s, nil
}

func (s studio) Update(ctx tui.Ctx, msg tui.Msg) (studio, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.shell, &s.tasks, &s.help)
	switch msg := msg.(type) {
	case widget.Activated:
		return s, s.shell.Type(s.tasks.Items.At(msg.Index) + "\r")
	case terminal.Exited:
		return s, tui.Quit()
	}
	return s, cmd
}

func (s studio) View() tui.Node {
	panes := tui.Row(tui.Fill(tui.Box(s.shell).Title(s.shell.Title())), tui.Fixed(14, tui.Box(s.tasks)))
	return tui.Column(tui.Fill(panes), s.help)
}

func Example() {
	driver := testkit.New(studio{}, 60, 10)
	shell := panesim.Attach(driver, "shell")
	shell.Print("$ ")
	driver.Send(keysim.Type("ls\n"), keysim.Ctrl('c'))
	fmt.Printf("%q\n", shell.Read())
	shell.Exit(0)
	fmt.Println(driver.Exited())
	// Output:
	// "ls\r\x03"
	// true
}

func TestPicture(t *testing.T) {
	driver := testkit.New(studio{}, 60, 10, testkit.Wire(t))
	const prompt = "\x1b[1;36m~/shop\x1b[m $ "
	panesim.Attach(driver, "shell").Print("\x1b]2;bash\a" + prompt + "git status --short\n \x1b[31mM\x1b[m cart.go\n\x1b[32mA\x1b[m  cart_test.go\n" +
		prompt + "make test\nok      shop    0.012s\n" + prompt)
	golden.Assert(t, driver.Frame(), "pane")
	docpicture.Update(t, driver.Frame(), "pane")
}

func TestHelpListsOnlyTheKeysThatWork(t *testing.T) {
	driver := testkit.New(studio{}, 60, 10, testkit.Wire(t))
	equal(t, driver.Frame().Row(9), "ctrl+] leave")
	driver.Send(keysim.Ctrl(']'))
	testkit.Assert(t, driver.Frame(), testkit.Shows("tab next"), testkit.Lacks("leave"))
}
