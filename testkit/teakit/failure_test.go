package teakit_test

import (
	"math"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/failing"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/teakit"
)

func bang() tea.Msg { panic("bang") }

func TestFailures(t *testing.T) {
	for want, act := range map[string]func(d driver){
		"panic: bang|teakit_test.bang|failure_test.go:|ready": func(d driver) { d.Send(do(tea.Sequence(say("a"), tea.Batch(say("b"), bang)))) },
		"panic: bang|teakit_test.echo.Update|ready":           func(d driver) { d.Send(run{func() tea.Cmd { panic("bang") }}) },
		"panic: bang|teakit_test.bang|ready": func(d driver) {
			d.Send(run{func() tea.Cmd { return tea.Tick(time.Hour, func(time.Time) tea.Msg { return bang() }) }})
			d.AdvanceTime(2 * time.Hour)
		},
		"a call does not return|echo.Update": func(d driver) { d.Send(run{func() tea.Cmd { select {} }}) },
		"does not settle: a teakit_test.run follows": func(d driver) {
			var again tea.Cmd
			again = func() tea.Msg { return do(again) }
			d.Send(do(again))
		},
		"Goexit was called":            func(d driver) { d.Do(runtime.Goexit) },
		"Goexit was called inside":     func(d driver) { d.Send(run{func() tea.Cmd { runtime.Goexit(); return nil }}) },
		"given to Do is blocked":       func(d driver) { d.Do(func() { make(chan int) <- 1 }) },
		"called from inside the app":   func(d driver) { d.Do(func() { d.Send("a") }) },
		"Program was called outside":   func(d driver) { d.Program() },
		"mouse":                        func(d driver) { d.Send(mousesim.Click(0, 0)) },
		"it is not on the screen":      func(d driver) { d.ClickText("absent") },
		"given a rune":                 func(d driver) { d.Send('a') },
		"given the function":           func(d driver) { d.Send(tea.Quit) },
		"given a []tea.Cmd":            func(d driver) { d.Send([]tea.Cmd{tea.Quit}) },
		"given a tea.Key,":             func(d driver) { d.Send(tea.Key{Code: tea.KeyEnter}) },
		"given a tea.Mouse,":           func(d driver) { d.Send([]tea.Mouse{{}}) },
		"cannot be 0x1":                func(d driver) { d.Resize(0, 1) },
		"time cannot move by -1s":      func(d driver) { d.AdvanceTime(-time.Second) },
		"up to the year 2200":          func(d driver) { d.AdvanceTime(math.MaxInt64) },
		"after the app had exited":     func(d driver) { d.Send(tea.Quit()); d.Send("a") },
		"no child program":             func(d driver) { d.Exec() },
		"call Exec().Finish first":     func(d driver) { d.Send(do(tea.ExecProcess(exec.Command("editor"), nil)), keysim.Enter) },
		"call Resume first":            func(d driver) { d.Send(tea.Suspend(), keysim.Enter) },
		"but the app is not suspended": func(d driver) { d.Resume() },
	} {
		t.Run(want, func(t *testing.T) {
			failing.With(t, func(t testing.TB) { act(teakit.New(t, newEcho, 20, 2)) }, strings.Split(want, "|")...)
		})
	}
}

func TestWhatCannotSettleIsNamed(t *testing.T) {
	outside := make(chan struct{})
	defer close(outside)
	var stop atomic.Bool
	defer stop.Store(true)
	for want, cmd := range map[string]tea.Cmd{
		"made outside|[chan receive]|TestWhatCannotSettleIsNamed.func1|failure_test.go:": func() tea.Msg { return <-outside },
		"a call does not return|TestWhatCannotSettleIsNamed.func2": func() tea.Msg {
			for !stop.Load() {
				runtime.Gosched()
			}
			return nil
		},
	} {
		failing.With(t, func(t testing.TB) {
			teakit.New(t, newEcho, 20, 2, testkit.Patience(300*time.Millisecond)).Send(do(cmd))
		}, strings.Split(want, "|")...)
	}
}

func TestOptionsThatCannotWork(t *testing.T) {
	for want, option := range map[string]testkit.Option{
		"StartTime was given 1970": testkit.StartTime(time.Unix(0, 0).UTC()),
		"Patience was given 0s":    testkit.Patience(0),
		"the zone JST":             testkit.TimeZone(time.FixedZone("JST", 9*60*60)),
	} {
		failing.With(t, func(t testing.TB) { teakit.New(t, newEcho, 20, 2, option) }, want)
	}
	failing.With(t, func(t testing.TB) {
		teakit.New(t, newEcho, 20, 2, testkit.Wire(t), testkit.Capabilities(testkit.DefaultCapabilities())).Send(keysim.Ctrl('i'))
	}, "tab")
	failing.With(t, func(t testing.TB) { teakit.New(t, func() *echo { return &echo{} }, 20, 2).Model() }, "now a teakit_test.echo, not a *teakit_test.echo")
}
