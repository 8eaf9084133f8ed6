package testkit_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// A restless app answers every message with a timer that has no delay.
type restless struct{}

func (r restless) Init(tui.Ctx) (restless, tui.Cmd) { return r, nil }
func (r restless) View() tui.Node                   { return nil }
func (r restless) Update(tui.Ctx, tui.Msg) (restless, tui.Cmd) {
	return r, tui.After("again", 0, r)
}

func TestEndlessTimersPanicRatherThanHang(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, `never settles: "again"`) {
			t.Errorf("got %q", got)
		}
	}()
	testkit.New(restless{}, 1, 1).AdvanceTime(time.Second)
}
