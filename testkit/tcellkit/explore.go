package tcellkit

import (
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit/explore"
)

// Explore is [explore.Run] for the apps that run starts. Their handlers really run, so give them fakes
// for whatever they would change. [explore.Driver] takes the options of [New].
func Explore(t testing.TB, run func(tcell.Screen), options ...explore.Option) {
	t.Helper()
	explore.RunTarget(t, starter(run), options...)
}

// Fuzz is [Explore] as a fuzz target, as [explore.Fuzz] is.
func Fuzz(f *testing.F, run func(tcell.Screen), options ...explore.Option) {
	f.Helper()
	explore.FuzzTarget(f, starter(run), options...)
}

// Replay takes the steps that [Explore] has printed, as [explore.Replay] does.
func Replay(t testing.TB, steps []explore.Step, run func(tcell.Screen), options ...explore.Option) *Driver {
	t.Helper()
	return explore.ReplayTarget(t, steps, starter(run), options...)
}

func starter(run func(tcell.Screen)) func(testing.TB, int, int) *Driver {
	return func(t testing.TB, width, height int) *Driver { return New(t, run, width, height) }
}
