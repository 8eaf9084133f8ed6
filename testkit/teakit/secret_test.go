package teakit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/internal/failing"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/teakit"
)

// A login has a name and, after Tab, a password with a meter. Enter submits that, which may panic.
type login struct {
	mask    string
	fields  [2]string
	focus   int
	refused func(password string) bool
}

type submitted struct{ password string }

func (l login) Init() tea.Cmd { return nil }

func (l login) View() tea.View {
	n := len(l.fields[1])
	return tea.NewView(fmt.Sprintf("Name %s\nPassword %s\n%s", l.fields[0], strings.Repeat(l.mask, n), []string{"", "short"}[min(n, 1)]))
}

func (l login) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		l.fields[l.focus] += msg.Content
	case tea.KeyPressMsg:
		switch l.fields[l.focus] += msg.Text; msg.Code {
		case tea.KeyTab:
			l.focus = 1
		case tea.KeyBackspace:
			l.fields[1] = l.fields[1][:max(len(l.fields[1])-1, 0)]
		case tea.KeyEnter:
			return l, func() tea.Msg { return submitted{l.fields[1]} }
		}
	case submitted:
		if l.refused != nil && l.refused(msg.password) {
			panic("refused " + msg.password)
		}
	}
	return l, nil
}

func TestCaptionsHaveOnlyTheTextThatShows(t *testing.T) {
	const hidden = "typed, perhaps a secret"
	for _, mask := range []string{"*", "x", ""} {
		var steps []string
		d := teakit.New(t, func() login { return login{mask: mask} }, 30, 4, testkit.OnStep(func(s testkit.Step) { steps = append(steps, s.String()) }))
		steps = nil
		d.Send(keysim.Type("a *\t*s "), keysim.Paste("ec"), tea.KeyPressMsg{Code: 'r', Text: "r"}, tea.PasteMsg{Content: "e"})
		d.SendBytes([]byte("t"))
		d.Send(keysim.Enter)
		want := []string{
			"key a", "key space", "key *", "key tab", hidden, hidden, hidden, hidden,
			"tea.KeyPressMsg", "tea.PasteMsg", "done", "key enter", "teakit_test.submitted",
		}
		if !slices.Equal(steps, want) {
			t.Errorf("with the mask %q the steps are\n%q, want\n%q", mask, steps, want)
		}
	}
}

var password = "hunter2"

func TestFailuresHaveNoPassword(t *testing.T) {
	newLogin := func() login {
		return login{mask: "*", refused: func(text string) bool { return strings.Contains(text, password) }}
	}
	failing.With(t, func(t testing.TB) {
		teakit.New(t, newLogin, 30, 4).Send(keysim.Type("ann\t" + password + "\n"))
	}, "refused •••••••", "Name ann")
	for _, mod := range []tea.KeyMod{0, tea.ModAlt} {
		failing.With(t, func(t testing.TB) {
			erase := []tea.KeyPressMsg{{Code: tea.KeyBackspace, Mod: mod}}
			teakit.New(t, newLogin, 30, 4).Send(keysim.Type("\t"+password+"x"), erase, keysim.Enter)
		}, "refused •••••••")
	}
	for seed := range 10 {
		report := failing.With(t, func(t testing.TB) {
			teakit.Explore(t, newLogin, explore.Words(password), explore.Seed(seed))
		}, "refused •••••••", "Word(0")
		if strings.Contains(report, password[:3]) || strings.Contains(report, password[4:]) {
			t.Errorf("the report has some of the password:\n%s", report)
		}
	}
}
