// Prompt asks three questions below the shell's prompt: a choice, a text that it completes, and a
// confirmation. Each answer stays as a line.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"strings"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

var questions = []string{"Environment", "Branch", "Deploy now?"}

type prompt struct {
	environment widget.Select
	branch      widget.TextField
	answered    int
	confirmed   bool
}

type confirm bool

func (p prompt) Init(tui.Ctx) (prompt, tui.Cmd) {
	p.environment = widget.Select{ID: "environment", Placeholder: "Choose…", Options: []string{"development", "staging", "production"}}
	p.branch = widget.TextField{ID: "branch", Placeholder: "type to see suggestions", Validate: checkBranch,
		Complete: widget.CompleteFrom("main", "feature/login", "feature/search", "fix/typo", "release/1.0")}
	return p, nil
}

func checkBranch(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("name a branch")
	}
	return nil
}

func (p prompt) Update(ctx tui.Ctx, msg tui.Msg) (prompt, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &p.environment, &p.branch)
	switch msg := msg.(type) {
	case tui.Focus:
		if msg.ID == p.environment.ID {
			p.environment.Open()
		}
	case widget.Changed:
		if msg.ID == p.environment.ID {
			return p.answer(p.environment.Value())
		}
	case widget.Submitted:
		return p.answer(p.branch.Value())
	case confirm:
		if p.confirmed = bool(msg); p.confirmed {
			return p.answer("yes")
		}
		return p.answer("no")
	}
	return p, cmd
}

// answer prints the current question with its answer, and goes on to the next.
func (p prompt) answer(text string) (prompt, tui.Cmd) {
	line := tui.Print(tui.Spans(tui.Text("✓ ").Fg(tui.Green), tui.Text(questions[p.answered]+" ").Bold(), tui.Text(text)))
	if p.answered++; p.answered == len(questions) {
		return p, tui.Sequence(line, tui.Quit())
	}
	return p, line
}

func (p prompt) View() tui.Node {
	if p.answered == len(questions) {
		return tui.Root(nil).Inline()
	}
	return tui.Root(tui.AutoThemed(tui.MistTheme(), tui.OceanTheme(), tui.FromTheme(p.question))).Inline()
}

func (p prompt) question(theme *tui.Theme) tui.Node {
	yesOrNo := tui.Bind(tui.Text("y/N").Style(theme.Muted), tui.On(confirm(true), "y", "Y"), tui.On(confirm(false), "n", "N", "enter"))
	input := []tui.Node{p.environment, p.branch, yesOrNo}[p.answered]
	return tui.Row(tui.Text("?").Style(theme.Accent), tui.Text(questions[p.answered]).Bold(), input).Gap(1)
}

func main() {
	final, err := runtime.Run(context.Background(), prompt{})
	if err != nil {
		log.Fatal(err)
	}
	if !final.confirmed {
		os.Exit(1)
	}
}
