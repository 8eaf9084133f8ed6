package explore

import (
	"fmt"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

// Replay takes the given steps, with the checks that [Run] makes, and fails t if one of those fails.
// It returns the driver, for more assertions.
//
// It logs and leaves out a step that a fix may have made impossible, such as the end of a task that
// the app no longer starts. It fails t for one that looks like a mistake in the test: one that lacks
// its option, names a zone that the app never has, or names unknown work while other work is left
// pending. It does so too if no step can be taken. See [Maybe].
func Replay[M tui.App[M]](t testing.TB, steps []Step, newApp func() M, options ...Option) *testkit.TestDriver[M] {
	t.Helper()
	return replay[*testkit.TestDriver[M]](t, steps, startDriver(newApp), options)
}

// ReplayTarget is [Replay] for any [Target], started as for [RunTarget].
func ReplayTarget[T Target](t testing.TB, steps []Step, start func(t testing.TB, width, height int) T, options ...Option) T {
	t.Helper()
	return replay[T](t, steps, startTarget(start), options)
}

func replay[T Target](t testing.TB, steps []Step, start starter, options []Option) T {
	t.Helper()
	e := newExplorer[T](t, start, options)
	var (
		s        *session
		skipped  []Step
		mistaken string
	)
	found := e.watch(e.patience, func(p *pulse) *failure {
		s = e.play(p, nil, manyRedraws)
		skipped, mistaken = s.retrace(steps)
		return s.failure
	})
	scrub := e.scrub
	if found == nil || found.cause != endless {
		t.Cleanup(s.test.end)
		if s.driver != nil {
			scrub = func(text string) string { return e.scrub(probe.Open(s.driver).Scrub(text)) }
		}
	}
	for _, step := range skipped {
		t.Logf("explore: left out %s, which cannot be taken", scrub(e.withheld(step).String()))
	}
	if found != nil {
		for i, step := range found.steps {
			found.steps[i] = e.withheld(step)
		}
		t.Fatalf("explore: the replay %s", found.describe(scrub))
	}
	if mistaken != "" {
		t.Fatalf("explore: %s\nCorrect the test or, if that is what the fix does, wrap the step in explore.Maybe.", scrub(mistaken))
	}
	s.held = fault.Held{TB: t}
	return s.target.(T)
}

// retrace takes the steps of a test. It returns those that it left out, and describes the first of
// them that looks like a mistake.
func (s *session) retrace(steps []Step) (skipped []Step, mistaken string) {
	known := map[action]bool{} // the kinds of zone and work that the app has had
	for i, step := range steps {
		if s.failure != nil {
			break
		}
		taken := len(s.taken)
		var why string
		s.guard(func() { why = s.mistakeIn(step, steps, known) })
		if s.take(step); len(s.taken) > taken {
			continue
		}
		skipped = append(skipped, step)
		if why == "" && len(skipped) == len(steps) {
			why = "nor can any other"
		}
		if why != "" && mistaken == "" && !step.maybe {
			mistaken = fmt.Sprintf("step %d, %v, cannot be taken: %s", i+1, s.withheld(step), why)
		}
	}
	return skipped, mistaken
}

// mistakeIn says what is wrong with the test, should it turn out that step cannot be taken.
func (s *session) mistakeIn(step Step, steps []Step, known map[action]bool) string {
	var zones, unnamed []string
	for _, zone := range s.layout().Zones() {
		known[action{kind: click, name: kindOf(zone.ID)}], zones = true, append(zones, zone.ID)
	}
	pending := s.pending()
	for _, w := range pending {
		known[action{kind: resolve, name: kindOf(w.key)}] = true
		if w.fail != nil && !slices.ContainsFunc(steps, func(step Step) bool { return step.endsWork() && kindOf(step.text) == kindOf(w.key) }) {
			unnamed = append(unnamed, w.key)
		}
	}
	_, hasTime := s.target.(timed)
	isPending := slices.ContainsFunc(pending, func(w work) bool { return w.key == step.text && w.nth == step.args[0] })
	switch {
	case step.kind == wait && !hasTime, s.driver == nil && (step.kind == stall || step.kind == execute || step.endsWork() && len(s.held.Kits) == 0):
		return fmt.Sprintf("a %T has no such step", s.target)
	case step.kind == send && (step.args[0] < 0 || step.args[0] >= len(s.messages)):
		return fmt.Sprintf("the option Messages gives %d messages", len(s.messages))
	case step.kind == resolve && isPending:
		return "the option Outcomes gives no such outcome"
	case step.kind == execute && isPending:
		return "the option Allow does not cover it"
	case step.kind == fail && isPending:
		return "it is a source, which cannot fail"
	case step.endsWork() && !known[action{kind: resolve, name: kindOf(step.text)}] && len(unnamed) > 0:
		return fmt.Sprintf("the app has had no such work, but has %q", unnamed)
	case step.usesMouse() && step.text != "" && !known[action{kind: click, name: kindOf(step.text)}]:
		return fmt.Sprintf("the app has had no such zone, but has %q", zones)
	}
	return ""
}
