// Package ptytest tests any program, in any language, on a real pseudo-terminal (PTY) with the
// headless terminal of package vt at its other end.
//
// Send input, then wait for what it should cause. Waits wake on output, never see half of a
// synchronized frame, and have a deadline. A method that fails stops the test as t.Fatal does,
// showing the screen and the program's exit status, so call it from the test's goroutine.
//
// It needs Linux or macOS. Elsewhere [Start] skips the test.
package ptytest

import (
	"errors"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/condition"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/headless"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// An Option changes how [Start] runs a program.
type Option func(*config)

type config struct {
	timeout  time.Duration
	terminal []vt.Option
}

// Timeout sets how long each wait may last, which is 10 seconds by default.
func Timeout(limit time.Duration) Option { return func(c *config) { c.timeout = limit } }

// Terminal chooses the kind of terminal, as in Terminal(vt.NoSixel()).
func Terminal(options ...vt.Option) Option {
	return func(c *config) { c.terminal = append(c.terminal, options...) }
}

// A Program is a running program and its terminal.
type Program struct {
	t        testing.TB
	session  *headless.Session
	terminal *vt.Terminal
	timeout  time.Duration
	waiting  atomic.Bool // in WaitFor
	failed   bool        // a method has said so, with the screen
}

// Start runs cmd on a terminal of the given size. That is its controlling terminal, and whichever
// of its standard streams are nil. Do not call cmd.Wait.
//
// The program is told of a UTF-8 xterm with true colour, whatever TERM, NO_COLOR, CI, LANG and
// their like are for the test. To set one of them, append it to cmd.Env.
//
// The test fails if the program has died of a signal that the test did not send, or has ended with a
// failing status that the test did not ask for with [Program.AssertExit] or [Program.WaitForExit]. When
// the test ends, a program that still runs gets 250 ms to show that it survives its last input.
//
// Then the terminal hangs up, and the program is killed if it lingers. Once it has
// exited, so are the processes that it left, except any that began a session of its own.
//
// A signal counts as the test's if it came from Signal, Hangup, Ctrl+C, Ctrl+\ or cmd's context, and so
// does an exit status of 128 plus that signal. If cmd has output streams of its own, read them after
// the exit.
func Start(t testing.TB, cmd *exec.Cmd, width, height int, options ...Option) *Program {
	t.Helper()
	c := config{timeout: headless.DefaultTimeout}
	for _, option := range options {
		option(&c)
	}
	p := &Program{t: t, timeout: c.timeout}
	p.must(capture.CheckSize(width, height))
	var err error
	p.terminal = vt.New(width, height, c.terminal...)
	if p.session, err = headless.Start(cmd, emulator.Unwrap(p.terminal)); errors.Is(err, child.ErrUnsupported) {
		t.Skip("ptytest:", err)
	}
	p.must(err)
	t.Cleanup(p.finish)
	return p
}

func (p *Program) finish() {
	p.t.Helper()
	var err error
	switch {
	case p.failed || p.t.Skipped():
	case p.t.Failed():
		err = p.session.CheckAlive() // which may be why
	default:
		err = p.session.Verdict(p.timeout)
	}
	if err := errors.Join(err, p.session.Close()); err != nil {
		p.t.Errorf("ptytest: %v", err)
	}
}

func (p *Program) must(err error) {
	p.t.Helper()
	if err != nil {
		p.failed = true
		p.t.Fatalf("ptytest: %v", err)
	}
}

// Send types the messages of keysim and mousesim, a tui.WindowFocus or a tui.Resize, as the terminal
// would in the modes that the program has set: Ctrl+I is a Tab unless it asked for more. A []tui.Msg
// counts as its elements. A mouse or focus event waits for the program to ask for its kind, and a
// pause follows a key that could begin a sequence, so that Esc and J do not become Alt+J.
//
// Send returns before the program has acted. It fails if the program had already exited.
//
// The pause lasts until the program has read that key and 150 ms have passed. After a resize, input is
// held until the program writes something, or for 250 ms, since some programs lose a key that comes
// together with the signal.
func (p *Program) Send(msgs ...tui.Msg) {
	p.t.Helper()
	p.must(p.session.Send(p.timeout, msgs...))
}

// SendBytes types raw bytes, with no pause after them.
func (p *Program) SendBytes(data []byte) {
	p.t.Helper()
	p.must(p.session.SendBytes(p.timeout, data))
}

// ClickText waits for text, then presses and releases the left button on its first cell.
func (p *Program) ClickText(text string) {
	p.t.Helper()
	at, _ := p.WaitForText(text).Find(text)
	p.Send(mousesim.ClickPair(at.Col, at.Row))
}

// Resize changes the size of the terminal, which sends SIGWINCH. Until the program has drawn again,
// the screen is the old one, cut or padded.
func (p *Program) Resize(width, height int) {
	p.t.Helper()
	p.must(p.session.Resize(width, height))
}

// Signal sends sig to the program, but not to its children.
func (p *Program) Signal(sig os.Signal) {
	p.t.Helper()
	p.must(p.session.Signal(sig))
}

// Hangup does what closing the terminal's window does: the program gets SIGHUP, and can neither
// read nor write.
func (p *Program) Hangup() { p.session.Hangup() }

// WaitFor waits until the screen meets a condition, such as those of packages testkit and sixel,
// and returns that frame. It looks at once and after each piece of output, so it can miss a screen
// that the program replaces unprompted. It fails at the deadline, or as soon as the program ends.
//
// A condition that a blank screen meets is met only once the program has drawn and has read its
// input, and must then hold for 50 ms.
//
// Input that is left unread for a second counts as read. The terminal's echo is not drawing. Part of a
// line counts as read while the program is waiting in read for the rest, and on macOS always.
func (p *Program) WaitFor(c cell.Condition) cell.Frame {
	p.t.Helper()
	p.waiting.Store(true)
	defer p.waiting.Store(false)
	frame, err := p.session.Wait(c, p.timeout)
	p.must(err)
	return frame
}

// WaitForText waits until text is on the screen, and returns that frame. The terminal's echo of input
// that the program has not read does not count.
func (p *Program) WaitForText(text string) cell.Frame {
	p.t.Helper()
	frame, err := p.session.WaitText(text, p.timeout)
	p.must(err)
	return frame
}

// WaitForNoText waits until the program has drawn and text is not on the screen, and returns that frame.
func (p *Program) WaitForNoText(text string) cell.Frame {
	p.t.Helper()
	return p.WaitFor(condition.Lacks(text))
}

// WaitForExit waits until the program has exited and all its output is on the screen. It returns
// the exit status, which is 128 plus the signal's number if a signal ended it. A signal that the test
// did not send fails the test: expect one with [Program.AssertExit].
func (p *Program) WaitForExit() int {
	p.t.Helper()
	status, err := p.session.TakeStatus(p.timeout)
	p.must(err)
	return status
}

// AssertExit waits as [Program.WaitForExit] does, and fails unless the exit status is the given one.
func (p *Program) AssertExit(status int) {
	p.t.Helper()
	p.must(p.session.CheckExit(status, p.timeout))
}

// AssertRestored fails unless the terminal is now as the program found it, apart from what is on
// the screen: its modes, as vt.Terminal.CheckRestored sees them, and the settings of stty. Call it
// after a wait, most often for the exit.
func (p *Program) AssertRestored() {
	p.t.Helper()
	p.must(p.session.CheckRestored(p.timeout))
}

// Frame returns the screen as it is now, or when the program first draws or ends if it has done
// neither yet. Prefer the frame that a wait returns.
func (p *Program) Frame() cell.Frame {
	p.awaitStart()
	return p.terminal.Frame()
}

// Sixels returns the images that are on the screen, at the same moment as [Program.Frame] would.
func (p *Program) Sixels() sixel.Capture {
	p.awaitStart()
	return p.terminal.Sixels()
}

// awaitStart keeps an assertion from passing on the blank screen of a program that has yet to start.
// One that never does fails the test at its end.
func (p *Program) awaitStart() {
	if !p.waiting.Load() { // or a condition that looks would hold up its own wait
		_ = p.session.WaitStarted(p.timeout)
	}
}

// Terminal returns the terminal, for its scrollback, modes, clipboard and saved state, or to record
// it. A condition may look at these too. Resize it only through [Program.Resize].
func (p *Program) Terminal() *vt.Terminal { return p.terminal }
