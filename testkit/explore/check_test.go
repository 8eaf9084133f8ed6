package explore

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

type blank struct{}

func (b blank) Init(tui.Ctx) (blank, tui.Cmd)            { return b, nil }
func (b blank) Update(tui.Ctx, tui.Msg) (blank, tui.Cmd) { return b, nil }
func (b blank) View() tui.Node                           { return nil }

// No app can make a sound renderer differ, so the report comes from the test.
func TestWireDifferenceIsAFailure(t *testing.T) {
	legacy := Driver(testkit.Capabilities(testkit.DefaultCapabilities()))
	s := newExplorer(t, func() blank { return blank{} }, []Option{legacy}).play([]Step{Press("ctrl+i")}, 1)
	if s.failure != nil {
		t.Fatalf("a key that arrives as another is a failure: %s", s.failure.message)
	}
	s.wire.Errorf("testkit: the terminal does not show the frame")
	if s.take(Press("a")); s.failure == nil || !strings.HasPrefix(s.failure.message, "wire mode: the terminal") {
		t.Errorf("got the failure %+v", s.failure)
	}
}
