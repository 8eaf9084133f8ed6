// Counter shows the smallest useful app: keys, and a command that is typed.
package main

import (
	"context"
	"fmt"
	"log"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type counter struct {
	count   int
	typing  bool
	command widget.TextField
	problem string
}

type (
	add    int
	typing bool
)

func (c counter) Init(tui.Ctx) (counter, tui.Cmd) {
	c.command = widget.TextField{ID: "command", Prompt: ":", Placeholder: "add N, set N or quit"}
	return c, nil
}

func (c counter) Update(ctx tui.Ctx, msg tui.Msg) (counter, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &c.command)
	switch msg := msg.(type) {
	case add:
		c.count += int(msg)
	case typing:
		c.typing, c.problem = bool(msg), ""
		c.command.SetValue("")
	case widget.Submitted:
		c.typing = false
		return c.run(c.command.Value())
	case tui.Error:
		c.problem = msg.Error()
	}
	return c, cmd
}

func (c counter) run(command string) (counter, tui.Cmd) {
	verb, argument, _ := strings.Cut(strings.TrimSpace(command), " ")
	n, err := strconv.Atoi(strings.TrimSpace(argument))
	switch {
	case verb == "quit":
		return c, tui.Quit()
	case verb == "add" && err == nil:
		c.count += n
	case verb == "set" && err == nil:
		c.count = n
	default:
		return c, tui.Fail(fmt.Errorf("%q is not add N, set N or quit", command))
	}
	return c, nil
}

func (c counter) View() tui.Node {
	return tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), tui.FromTheme(c.page))
}

func (c counter) page(theme *tui.Theme) tui.Node {
	style := theme.Success
	if c.count < 0 {
		style = theme.Error
	}
	count := tui.Row(
		tui.Spans(tui.Text("count: "), tui.Textf("%d", c.count).Style(style).Bold()),
		tui.Spacer(),
		tui.Zone("less", tui.Text(" - ").Style(theme.Button)).OnClick(add(-1)),
		tui.Zone("more", tui.Text(" + ").Style(theme.Button)).OnClick(add(1)),
	).Gap(1)

	footer := tui.Bind(tui.Text("↑/↓ count · : command · q quit").Style(theme.Muted),
		tui.On(add(1), "up", "+"), tui.On(add(-1), "down", "-"), tui.On(typing(true), ":"), tui.On(tui.Quit(), "q"))
	if c.typing {
		footer = tui.Bind(c.command, tui.On(typing(false), "esc"))
	}
	return tui.Column(tui.Box(count).Title("Counter").Padding(1, 2), footer, tui.Text(c.problem).Style(theme.Error).Wrap())
}

func main() {
	if _, err := runtime.Run(context.Background(), counter{}); err != nil {
		log.Fatal(err)
	}
}
