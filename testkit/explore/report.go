package explore

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// describe says what failed, after "the walk" or the like.
func (f *failure) describe(scrub func(string) string) string {
	when := "at the start"
	if n := len(f.steps); n > 0 {
		when = fmt.Sprintf("at step %d, %v", n, scrub(f.steps[n-1].String()))
	}
	text := fmt.Sprintf("failed %s\n\n%s%s", when, scrub(f.message), f.stack)
	if f.screen.Height() > 0 {
		text += "\n\nThe last screen:\n" + scrub(fmt.Sprint(f.screen))
	}
	return text
}

// report shrinks a failure, and describes it with a test that repeats it.
func (e *explorer) report(f *failure, site callSite) string {
	f = e.shrinkAroundSecrets(f)
	text := f.describe(e.scrub)
	for i := range f.steps {
		if e.masked {
			f.steps[i].msg = nil // which a comment would show
		}
	}
	if f.cause == endless {
		text += "\n\nNothing can stop that call. If it is a loop, it slows the tests that follow."
	}
	if f.flaky {
		text += "\n\nThe same steps passed the next time, so they are not shrunk. Do the apps share state, or use real time or chance?"
	}
	if test, file, err := site.regressionTest(f.steps); err == nil && !e.quotesSecret(test) {
		return fmt.Sprintf("%s\n\nPaste this test into %s:\n\n%s", text, file, test)
	}
	return fmt.Sprintf("%s\n\nTo repeat it, call explore.Replay with the same app and options, and these steps:\n\n%s", text, stepsLiteral("explore.", f.steps))
}

// stepsLiteral returns steps as Go, with a prefix before each of this package's names.
func stepsLiteral(prefix string, steps []Step) string {
	var b strings.Builder
	b.WriteString("[]" + prefix + "Step{\n")
	for _, step := range steps {
		fmt.Fprintf(&b, "\t%s%v,", prefix, step)
		if step.msg != nil {
			b.WriteString(" // " + cell.Truncate(grid.StripControls(fmt.Sprintf("%T %+v", step.msg, step.msg)), 70, "…"))
		}
		b.WriteString("\n")
	}
	return b.String() + "}"
}
