package runtime

import (
	"context"
	"log/slog"

	"github.com/flipbook/flipbook/tui"
)

// An Option changes how [Run] runs an app.
type Option func(*config)

type config struct {
	tty      *userTty
	env      []string
	inbox    *Inbox
	logger   *slog.Logger
	recorder recorder
	tracer   tracer
	images   tui.ImageProtocol
	askTmux  func(context.Context, []string) string // a test's stand-in
}

// Tty runs the app on any tcell.Tty, such as an SSH session, in place of the controlling
// terminal. Run starts and stops it but does not close it, and leaves the process's signals
// alone. Its Drain must make a waiting Read return.
//
// tui.Suspend fails on such a terminal. tui.Exec needs a command whose three streams are
// set, or a tty with a method File() *os.File that returns the terminal's device. That
// file becomes blocking, so it should not be the one that the tty reads.
//
// Keys that were read along with the one that starts a child stay with the app.
func Tty[S ~struct{ Width, Height, PixelWidth, PixelHeight int }](tty Terminal[S]) Option {
	return func(c *config) { c.tty = newUserTty(tty) }
}

// Env describes the terminal by env, in the form of os.Environ, in place of the
// process's environment. TERM, COLORTERM and NO_COLOR decide the colour depth.
func Env(env []string) Option { return func(c *config) { c.env = env } }

// Receive gives the app the messages that other goroutines send to inbox.
func Receive(inbox *Inbox) Option { return func(c *config) { c.inbox = inbox } }

// Logger logs each tui.Error that the app receives, at level Error, with the attributes
// "key" and "error". Nothing else is logged: no key, paste or other message.
func Logger(logger *slog.Logger) Option { return func(c *config) { c.logger = logger } }
