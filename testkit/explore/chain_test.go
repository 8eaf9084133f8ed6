// A million messages take seconds under the race detector.
//go:build !race

package explore_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

func TestAnEndlessChainIsFound(t *testing.T) {
	t.Parallel()
	app := reacting(map[tui.Msg]tui.Cmd{tui.KeyEnter: tui.Send(back{}), back{}: tui.Send(back{})})
	report := watch(t, func(t testing.TB) { exploring(app)(t, explore.Steps(1)) }).failure
	if !strings.Contains(report, "never settles") || !slices.Equal(stepsIn(report), []string{`Press("enter")`}) {
		t.Errorf("got:\n%s", report)
	}
}
