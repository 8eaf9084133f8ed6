package explore_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// Five apps, each with one bug unless it is fixed.

func never[T any](context.Context) (T, error) { panic("a real task was run") }

// search lets a slow response overwrite a later one.
type search struct {
	fixed    bool
	field    widget.TextField
	requests int
	shown    string
}

type results struct{ query string }

func (s search) Init(tui.Ctx) (search, tui.Cmd) {
	s.field = widget.TextField{ID: "query"}
	return s, nil
}

func (s search) Update(ctx tui.Ctx, msg tui.Msg) (search, tui.Cmd) {
	before := s.field.Value()
	msg, cmd := tui.Route(ctx, msg, &s.field)
	if s.field.Value() != before {
		if !s.fixed {
			s.requests++
		}
		cmd = tui.Batch(cmd, tui.Task(fmt.Sprint("search-", s.requests), never[results]))
	}
	if r, ok := msg.(results); ok {
		s.shown = r.query
	}
	return s, cmd
}

func (s search) View() tui.Node { return tui.Column(s.field, tui.Text("results for "+s.shown)) }

var searchOptions = []explore.Option{
	explore.OutcomesFrom("search-*", func(s search) []tui.Msg { return []tui.Msg{results{s.field.Value()}} }),
	explore.Invariant("the results are for the query", func(d *testkit.TestDriver[search]) error {
		if s := d.Model(); !d.Exited() && len(d.Tasks()) == 0 && len(d.ObservedErrors()) == 0 && s.shown != s.field.Value() {
			return fmt.Errorf("they are for %q", s.shown)
		}
		return nil
	}),
}

// fruits keeps its cursor when a filter leaves fewer items.
type fruits struct {
	fixed          bool
	filter, chosen string
	cursor         int
}

type (
	moveBy int
	choose struct{}
)

func (f fruits) matches() []string {
	all := []string{"apple", "banana", "cherry", "damson", "elderberry"}
	return slices.DeleteFunc(all, func(name string) bool { return !strings.Contains(name, f.filter) })
}

func (f fruits) Init(tui.Ctx) (fruits, tui.Cmd) { return f, nil }

func (f fruits) Update(_ tui.Ctx, msg tui.Msg) (fruits, tui.Cmd) {
	switch msg := msg.(type) {
	case moveBy:
		f.cursor = max(min(f.cursor+int(msg), len(f.matches())-1), 0)
	case choose:
		if items := f.matches(); len(items) > 0 {
			f.chosen = items[f.cursor]
		}
	case tui.Key:
		if f.filter += msg.Text(); msg == tui.KeyEscape {
			f.filter = ""
		}
		if f.fixed {
			f.cursor = 0
		}
	}
	return f, nil
}

func (f fruits) View() tui.Node {
	rows := tui.Each(f.matches(), func(i int, name string) tui.Node { return tui.Text(name).Style(tui.Style{Reverse: i == f.cursor}) })
	return tui.Bind(tui.Column(tui.Text("/"+f.filter), tui.Column(rows...), tui.Text(f.chosen)),
		tui.On(moveBy(1), "down"), tui.On(moveBy(-1), "up"), tui.On(choose{}, "enter"), tui.On(nil, "esc"))
}

// banner pads its title by a count that is negative on a narrow screen.
type banner struct {
	fixed bool
	width int
}

func (b banner) Init(tui.Ctx) (banner, tui.Cmd) { return b, nil }

func (b banner) Update(_ tui.Ctx, msg tui.Msg) (banner, tui.Cmd) {
	if size, ok := msg.(tui.Resize); ok {
		b.width = size.Width
	}
	return b, nil
}

func (b banner) View() tui.Node {
	padding := b.width - len("Inbox")
	if b.fixed {
		padding = max(padding, 0)
	}
	return tui.Text("Inbox" + strings.Repeat("=", padding))
}

// quiz leaves a question's timer running when the player goes back to the menu.
type quiz struct {
	fixed    bool
	question *string // nil in the menu
	missed   []string
}

type (
	begin   struct{}
	back    struct{}
	timeout struct{}
)

func (q quiz) Init(tui.Ctx) (quiz, tui.Cmd) { return q, nil }

func (q quiz) Update(_ tui.Ctx, msg tui.Msg) (quiz, tui.Cmd) {
	switch msg.(type) {
	case begin:
		q.question = new("2 + 2?")
		return q, tui.After("limit", 30*time.Second, timeout{})
	case back:
		if q.question = nil; q.fixed {
			return q, tui.Cancel("limit")
		}
	case timeout:
		q.missed, q.question = append(q.missed, *q.question), nil
	}
	return q, nil
}

func (q quiz) View() tui.Node {
	if q.question != nil {
		return tui.Bind(tui.Text(*q.question), tui.On(back{}, "esc"))
	}
	return tui.Bind(tui.Textf("missed %d", len(q.missed)), tui.On(begin{}, "ctrl+g"), tui.On(tui.Quit(), "q"))
}

// checkout takes an order again while the first is on its way.
type checkout struct {
	fixed, busy bool
	orders      int
	terms       widget.Checkbox
	pay         widget.Button
}

type paid struct{}

func (c checkout) Init(tui.Ctx) (checkout, tui.Cmd) {
	c.terms, c.pay = widget.Checkbox{ID: "terms", Label: "I agree"}, widget.Button{ID: "pay", Label: "Pay"}
	return c, nil
}

func (c checkout) Update(ctx tui.Ctx, msg tui.Msg) (checkout, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &c.terms, &c.pay)
	switch msg.(type) {
	case widget.Pressed:
		if c.terms.Checked && !c.busy {
			c.busy = c.fixed
			return c, tui.Task("", never[paid])
		}
	case paid:
		c.orders++
		c.pay.Disabled = true
	case tui.Error:
		c.busy = false
	}
	return c, cmd
}

func (c checkout) View() tui.Node {
	return tui.Column(c.terms, c.pay, tui.Textf("%d orders", c.orders))
}

var oneOrder = explore.Invariant("one order at most", func(d *testkit.TestDriver[checkout]) error {
	if n := d.Model().orders; n > 1 {
		return fmt.Errorf("there are %d", n)
	}
	return nil
})
