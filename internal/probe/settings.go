package probe

import (
	"time"

	"github.com/flipbook/flipbook/internal/secret"
	"github.com/flipbook/flipbook/tui"
)

// Settings is what options of package testkit ask of the driver of another framework's app.
type Settings struct {
	Start        time.Time
	Capabilities tui.Capabilities
	Patience     time.Duration
	Wired        bool
	OnStep       func(at time.Time, key string, msg tui.Msg, frame tui.Frame, watch secret.Watch) // nil if nobody watches
	Extras       []any                                                                            // made by [Extra]
}

// Package testkit sets these, since only it can see into its options.
var (
	// Apply returns what a []testkit.Option makes of defaults.
	Apply func(defaults Settings, options any) Settings
	// Extra returns a testkit.Option that carries a value for one kit.
	Extra func(value any) any
)
