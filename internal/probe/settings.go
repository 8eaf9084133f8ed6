package probe

import (
	"time"

	"github.com/flipbook/flipbook/tui"
)

// Settings is what options of package testkit ask of the driver of another framework's app.
type Settings struct {
	Start        time.Time
	Capabilities tui.Capabilities
	Patience     time.Duration
	Wired        bool
	OnStep       func(at time.Time, key string, msg tui.Msg, frame tui.Frame) // nil if nobody watches
	Extras       []any                                                        // made by [Extra]
}

// A config is what a testkit.Option takes, which only that package can name.
type config[C any] interface {
	*C
	Load(Settings)
	Settings() Settings
	AddExtra(any)
}

// Apply returns what options of package testkit make of defaults.
func Apply[O ~func(P), P config[C], C any](defaults Settings, options []O) Settings {
	c := P(new(C))
	c.Load(defaults)
	for _, option := range options {
		option(c)
	}
	return c.Settings()
}

// Extra returns a testkit.Option that carries a value for one kit.
func Extra[O ~func(P), P config[C], C any](value any) O {
	return func(c P) { c.AddExtra(value) }
}
