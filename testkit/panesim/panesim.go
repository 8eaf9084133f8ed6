// Package panesim plays the program in a terminal.Pane, for an app under the test driver.
package panesim

import (
	"math"
	"strings"

	"github.com/flipbook/flipbook/internal/hosted"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/terminal"
)

// A Program stands for the process that a pane would have started. Its methods return once the app has
// settled and been drawn. What it does after it has ended is dropped.
type Program struct {
	Command []string
	Dir     string
	Env     []string

	id      string
	test    interface{ Helper() }
	source  testkit.Source
	program *hosted.Program
}

// Attach returns the program that is running in the pane with an ID, which in a child app starts with
// the child's, as in "left/shell". It refuses a pane that has none. After a restart, attach again.
func Attach[M tui.App[M]](driver *testkit.TestDriver[M], id string) Program {
	inside := probe.Open(driver)
	inside.T().Helper()
	source := driver.Source(id)
	sub := probe.Open(source).Sub
	program, ok := sub.Msg.(*hosted.Program)
	if !ok {
		inside.Refuse("the source %q is not a terminal pane", id)
	}
	return Program{program.Command, program.Dir, program.Env, sub.Key, inside.T(), source, program}
}

// Print writes output, with any escape sequences. As on a pseudo-terminal, "\n" becomes "\r\n".
func (p Program) Print(output string) {
	p.test.Helper()
	p.source.Send(terminal.Output{ID: p.id, Text: strings.ReplaceAll(output, "\n", "\r\n")})
}

// Read returns the bytes that have been sent to the program since the last call: what the user did, in
// the modes that the program had set, and the answers to its queries. Nothing is echoed.
func (p Program) Read() string { return string(p.program.TakeInput(math.MaxInt)) }

// Size returns the size of the program's terminal.
func (p Program) Size() (width, height int) { return p.program.Terminal.Size() }

// Exit ends the program with a status.
func (p Program) Exit(code int) {
	p.test.Helper()
	p.source.Send(terminal.Exited{ID: p.id, Code: code})
}

// Fail ends the program as one that could not start.
func (p Program) Fail(err error) {
	p.test.Helper()
	p.source.Send(terminal.Exited{ID: p.id, Code: hosted.CannotStart, Err: err})
}

// Ended reports whether the program has exited, or the app has ended it.
func (p Program) Ended() bool { return p.source.Cancelled() }
