package explore_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
)

// rows is a list that a test's function handles the presses on.
type rows struct {
	anchor, cursor int
	marked         uint8
	press          func(*rows, tui.Mouse)
}

func (r rows) Init(tui.Ctx) (rows, tui.Cmd) { return r, nil }

func (r rows) Update(_ tui.Ctx, msg tui.Msg) (rows, tui.Cmd) {
	if m, ok := msg.(tui.Mouse); ok && m.Action == tui.MousePress && m.Row < len(names) {
		r.press(&r, m)
	}
	return r, nil
}

var names = strings.Fields("ash beech cedar elm fir larch")

func (r rows) View() tui.Node {
	return tui.Zone("rows", tui.Column(tui.Each(names, func(i int, name string) tui.Node {
		return tui.Text(name).Style(tui.Style{Reverse: i == r.cursor, Bold: r.marked>>i&1 == 1})
	})...))
}

func TestFaultsBehindOtherClicks(t *testing.T) {
	for steps, press := range map[string]func(*rows, tui.Mouse){
		// A range is taken to run downwards.
		`^(Ctrl|Right)?Click\("\w*", 0, [1-5]\) ShiftClick\("\w*", 0, 0\)$`: func(r *rows, m tui.Mouse) {
			if r.cursor = m.Row; m.Mod == tui.Shift {
				r.marked = 1<<len(names[r.anchor:m.Row]) - 1
			} else {
				r.anchor = m.Row
			}
		},
		// The menu for the marked rows is named after the row below the pointer.
		`^CtrlClick\("\w*", 0, 5\) RightClick\("\w*", 0, 5\)$`: func(r *rows, m tui.Mouse) {
			if m.Mod == tui.Ctrl {
				r.marked ^= 1 << m.Row
			} else if m.Button == tui.RightButton && r.marked>>m.Row&1 == 1 {
				r.cursor = len(names[m.Row+1])
			}
		},
	} {
		report := watch(t, func(t testing.TB) { exploring(rows{press: press})(t) }).failure
		if !strings.Contains(report, "out of range") || !regexp.MustCompile(steps).MatchString(strings.Join(stepsIn(report), " ")) {
			t.Errorf("want the steps %s, got:\n%s", steps, report)
		}
	}
}

func TestModifiedClicksReachTheApp(t *testing.T) {
	var got []tui.Mod
	app := rows{press: func(_ *rows, m tui.Mouse) { got = append(got, m.Mod) }}
	explore.Replay(t, []explore.Step{explore.ShiftClick("rows", 1, 1), explore.CtrlClick("rows", 1, 2)}, func() rows { return app })
	if len(got) != 2 || got[0] != tui.Shift || got[1] != tui.Ctrl {
		t.Errorf("the presses had the modifiers %v", got)
	}
}
