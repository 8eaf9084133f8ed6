package explore_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

// A bare target has only what the interface asks for.
type bare struct {
	t     testing.TB
	frame tui.Frame
	typed string
	react func(*bare, tui.Msg)
}

func (b *bare) Resize(int, int)  {}
func (b *bare) Frame() tui.Frame { return b.frame }
func (b *bare) Exited() bool     { return false }

func (b *bare) Send(msgs ...tui.Msg) {
	for _, msg := range msgs {
		if key, ok := msg.(tui.Key); ok {
			b.typed += key.Text()
		}
		b.react(b, msg)
	}
}

func showing(text string, react func(*bare, tui.Msg)) func(testing.TB, int, int) *bare {
	frame := testkit.Render(tui.Text(text), 40, 2)
	return func(t testing.TB, _, _ int) *bare { return &bare{t: t, frame: frame, react: react} }
}

func failsOn(key string) func(*bare, tui.Msg) {
	return func(b *bare, msg tui.Msg) {
		if msg == keysim.Parse(key) {
			b.t.Errorf("boom")
		}
	}
}

func TestWhatIsFoundInABareTarget(t *testing.T) {
	noPlugh := explore.Invariant("boom", func(b *bare) error {
		if strings.Contains(b.typed, "plugh") {
			return errors.New("it was typed")
		}
		return nil
	})
	for step, start := range map[string]func(testing.TB, int, int) *bare{
		`Press("ctrl+alt+f7")`: showing("Ctrl+Alt+F7 purge", failsOn("ctrl+alt+f7")),
		`Press("alt+d")`:       showing("", failsOn("alt+d")),
		`Type("G")`:            showing("", failsOn("G")),
		`Type("plugh")`:        showing("say plugh", func(*bare, tui.Msg) {}),
	} {
		report := watch(t, func(t testing.TB) { explore.RunTarget(t, start, noPlugh) }).failure
		if !strings.Contains(report, "boom") || !slices.Equal(stepsIn(report), []string{step}) {
			t.Errorf("want %s, got:\n%s", step, report)
		}
	}
}

func TestAKeyThatIsNotNamedIsUsedAgain(t *testing.T) {
	start := func(t testing.TB, width, height int) *bare {
		left := 9
		return showing("", func(b *bare, msg tui.Msg) {
			if msg == keysim.Parse("X") {
				left--
				b.frame = testkit.Render(tui.Text(strings.Repeat("=", left)), 40, 2)
			}
		})(t, width, height)
	}
	report := watch(t, func(t testing.TB) { explore.RunTarget(t, start) }).failure
	if !strings.Contains(report, "negative Repeat count") {
		t.Errorf("the report is:\n%s", report)
	}
}

func TestAShortSearchSendsEveryMessage(t *testing.T) {
	var messages []tui.Msg
	for i := range 40 {
		messages = append(messages, i)
	}
	sent := map[int]bool{}
	explore.RunTarget(t, showing("", func(_ *bare, msg tui.Msg) {
		if i, ok := msg.(int); ok {
			sent[i] = true
		}
	}), explore.Runs(10), explore.Messages(messages...))
	if len(sent) != len(messages) {
		t.Errorf("%d of the %d messages were sent", len(sent), len(messages))
	}
}

func TestEachTargetIsCleanedUp(t *testing.T) {
	open, most := 0, 0
	start := func(t testing.TB, width, height int) *bare {
		open++
		most = max(most, open)
		t.Cleanup(func() { open-- })
		return showing("", failsOn("f2"))(t, width, height)
	}
	if got := watch(t, func(t testing.TB) { explore.RunTarget(t, start) }); got.failure == "" || open != 0 || most != 1 {
		t.Errorf("%d were left open, and %d were open at once, after %q", open, most, got.failure)
	}
	t.Run("replay", func(t *testing.T) {
		if b := explore.ReplayTarget(t, []explore.Step{explore.Type("hi")}, start); b.typed != "hi" || open != 1 {
			t.Errorf("it has %q, and %d are open", b.typed, open)
		}
	})
	if open != 0 {
		t.Error("the replay's target outlived its test")
	}
}

func TestAStepThatATargetLacksIsAMistake(t *testing.T) {
	steps := []explore.Step{explore.Type("a"), explore.Wait("1s")}
	got := watch(t, func(t testing.TB) { explore.ReplayTarget(t, steps, showing("", failsOn("f2"))) })
	if !strings.Contains(got.failure, "a *explore_test.bare has no such step") {
		t.Errorf("got %q", got.failure)
	}
}

func TestAnInvariantMayEndTheTest(t *testing.T) {
	got := watch(t, func(t testing.TB) {
		explore.RunTarget(t, showing("", failsOn("f9")), explore.Invariant("", func(*bare) error { t.Fatalf("stop"); return nil }))
		t.Fatalf("it went on")
	})
	if got.failure != "stop" {
		t.Errorf("got %q", got.failure)
	}
}
