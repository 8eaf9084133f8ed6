// Picker is a fuzzy finder. It reads lines from standard input and writes the chosen one to
// standard output:
//
//	vim "$(git ls-files | picker)"
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"golang.org/x/term"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type picker struct {
	input  io.Reader
	lines  []string // only ever appended to, so a task can read its own part of it
	query  widget.TextField
	list   widget.List[string]
	result result
	busy   bool

	accepted bool // Enter was pressed, perhaps ahead of the search
	choice   *string
	err      error
}

type move int

func (p picker) Init(tui.Ctx) (picker, tui.Cmd) {
	p.query = widget.TextField{ID: "query", Prompt: "> "}
	p.list = widget.List[string]{ID: "matches", Empty: "no match"}
	return p, nil
}

func (p picker) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Listen("input", func(ctx context.Context, send func(tui.Msg)) { readLines(ctx, p.input, send) })}
}

func (p picker) Update(ctx tui.Ctx, msg tui.Msg) (picker, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &p.query, &p.list)
	switch msg := msg.(type) {
	case batch:
		p.lines = append(p.lines, msg...)
		if !p.busy {
			return p.search()
		}
	case widget.Changed:
		return p.search()
	case result:
		return p.show(msg)
	case move:
		p.list.Select(max(p.list.Index()+int(msg), 0))
	case widget.Selected: // by the mouse
		return p, tui.SetFocus("query")
	case widget.Submitted, widget.Activated:
		p.accepted = true
		return p.choose()
	case tui.Error:
		p.err = msg
		return p, tui.Quit()
	}
	return p, cmd
}

// search replaces any search that is running, since they share a key.
func (p picker) search() (picker, tui.Cmd) {
	p.busy = true
	query := p.query.Value()
	return p, tui.Task("search", func(ctx context.Context) (result, error) { return p.result.extend(ctx, query, p.lines) })
}

func (p picker) show(r result) (picker, tui.Cmd) {
	lines := p.lines
	p.list.Items = widget.Lazy(len(r.matches), func(i int) string { return lines[r.matches[i].line] })
	p.list.Node = func(line string, _ widget.RowState) tui.Node { return widget.Fuzzy(r.query).Highlight(line).Ellipsis() }
	if r.query != p.result.query {
		p.list.Select(0)
	}
	if p.result, p.busy = r, false; r.searched < len(p.lines) {
		return p.search()
	}
	return p.choose()
}

// choose ends the app once Enter has been pressed and the list answers the query.
func (p picker) choose() (picker, tui.Cmd) {
	line, ok := p.list.Item()
	switch {
	case !p.accepted || p.busy && (!ok || p.result.query != p.query.Value()):
		return p, nil
	case !ok:
		p.accepted = false
		return p, nil
	}
	p.choice = &line
	return p, tui.Quit()
}

func (p picker) View() tui.Node {
	return tui.AutoThemed(tui.MistTheme(), tui.OceanTheme(), tui.FromTheme(p.page))
}

func (p picker) page(theme *tui.Theme) tui.Node {
	count := tui.Textf("%d/%d", len(p.result.matches), len(p.lines)).Style(theme.Muted)
	return tui.Bind(tui.Column(tui.Row(p.query, count).Gap(1), p.list),
		tui.On(move(-1), "up", "ctrl+p"), tui.On(move(1), "down", "ctrl+n"), tui.On(tui.Quit(), "esc"))
}

func main() {
	log.SetFlags(0)
	if term.IsTerminal(int(os.Stdin.Fd())) {
		log.Fatal("usage: COMMAND | picker")
	}
	final, err := runtime.Run(context.Background(), picker{input: os.Stdin})
	switch {
	case err != nil:
		log.Fatal(err)
	case final.err != nil:
		log.Fatal(final.err)
	case final.choice == nil:
		os.Exit(1)
	}
	fmt.Println(*final.choice)
}
