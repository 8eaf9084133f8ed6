// Package tcellkit tests an unchanged tcell or tview app, in-process and on virtual time.
//
// The app gets tcell's real Screen, joined to the headless terminal, and runs in a bubble of package
// testing/synctest, so time.Sleep, tickers and time.Now are virtual. Time starts at midnight UTC on
// 1 January 2000, and moves only when the test says so.
//
// Channels, timers and contexts that the app waits on must be made in the bubble, and so must a
// tview.Application: by the function that runs the app, or in Do. A goroutine that waits on anything else,
// such as the network, fails the test after [testkit.Patience].
//
// Importing the package sets time.Local to UTC and RUNEWIDTH_EASTASIAN to 0, and turns off the
// keep-alives of http.DefaultTransport.
// While a driver is being called, the variables that tcell reads, such as NO_COLOR, are overridden.
package tcellkit

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/foreign"
)

// A Driver runs an app. It is not safe for concurrent use, but any number can run side by side. A panic
// in the app, or misuse of the driver, ends the test and shows the screen.
//
// It has these methods, which work as on a [testkit.TestDriver]. Each returns once the app has settled.
//
//	Send(msgs ...tui.Msg)      // KeySim, MouseSim, and any tcell.Event
//	SendBytes(bytes []byte)
//	Resize(width, height int)
//	ClickText(text string)
//	AdvanceTime(by time.Duration)
//	WaitFor(condition testkit.Condition, limit time.Duration) error
//	Do(f func())               // calls f in the bubble
//	Frame() tui.Frame          // the whole screen, with the cursor and the title
//	Modes() tui.Modes
//	Clipboard() string
//	Now() time.Time
//	Exited() bool              // whether run has returned
type Driver struct{ driver }

type driver = foreign.Driver

// New calls run on a goroutine of its own, with a screen of the given size, and lets the app settle. The
// screen is initialised already, and calling Init again does no harm. New takes the options of package
// testkit.
//
// On a legacy keyboard, Escape takes 60 ms of virtual time, as tcell waits for what may follow.
func New(t testing.TB, run func(tcell.Screen), width, height int, options ...testkit.Option) *Driver {
	t.Helper()
	host := foreign.NewHost(t, options)
	t.Cleanup(host.Close)
	host.Start(newApp(host, run), width, height)
	return &Driver{host.Driver()}
}
