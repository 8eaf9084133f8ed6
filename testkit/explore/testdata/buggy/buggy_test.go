// Every test here fails. They call explore in the ways that a printed test must cope with.
package buggy

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	ex "github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

type counter struct{ keys, limit int }

func (c counter) Init(tui.Ctx) (counter, tui.Cmd) { return c, nil }
func (c counter) View() tui.Node                  { return tui.Textf("%d", c.keys) }

func (c counter) Update(_ tui.Ctx, msg tui.Msg) (counter, tui.Cmd) {
	if _, ok := msg.(tui.Key); ok {
		if c.keys++; c.keys == c.limit {
			panic("planted")
		}
	}
	return c, nil
}

func TestLocals(t *testing.T) {
	most := 2
	ex.Run(t, func() counter { return counter{} },
		ex.Invariant("few keys", func(d *testkit.TestDriver[counter]) error {
			if d.Model().keys > most { // a comment
				return fmt.Errorf("planted: %d%%", 100)
			}
			return nil
		}),
	)
}

func TestSubtests(t *testing.T) {
	for _, limit := range []int{2} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) { helper(t, counter{limit: limit}, ex.Seed(2)) })
	}
}

func helper[M tui.App[M]](t *testing.T, app M, options ...ex.Option) {
	ex.Run[M](t, func() M { return app }, options...)
}

func FuzzCounter(f *testing.F) {
	ex.Fuzz(f, func() counter { return counter{limit: 1} })
}
