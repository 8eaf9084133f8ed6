// Every test here fails. They call explore in the ways that a printed test must cope with.
package buggy

import (
	"fmt"
	"testing"

	tea "charm.land/bubbletea/v2"
	tea1 "github.com/charmbracelet/bubbletea"
	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit"
	ex "github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/tcellkit"
	"github.com/flipbook/flipbook/testkit/teakit"
	one "github.com/flipbook/flipbook/testkit/teakit1"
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

func TestTarget(t *testing.T) {
	ex.RunTarget(t, func(t testing.TB, width, height int) *testkit.TestDriver[counter] {
		return testkit.New(counter{limit: 2}, width, height, testkit.Test(t))
	})
}

type teaModel struct{}

func (teaModel) Init() tea.Cmd  { return nil }
func (teaModel) View() tea.View { return tea.NewView("press ctrl+] to go") }

func (m teaModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "ctrl+]" {
		panic("planted")
	}
	return m, nil
}

func TestTea(t *testing.T) { teakit.Explore(t, func() teaModel { return teaModel{} }) }

type oldModel struct{}

func (oldModel) Init() tea1.Cmd { return nil }
func (oldModel) View() string   { return "" }

func (m oldModel) Update(msg tea1.Msg) (tea1.Model, tea1.Cmd) {
	if key, ok := msg.(tea1.KeyMsg); ok && key.Type == tea1.KeyEnter {
		panic("planted")
	}
	return m, nil
}

func TestTeaOne(t *testing.T) { one.Explore(t, func() tea1.Model { return oldModel{} }) }

func TestTcell(t *testing.T) {
	tcellkit.Explore(t, func(screen tcell.Screen) {
		if screen.Init() != nil {
			return
		}
		defer screen.Fini()
		for event := screen.PollEvent(); event != nil; event = screen.PollEvent() {
			if key, ok := event.(*tcell.EventKey); ok && key.Key() == tcell.KeyEnter {
				panic("planted")
			}
		}
	})
}

func FuzzCounter(f *testing.F) {
	ex.Fuzz(f, func() counter { return counter{limit: 1} })
}
