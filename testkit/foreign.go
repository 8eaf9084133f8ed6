package testkit

import (
	"time"

	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// Patience sets how long, in real time, packages teakit, teakit1 and tcellkit wait for an app that gets
// no further before they fail the test. It is 5 seconds by default. A [TestDriver] never waits.
func Patience(limit time.Duration) Option { return func(c *config) { c.patience = limit } }

func init() {
	probe.Apply = settingsOf
	probe.Extra = func(value any) any { return Option(func(c *config) { c.extras = append(c.extras, value) }) }
}

// settingsOf lets those packages take the same options as a TestDriver.
func settingsOf(defaults probe.Settings, options any) probe.Settings {
	c := config{start: defaults.Start, caps: defaults.Capabilities, patience: defaults.Patience}
	c.apply(options.([]Option))
	s := probe.Settings{Start: c.newClock().Now(), Capabilities: c.caps, Patience: c.patience, Wired: c.wired, Extras: c.extras}
	if len(c.onStep) > 0 {
		s.OnStep = func(at time.Time, key string, msg tui.Msg, frame tui.Frame, watch secret.Watch) {
			for _, f := range c.onStep {
				f(Step{Time: at, Key: key, Msg: msg, Frame: frame, watch: watch})
			}
		}
	}
	return s
}
