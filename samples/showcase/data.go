package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type dataPage struct {
	list     widget.List[int]
	table    widget.Table[element]
	tree     widget.Tree[node]
	activity widget.Log
	split    widget.Split
	menu     widget.ContextMenu
}

type node struct {
	name     string
	children []node
}

type openRowMenu struct{}

func newDataPage() dataPage {
	var roots []node
	for i, period := range periods {
		roots = append(roots, node{name: fmt.Sprint("Period ", i+1)})
		for _, e := range period {
			roots[i].children = append(roots[i].children, node{name: e.name})
		}
	}
	p := dataPage{
		list: widget.List[int]{ID: "rows", Items: widget.Lazy(1_000_000, func(i int) int { return i + 1 }),
			Label: func(n int) string { return "Row " + strconv.Itoa(n) }},
		table: widget.Table[element]{
			ID: "elements", Items: widget.Items(slices.Concat(periods...)...), Markable: true, Matcher: widget.Fuzzy,
			Columns: []widget.Column[element]{
				{Title: "No.", Align: tui.AlignEnd, Text: func(e element) string { return strconv.Itoa(e.number) }},
				{Title: "Element", Weight: 1, Text: func(e element) string { return e.name }},
				{Title: "Mass", Align: tui.AlignEnd, Text: func(e element) string { return fmt.Sprintf("%.2f", e.mass) }},
			},
		},
		tree: widget.Tree[node]{
			ID: "periods", Roots: widget.Items(roots...),
			Children: func(n node) widget.Source[node] { return widget.Items(n.children...) },
			Label:    func(n node) string { return n.name },
		},
		activity: widget.Log{ID: "activity", Limit: 1000},
		split:    widget.Split{ID: "split", Stacked: true, Ratio: 0.75, Min: 3},
		menu: widget.ContextMenu{ID: "row-menu", Items: []widget.MenuItem{
			{Label: "Copy symbol"}, {},
			{Label: "Mark", Items: []widget.MenuItem{{Label: "This one"}, {Label: "All"}, {Label: "None"}}},
		}},
	}
	p.table.SetMarked(true, 2, 3, 5)
	for i := range roots {
		p.tree.Expand(i)
	}
	return p
}

func (p *dataPage) widgets() []tui.Widget {
	return []tui.Widget{&p.list, &p.table, &p.tree, &p.activity, &p.split, &p.menu}
}

func (p *dataPage) update(msg tui.Msg) tui.Cmd {
	switch msg := msg.(type) {
	case openRowMenu:
		if row, ok := p.table.CursorRect(); ok {
			p.menu.OpenBelow(row)
		}
	case tui.Mouse:
		if msg.Zone == p.table.ID && msg.Button == tui.RightButton && msg.Action == tui.MousePress {
			p.menu.OpenAt(msg.Col, msg.Row)
		}
	case widget.MenuChosen:
		if e, ok := p.table.Item(); ok && msg.ID == p.menu.ID {
			return p.act(msg.Item, e)
		}
	case widget.MarksChanged:
		return p.tellMarks()
	case widget.Sorted:
		order := map[bool]string{false: "ascending", true: "descending"}[msg.Descending]
		return tell(fmt.Sprintf("The table is sorted by %s, %s.", p.table.Columns[msg.Column].Title, order))
	case widget.Expanded:
		n, _ := p.tree.Item()
		return tell(n.name + map[bool]string{true: " is open.", false: " is closed."}[msg.Open])
	case widget.Activated:
		switch msg.ID {
		case p.list.ID:
			return tell(fmt.Sprintf("You opened row %d.", msg.Index+1))
		case p.table.ID:
			e := p.table.Items.At(msg.Index)
			return tell(fmt.Sprintf("%s is %s, with a mass of %g.", e.name, e.symbol, e.mass))
		}
	}
	return nil
}

// act does what an item of the context menu says.
func (p *dataPage) act(item string, e element) tui.Cmd {
	switch item {
	case "Copy symbol":
		return tui.Batch(tui.SetClipboard(e.symbol), tell("You copied "+e.symbol+"."))
	case "This one":
		p.table.SetMarked(true, p.table.Index())
	case "All":
		p.table.MarkAll()
	case "None":
		p.table.ClearMarks()
	}
	return p.tellMarks()
}

func (p dataPage) tellMarks() tui.Cmd {
	return tell(fmt.Sprintf("You have marked %d of %d elements.", p.table.MarkCount(), p.table.Items.Len()))
}

func (p dataPage) view() tui.Node {
	table := tui.Bind(p.table, tui.On(openRowMenu{}, "m").Help("menu"))
	return p.split.Panes(
		tui.Row(
			tui.Percent(26, tui.Box(p.list).Title("A million rows")),
			tui.Fill(tui.Box(table).Title("Table, with a context menu")),
			tui.Percent(26, tui.Box(p.tree).Title("Tree")),
		),
		tui.Box(p.activity).Title("Log of what happened").Padding(0, 0, 0, 1),
	)
}
