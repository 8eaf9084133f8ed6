package foreign

import (
	"time"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/bubble"
	"github.com/flipbook/flipbook/tui/cell"
)

// lastYear is well before the runtime's clock overflows.
const lastYear = 2200

// Settings is what a driver's options have asked for.
type Settings = probe.Settings

func settingsOf(options []testkit.Option) Settings {
	defaults := Settings{Start: bubble.Epoch, Capabilities: testkit.DefaultCapabilities(), Patience: 5 * time.Second}
	defaults.Capabilities.KittyKeyboard = true // as the headless terminal has
	return probe.Apply(defaults, options)
}

// Option returns an option that only one kit understands.
func Option(extra any) testkit.Option { return probe.Extra(extra).(testkit.Option) }

// checkSettings refuses what a bubble cannot do.
func (h *Host) checkSettings() {
	if h.Patience <= 0 {
		h.Guard.Refuse("Patience was given %v, which is not positive", h.Patience)
	}
	start := h.Settings.Start
	if start.Before(bubble.Epoch) || start.Year() > lastYear {
		h.Guard.Refuse("StartTime was given %v, but a bubble's time is between the years 2000 and %d", start, lastYear)
	}
	if asked, local := start.Format("Z07:00"), start.Local().Format("Z07:00"); asked != local && start != bubble.Epoch {
		h.Guard.Refuse("StartTime or TimeZone asks for the zone %v, but time.Now is in time.Local, which is %v; set that in TestMain", start.Location(), time.Local)
	}
}

func (h *Host) newTerminal(width, height int) *emulator.Terminal {
	caps := h.Capabilities
	options := []emulator.Option{emulator.CellSize(caps.CellWidth, caps.CellHeight), emulator.Scrollback(0)}
	if !caps.KittyKeyboard {
		options = append(options, emulator.LegacyKeyboard())
	}
	if !caps.Sixel {
		options = append(options, emulator.NoSixel())
	}
	if caps.Background != cell.Default {
		options = append(options, emulator.Background(caps.Background))
	}
	return emulator.New(width, height, options...)
}
