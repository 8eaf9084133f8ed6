package explore_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

// A Pager fetches the page that the user turns to.
type Pager struct{ wanted, shown int }

type (
	turn int
	page struct{ number int }
)

func newPager() Pager { return Pager{} }

func (p Pager) Init(tui.Ctx) (Pager, tui.Cmd) { return p, nil }

func (p Pager) Update(_ tui.Ctx, msg tui.Msg) (Pager, tui.Cmd) {
	switch msg := msg.(type) {
	case turn:
		p.wanted += int(msg)
		// Without its key, a slow page could replace a later one.
		return p, tui.Task("fetch", func(context.Context) (page, error) { return page{p.wanted}, nil })
	case page:
		p.shown = msg.number
	case tui.Error:
		p.wanted = p.shown
	}
	return p, nil
}

func (p Pager) View() tui.Node {
	return tui.Bind(tui.Textf("page %d", p.shown), tui.On(turn(1), "n"), tui.On(turn(-1), "p"))
}

var pagerOptions = []explore.Option{
	explore.OutcomesFrom("fetch", func(p Pager) []tui.Msg { return []tui.Msg{page{p.wanted}} }),
	explore.Invariant("the wanted page shows", func(d *testkit.TestDriver[Pager]) error {
		if p := d.Model(); !d.Exited() && len(d.Tasks()) == 0 && p.shown != p.wanted {
			return fmt.Errorf("it is page %d, not %d", p.shown, p.wanted)
		}
		return nil
	}),
}

func TestPager(t *testing.T) {
	explore.Run(t, newPager, pagerOptions...)
}

func TestPagerReplay(t *testing.T) {
	explore.Replay(t, []explore.Step{
		explore.Press("n"),
		explore.Press("n"),
		explore.Resolve("fetch", 0, 0), // page {number:2}
	}, newPager, pagerOptions...)
}

func FuzzPager(f *testing.F) {
	explore.Fuzz(f, newPager, pagerOptions...)
}

func ExampleRun() {
	var t *testing.T // of a test function
	explore.Run(t, newPager, explore.Allow("fetch"), explore.Size(40, 10))
}

func ExampleStep() {
	fmt.Println(explore.Drag("divider", 0, 2, -5, 0), explore.Wait("1500ms"))
	// Output: Drag("divider", 0, 2, -5, 0) Wait("1.5s")
}
