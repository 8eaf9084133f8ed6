package main

import (
	"fmt"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type dataPage struct {
	list   widget.List[int]
	table  widget.Table[element]
	tree   widget.Tree[node]
	events widget.Log
	split  widget.Split
}

type element struct {
	name string
	mass float64
}

type node struct {
	name     string
	children []node
}

func newDataPage() dataPage {
	p := dataPage{
		list: widget.List[int]{ID: "rows", Items: widget.Lazy(1_000_000, func(i int) int { return i + 1 }),
			Label: func(n int) string { return "Row " + strconv.Itoa(n) }},
		table: widget.Table[element]{
			ID: "elements",
			Items: widget.Items(element{"Hydrogen", 1.008}, element{"Helium", 4.003}, element{"Lithium", 6.94},
				element{"Beryllium", 9.012}, element{"Boron", 10.81}, element{"Carbon", 12.011}, element{"Nitrogen", 14.007},
				element{"Oxygen", 15.999}, element{"Fluorine", 18.998}, element{"Neon", 20.18}),
			Columns: []widget.Column[element]{
				{Title: "Element", Weight: 1, Text: func(e element) string { return e.name }},
				{Title: "Mass", Align: tui.AlignEnd, Text: func(e element) string { return fmt.Sprintf("%.2f", e.mass) }},
			},
		},
		tree: widget.Tree[node]{
			ID: "files",
			Roots: widget.Items(
				node{"cmd", []node{{"serve", []node{{name: "main.go"}}}, {name: "doc.go"}}},
				node{"docs", []node{{name: "guide.md"}, {name: "faq.md"}}},
				node{name: "go.mod"}),
			Children: func(n node) widget.Source[node] { return widget.Items(n.children...) },
			Label:    func(n node) string { return n.name },
		},
		events: widget.Log{ID: "events", Limit: 1000, Empty: "No events yet"},
		split:  widget.Split{ID: "split", Stacked: true, Ratio: 0.65, Min: 3},
	}
	p.tree.Expand(0, 0)
	return p
}

func (p *dataPage) widgets() []tui.Widget {
	return []tui.Widget{&p.list, &p.table, &p.tree, &p.events, &p.split}
}

func (p dataPage) view() tui.Node {
	return p.split.Panes(
		tui.Row(tui.Box(p.list).Title("List of a million"), tui.Box(p.table).Title("Table"), tui.Box(p.tree).Title("Tree")),
		tui.Box(p.events).Title("Log of events"),
	)
}
