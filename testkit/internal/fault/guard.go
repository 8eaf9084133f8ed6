package fault

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Guard stands between a test and one driver.
//
// Package testing reports the line of the first caller that has not called Helper, which neither
// the app nor a clock does. So a Guard reports nothing from inside the driver, but waits until
// the driver's method is about to return.
type Guard struct {
	Test   testing.TB          // nil if there is none; panics then pass through
	Screen func() cell.Frame   // the last that was drawn; it must not call the app
	Scrub  func(string) string // takes secrets out of a message

	depth    int // of calls of Do
	problems []error
}

// Held stands in for the test while a caller, such as exploration, judges a driver's faults itself:
// panics pass through, and problems are handed to it.
type Held struct {
	testing.TB
	OnProblem func(error) // nil once the driver is the test's
	OnTurn    func()      // says that a long call is getting on; may be nil
	Options   any         // the []testkit.Option that a kit's driver takes before its own
	Kits      []Kit       // each kit's driver adds itself
}

// A Kit is what the caller that holds the driver of another framework's app may ask of it.
type Kit interface {
	// CanSend reports whether the app has asked the terminal for such input.
	CanSend(msg tui.Msg) bool
	// Child returns what ends the child program that has the terminal, or nil if none has.
	Child() (finish func(error))
}

func (g *Guard) holder() func(error) {
	if held, ok := g.Test.(*Held); ok {
		return held.OnProblem
	}
	return nil
}

// Active reports whether a panic fails a test, rather than passing through.
func (g *Guard) Active() bool { return g.Test != nil && g.holder() == nil }

type noTest struct{}

func (noTest) Helper() {}

// T returns that on which each function between the test and Do must call Helper.
func (g *Guard) T() interface{ Helper() } {
	if !g.Active() {
		return noTest{}
	}
	return g.Test
}

// Problem notes a failure after which the test can go on.
func (g *Guard) Problem(err error) {
	if hold := g.holder(); hold != nil {
		hold(err)
	} else {
		g.problems = append(g.problems, err)
	}
}

// Try is [Catch] if the guard is active, and otherwise just calls f. Any goroutine may call it.
func (g *Guard) Try(f func()) *Panic {
	if g.Active() {
		return Catch(f)
	}
	f()
	return nil
}

// Do calls f, and then reports its problems. If f panicked, it ends the test.
func (g *Guard) Do(f func()) {
	g.T().Helper()
	problems, fatal := g.run(f)
	for _, text := range problems {
		g.Test.Errorf("%s", text)
	}
	if fatal != "" {
		g.Test.Fatalf("%s", fatal)
	}
}

// Callback is Do for a function that a clock calls, whether the driver or the test itself moves it.
func (g *Guard) Callback(f func()) {
	if g.depth > 0 || !g.Active() {
		f()
		return
	}
	problems, fatal := g.run(f)
	for _, text := range problems {
		FailAt(g.Test, Caller(), text)
	}
	if fatal != "" {
		FailAt(g.Test, Caller(), fatal)
		g.Test.FailNow()
	}
}

func (g *Guard) run(f func()) (problems []string, fatal string) {
	g.depth++
	defer func() { g.depth-- }()
	caught := g.Try(f)
	for _, err := range g.problems {
		problems = append(problems, "testkit: "+err.Error())
	}
	g.problems = nil
	if caught == nil {
		return problems, ""
	}
	fatal = g.Scrub(fmt.Sprint(caught.Value))
	if len(caught.Stack) > 0 || fatal == "" {
		fatal = "panic: " + fatal + Trace(caught.Stack)
	}
	if screen := g.Screen(); screen.Height() > 0 {
		fatal += fmt.Sprintf("\n%v", screen)
	}
	return problems, fatal
}

// Refuse panics for a misuse of the driver.
func (g *Guard) Refuse(format string, args ...any) {
	panic(g.Scrub("testkit: " + fmt.Sprintf(format, args...)))
}

// RefuseOn is Refuse for a misuse that takes the screen to understand, also without a test.
func (g *Guard) RefuseOn(screen cell.Frame, format string, args ...any) {
	if !g.Active() {
		format, args = format+"\n%v", append(args, screen)
	}
	g.Refuse(format, args...)
}

// Callers returns the calls that are not the testkit's own, innermost first.
func Callers() []runtime.Frame { return slices.DeleteFunc(callers(), isMachinery) }

// Caller returns the first of [Callers], of which there is one: a goroutine starts in package runtime.
func Caller() runtime.Frame { return Callers()[0] }

// FailAt is t.Error for a line that Helper cannot lead to.
func FailAt(t testing.TB, at runtime.Frame, text string) {
	_, _ = fmt.Fprintf(t.Output(), "%s:%d: %s\n", filepath.Base(at.File), at.Line, text)
	t.Fail()
}
