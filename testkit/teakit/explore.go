package teakit

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit/explore"
)

// Explore is [explore.Run] for the models that newModel makes. Their commands really run, so give them
// fakes for whatever they would change. A child program is never run: it ends well or fails.
// [explore.Invariant] takes a *Driver[M], and [explore.Driver] the options of [New].
func Explore[M tea.Model](t testing.TB, newModel func() M, options ...explore.Option) {
	t.Helper()
	explore.RunTarget(t, starter(newModel), options...)
}

// Fuzz is [Explore] as a fuzz target, as [explore.Fuzz] is.
func Fuzz[M tea.Model](f *testing.F, newModel func() M, options ...explore.Option) {
	f.Helper()
	explore.FuzzTarget(f, starter(newModel), options...)
}

// Replay takes the steps that [Explore] has printed, as [explore.Replay] does.
func Replay[M tea.Model](t testing.TB, steps []explore.Step, newModel func() M, options ...explore.Option) *Driver[M] {
	t.Helper()
	return explore.ReplayTarget(t, steps, starter(newModel), options...)
}

func starter[M tea.Model](newModel func() M) func(testing.TB, int, int) *Driver[M] {
	return func(t testing.TB, width, height int) *Driver[M] { return New(t, newModel, width, height) }
}
