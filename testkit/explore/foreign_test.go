package explore_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/teakit"
)

// A counting app has a number, some text and no bindings.
type counting struct {
	n      int
	text   string
	start  func() tea.Cmd
	update func(c *counting, msg tea.Msg, key string) tea.Cmd
	view   func(counting) string
}

func (c counting) Init() tea.Cmd {
	if c.start == nil {
		return nil
	}
	return c.start()
}

func (c counting) View() tea.View { return tea.NewView(c.view(c)) }

func (c counting) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	key, _ := msg.(tea.KeyPressMsg)
	cmd := c.update(&c, msg, key.String())
	return c, cmd
}

func (c counting) explore(options ...explore.Option) func(testing.TB) {
	return func(t testing.TB) { teakit.Explore(t, func() tea.Model { return c }, options...) }
}

func after(d time.Duration, n int) tea.Cmd {
	return tea.Tick(d, func(time.Time) tea.Msg { return n })
}

// countdown takes one from its number at each tick.
func countdown(from int, period time.Duration, view func(counting) string) counting {
	tick := func() tea.Cmd { return after(period, 0) }
	return counting{n: from, start: tick, view: view, update: func(c *counting, msg tea.Msg, _ string) tea.Cmd {
		if _, ok := msg.(int); !ok {
			return nil
		}
		c.n--
		return tick()
	}}
}

func TestUsualFaultsOfAppsWithoutBindings(t *testing.T) {
	bar := func(help string) func(counting) string {
		return func(c counting) string { return strings.Repeat("#", c.n) + c.text + "\n" + help }
	}
	for name, app := range map[string]counting{
		"a countdown that goes on": countdown(300, time.Second, bar("")),
		"a long list that is emptied": {n: 45, view: bar("x delete"), update: func(c *counting, _ tea.Msg, key string) tea.Cmd {
			if key == "x" {
				c.n--
			}
			return nil
		}},
		"work for a row that has gone": {n: 6, view: bar("d delete, r refresh"), update: func(c *counting, msg tea.Msg, key string) tea.Cmd {
			if _, done := msg.(int); done {
				c.text = strings.Repeat("*", c.n-1)
			} else if key == "d" {
				c.n = max(c.n-1, 0)
			} else if key == "r" && c.n > 3 {
				return after(2*time.Second, 0)
			}
			return nil
		}},
		"the least width": {view: bar(""), update: func(c *counting, msg tea.Msg, _ string) tea.Cmd {
			if size, ok := msg.(tea.WindowSizeMsg); ok && size.Width >= 40 {
				c.n = size.Width - 41
			}
			return nil
		}},
		"a command without its argument": {
			view: func(c counting) string {
				return "> " + c.text + "\x1b[7m \x1b[m\ntry /nick NAME" + strings.Repeat("!", c.n)
			},
			update: func(c *counting, msg tea.Msg, key string) tea.Cmd {
				if press, _ := msg.(tea.KeyPressMsg); key != "enter" {
					c.text += press.Text
				} else if c.n = 0; c.text == "/nick" {
					c.n = -1
				} else {
					c.text = ""
				}
				return nil
			},
		},
	} {
		if s := watch(t, app.explore()); !strings.Contains(s.failure, "negative Repeat count") {
			t.Errorf("%s: got %q", name, s.failure)
		}
	}
}

func TestAnAppThatTicksFastCostsAboutAsMuchAsAnother(t *testing.T) {
	const runs, steps = 20, 40
	views := 0
	countdown(0, time.Millisecond, func(c counting) string { views++; return fmt.Sprint(c.n) }).explore(explore.Runs(runs))(t)
	if views < runs*steps || views > 10*runs*steps {
		t.Errorf("it drew %d views", views)
	}
}

func TestShrinkingJoinsWhatIsTyped(t *testing.T) {
	app := counting{view: func(c counting) string { return c.text }, update: func(c *counting, _ tea.Msg, key string) tea.Cmd {
		if len(key) == 1 {
			c.text += key
		}
		if len(c.text) > 30 {
			panic("full")
		}
		return nil
	}}
	for seed := range 5 {
		report := watch(t, app.explore(explore.Seed(seed))).failure
		if typedTwice := regexp.MustCompile(`explore\.Type\(.*\n\s*explore\.Type\(`); !strings.Contains(report, "explore.Type(") || typedTwice.MatchString(report) {
			t.Errorf("got %s", report)
		}
	}
}
