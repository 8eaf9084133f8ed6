// Tutorial is the app that docs/tutorial.md builds.
package main

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type finder struct {
	lookup  func(ctx context.Context, query string) ([]string, error)
	query   widget.TextField
	results widget.List[string]
	status  string
	chosen  string
}

type (
	paused struct{} // the user has stopped typing
	found  []string
)

func (f finder) Init(tui.Ctx) (finder, tui.Cmd) {
	f.query = widget.TextField{ID: "query", Placeholder: "Part of a file's name"}
	f.results = widget.List[string]{ID: "results"}
	return f, nil
}

func (f finder) Update(ctx tui.Ctx, msg tui.Msg) (finder, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &f.query, &f.results)
	switch msg := msg.(type) {
	case widget.Changed:
		return f, tui.After("search", 200*time.Millisecond, paused{})
	case paused:
		f.status = "Searching…"
		return f, tui.Task("search", func(ctx context.Context) (found, error) {
			return f.lookup(ctx, f.query.Value())
		})
	case found:
		f.results.Items, f.status = widget.Items(msg...), fmt.Sprintf("%d found", len(msg))
	case tui.Error:
		f.status = msg.Error()
	case widget.Activated:
		f.chosen, _ = f.results.Item()
		return f, tui.Quit()
	}
	return f, cmd
}

func (f finder) View() tui.Node {
	page := tui.Column(
		tui.Box(f.query).Title("Find"),
		tui.Fill(tui.Box(f.results)),
		tui.Text(f.status).Dim(),
	)
	return tui.Bind(page, tui.On(tui.Quit(), "esc"))
}

func main() {
	glob := func(_ context.Context, query string) ([]string, error) { return filepath.Glob("*" + query + "*") }
	final, err := runtime.Run(context.Background(), finder{lookup: glob})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(final.chosen)
}
