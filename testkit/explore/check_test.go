package explore

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

type blank struct{}

func (b blank) Init(tui.Ctx) (blank, tui.Cmd)            { return b, nil }
func (b blank) Update(tui.Ctx, tui.Msg) (blank, tui.Cmd) { return b, nil }
func (b blank) View() tui.Node                           { return nil }

func TestAKeyThatArrivesAsAnotherIsNoFailure(t *testing.T) {
	legacy := Driver(testkit.Capabilities(testkit.DefaultCapabilities()))
	if s := newExplorer[Target](t, startDriver(func() blank { return blank{} }), []Option{legacy}).play(new(pulse), []Step{Press("ctrl+i")}, 1); s.failure != nil {
		t.Error(s.failure.message)
	}
}
