package runtime_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestCapabilitiesFollowTheFirstFrameAndTheFont(t *testing.T) {
	for name, noPixels := range map[string]bool{"size from the tty": false, "size from a query": true} {
		bubble(t, name, func(t *testing.T) {
			tty := newFakeTty(20, 4, vt.CellSize(7, 15), vt.Background(cell.Hex(0xffffee)))
			tty.noPixels, tty.lag = noPixels, 100*time.Millisecond
			r := launch(t, tty, spy{})
			testkit.AssertRows(t, tty.Frame(), "spy", "{20 4}")
			pass(time.Second)
			tty.SetCellSize(9, 18)
			tty.signalResize()
			pass(time.Second)

			first := tui.Capabilities{Colors: tui.TrueColor, Background: cell.Hex(0xffffee), Sixel: true, Images: tui.ImagesSixel, CellWidth: 7, CellHeight: 15, KittyKeyboard: true}
			second := first
			second.CellWidth, second.CellHeight = 9, 18
			equal(t, r.quit().msgs, []tui.Msg{tui.Resize{Width: 20, Height: 4}, first, second}...)
		})
	}
	bubble(t, "a new font that calls for no question", func(t *testing.T) {
		tty := newFakeTty(20, 4, vt.NoSixel(), vt.LegacyKeyboard(), vt.CellSize(7, 15))
		r := launch(t, tty, spy{})
		tty.SetCellSize(9, 18)
		tty.signalResize()
		pass(time.Second)

		first := tui.Capabilities{Colors: tui.TrueColor, Background: cell.Hex(0), Images: tui.ImagesBlocks, CellWidth: 7, CellHeight: 15}
		second := first
		second.CellWidth, second.CellHeight = 9, 18
		equal(t, got[tui.Capabilities](r.quit()), first, second)
	})
	bubble(t, "a plain terminal", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4, vt.NoSixel(), vt.LegacyKeyboard()), spy{})
		equal(t, got[tui.Capabilities](r.quit()), tui.Capabilities{Colors: tui.TrueColor, Background: cell.Hex(0), Images: tui.ImagesBlocks, CellWidth: 10, CellHeight: 20})
	})
}

func TestLateRepliesAreNotLeftForTheShell(t *testing.T) {
	for name, tt := range map[string]struct {
		lag, runFor time.Duration
		env         []string
		app         spy
	}{
		"the first round":    {lag: 400 * time.Millisecond},
		"the second round":   {lag: 900 * time.Millisecond, runFor: time.Second},
		"over SSH":           {lag: 1500 * time.Millisecond, env: []string{"SSH_CONNECTION=x"}},
		"the cursor's place": {lag: 400 * time.Millisecond, app: spy{inline: true, mouse: tui.MouseClicks}},
	} {
		bubble(t, name, func(t *testing.T) {
			tty := newFakeTty(20, 4)
			tty.lag = tt.lag
			r := launch(t, tty, tt.app, runtime.Env(tt.env))
			pass(tt.runFor)
			within(t, tt.lag, func() { r.quit() })
			if pass(time.Minute); len(tty.input) > 0 {
				t.Errorf("the shell would get %q", tty.input)
			}
		})
	}
}

func TestTheReleaseOfAClickThatQuitsIsNotLeftForTheShell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty := newFakeTty(20, 4)
		tty.lag = 50 * time.Millisecond
		r := launch(t, tty, spy{mouse: tui.MouseClicks})
		pass(time.Minute)
		tty.send("\x1b[<0;1;1M")
		synctest.Wait()
		time.AfterFunc(tty.lag/2, func() { tty.send("\x1b[<0;1;1m") })
		r.quit()
		if pass(time.Minute); len(tty.input) > 0 {
			t.Errorf("the shell would get %q", tty.input)
		}
	})
}

func TestATerminalThatAnswersNothingDelaysNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty := newFakeTty(20, 4)
		tty.lag, tty.noPixels = -1, true
		r := launch(t, tty, spy{})
		tty.send("k")
		synctest.Wait()
		testkit.AssertRows(t, tty.Frame(), "spy", "k")
		pass(500 * time.Millisecond)
		tty.Resize(10, 4)
		tty.signalResize()
		synctest.Wait()
		within(t, 0, func() { r.quit() })
	})
}

func TestTheSixelLimitsAreAskedAsXtermAnswers(t *testing.T) {
	bubble(t, "registers and size", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4), spy{})
		pass(time.Second)
		r.quit()
		terminal := vt.New(20, 4)
		_, _ = terminal.WriteString(strings.Join(r.tty.writes(), ""))
		if replies := string(terminal.TakeReplies()); !strings.Contains(replies, "\x1b[?1;0;256S\x1b[?2;0;200;80S") {
			t.Errorf("the replies are %q", replies)
		}
	})
}
