// Chat streams Markdown replies through a Listen subscription, which Esc cancels. The replies are canned.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/markdown"
	"github.com/flipbook/flipbook/tui/widget"
)

// A responder streams the reply to a prompt, until it is done or ctx ends.
type responder func(ctx context.Context, prompt string, write func(text string)) error

type chat struct {
	respond   responder
	turns     []turn
	streaming bool // the last turn's reply

	transcript widget.Feed[turn]
	input      widget.Editor
	spinner    widget.Spinner
	help       widget.Help
}

type turn struct {
	prompt string
	reply  markdown.Document
	ending string // why the reply is incomplete
}

type (
	chunk    string
	finished struct{ err error }
	stop     struct{}
	pages    int
)

func (c chat) Init(tui.Ctx) (chat, tui.Cmd) {
	c.transcript = widget.Feed[turn]{ID: "transcript", Follow: true, Selectable: true}
	c.input = widget.Editor{ID: "input", Placeholder: "Ask something…", Rows: 1, MaxRows: 5, SubmitOnEnter: true}
	c.spinner = widget.Spinner{ID: "spinner", Label: "replying"}
	c.help = widget.Help{ID: "help"}
	return c, tui.SetFocus(c.input.ID)
}

// Subscriptions is all the cancellation there is: a reply that is no longer listed has its
// context ended, and nothing more from it arrives.
func (c chat) Subscriptions() []tui.Sub {
	if !c.streaming {
		return nil
	}
	respond, prompt := c.respond, c.turns[len(c.turns)-1].prompt
	return []tui.Sub{tui.Listen(fmt.Sprint("reply", len(c.turns)), func(ctx context.Context, send func(tui.Msg)) {
		send(finished{respond(ctx, prompt, func(text string) { send(chunk(text)) })})
	})}
}

func (c chat) Update(ctx tui.Ctx, msg tui.Msg) (chat, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &c.transcript, &c.input, &c.spinner, &c.help)
	switch msg := msg.(type) {
	case widget.Submitted:
		if prompt := strings.TrimSpace(c.input.Value()); prompt != "" {
			c.end("Stopped")
			c.turns, c.streaming = append(slices.Clip(c.turns), turn{prompt: prompt}), true
			c.input.SetValue("")
			c.transcript.ScrollTo(tui.Unbounded)
		}
	case chunk:
		c.lastTurn().reply.Append(string(msg))
	case finished:
		if msg.err != nil {
			c.end("Failed: " + msg.err.Error())
		} else {
			c.end("")
		}
	case pages:
		c.transcript.ScrollPages(int(msg))
	case stop:
		c.end("Stopped")
	}
	c.transcript.Items = widget.Items(c.turns...)
	return c, cmd
}

// lastTurn returns the last turn for changing, which leaves earlier models as they were.
func (c *chat) lastTurn() *turn {
	c.turns = slices.Clone(c.turns)
	return &c.turns[len(c.turns)-1]
}

func (c *chat) end(why string) {
	if c.streaming {
		last := c.lastTurn()
		last.reply.End()
		last.ending, c.streaming = why, false
	}
}

func main() {
	if _, err := runtime.Run(context.Background(), chat{respond: cannedResponder(40 * time.Millisecond)}); err != nil {
		log.Fatal(err)
	}
}
