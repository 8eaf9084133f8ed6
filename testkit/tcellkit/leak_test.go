package tcellkit_test

import (
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/tcellkit"
)

// callsOfScreens counts those that any goroutine is in.
func callsOfScreens() int {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2)
	return strings.Count(stacks.String(), "tcellkit.(*screen).") + strings.Count(stacks.String(), "tcellkit.(*queue).") + strings.Count(stacks.String(), "tcell/v2.")
}

func TestNoGoroutineStaysInTheScreen(t *testing.T) {
	for name, run := range map[string]func(tcell.Screen){
		"takes events from a channel": func(screen tcell.Screen) {
			events := make(chan tcell.Event)
			go screen.ChannelEvents(events, nil)
			for {
				<-events // which would spin if the channel were closed
			}
		},
		"leaves them in the channel": func(screen tcell.Screen) { screen.ChannelEvents(make(chan tcell.Event), nil) },
		"takes none":                 func(tcell.Screen) { select {} },
		"posts too many": func(screen tcell.Screen) {
			for {
				screen.PostEventWait(tcell.NewEventInterrupt(nil)) //nolint:staticcheck // apps still call it
			}
		},
		"polls after Fini": func(screen tcell.Screen) {
			for {
				if key, ok := screen.PollEvent().(*tcell.EventKey); ok && key.Rune() == 'q' {
					screen.Fini()
				}
			}
		},
	} {
		before := callsOfScreens()
		t.Run(name, func(t *testing.T) { tcellkit.New(t, run, 10, 2).Send(keysim.Type(strings.Repeat("a", 300) + "q")) })
		if after := callsOfScreens(); after > before {
			t.Errorf("an app that %s leaves %d calls", name, after-before)
		}
	}
}
