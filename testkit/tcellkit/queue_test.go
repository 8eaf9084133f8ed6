package tcellkit_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/tcellkit"
)

func TestInputWaitsInOrderForASlowApp(t *testing.T) {
	var seen strings.Builder
	d := tcellkit.New(t, func(screen tcell.Screen) {
		events := make(chan tcell.Event)
		go screen.ChannelEvents(events, nil)
		for event := range events {
			switch event := event.(type) {
			case *tcell.EventKey:
				if seen.WriteRune(event.Rune()); event.Rune() == 'q' {
					screen.Fini()
				}
			case *tcell.EventResize:
				width, _ := event.Size()
				fmt.Fprintf(&seen, "<%d>", width)
			}
			time.Sleep(time.Second)
		}
	}, 10, 2)
	text := strings.Repeat("long ", 400) // more than tcell's queues hold
	d.Send(keysim.Paste(text))
	d.Resize(20, 2)
	d.Send([]*tcell.EventKey{tcell.NewEventKey(tcell.KeyRune, '!', 0)}, keysim.Paste("q"+text))
	d.AdvanceTime(time.Hour)
	if want := "<10>" + text + "<20>!q"; seen.String() != want || !d.Exited() {
		t.Errorf("exited: %v, after %q, want %q", d.Exited(), &seen, want)
	}
}
