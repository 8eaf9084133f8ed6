package runtime

import "context"

// AskTmux is askTmux.
var AskTmux = askTmux

// FakeTmux has report stand in for tmux's command.
func FakeTmux(report func() string) Option {
	return func(c *config) { c.askTmux = func(context.Context, []string) string { return report() } }
}
