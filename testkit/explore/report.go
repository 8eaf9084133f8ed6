package explore

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// describe says what failed, after "the walk" or the like.
func (f *failure) describe() string {
	when := "at the start"
	if n := len(f.steps); n > 0 {
		when = fmt.Sprintf("at step %d, %v", n, f.steps[n-1])
	}
	text := fmt.Sprintf("failed %s\n\n%s", when, f.message)
	if f.screen.Height() > 0 {
		text += fmt.Sprintf("\n\nThe last screen:\n%v", f.screen)
	}
	return text
}

// report is describe with a test that repeats the failure.
func (f *failure) report(site callSite) string {
	text := f.describe()
	if f.flaky {
		text += "\n\nThe same steps passed the next time, so they are not shrunk. Do the apps share state, or use real time or chance?"
	}
	if test, file, err := site.regressionTest(f.steps); err == nil {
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
