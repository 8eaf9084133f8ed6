// Form is a sign-up form with validation, a dialog and generated help.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/mail"
	"unicode/utf8"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type signup struct {
	form    widget.Form
	welcome widget.MessageDialog
	help    widget.Help
}

func (s signup) Init(tui.Ctx) (signup, tui.Cmd) {
	s.form = widget.Form{ID: "signup", SubmitLabel: "Create account", CancelLabel: "Cancel", Fields: []widget.Field{
		{Label: "Name", Required: true, Input: &widget.TextField{ID: "name"}},
		{Label: "Email", Required: true, Input: &widget.TextField{ID: "email", Placeholder: "you@example.com", Validate: checkEmail}},
		{Label: "Password", Required: true, Hint: "Eight characters or more",
			Input: &widget.TextField{ID: "password", Masked: true, Validate: checkPassword}},
		{Label: "Region", Required: true, Input: &widget.Select{ID: "region", Placeholder: "Choose…",
			Options: []string{"Africa", "Asia Pacific", "Europe", "North America", "South America"}}},
		{Label: "Plan", Input: &widget.RadioGroup{ID: "plan", Options: []string{"Free", "Pro", "Team"}, Initial: "Free", Horizontal: true}},
		{Required: true, Input: &widget.Checkbox{ID: "terms", Label: "I accept the terms"}},
	}}
	s.welcome = widget.MessageDialog{ID: "welcome", Title: "Welcome"}
	s.help = widget.Help{ID: "help"}
	return s, nil
}

func checkEmail(text string) error {
	if address, err := mail.ParseAddress(text); err != nil || address.Address != text {
		return errors.New("not an email address")
	}
	return nil
}

func checkPassword(text string) error {
	if utf8.RuneCountInString(text) < 8 {
		return errors.New("use eight characters or more")
	}
	return nil
}

func (s signup) Update(ctx tui.Ctx, msg tui.Msg) (signup, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &s.form, &s.welcome, &s.help)
	switch msg.(type) {
	case widget.Submitted:
		s.welcome.Text = fmt.Sprintf("%s, your %s plan is ready in %s.", s.form.Value("name"), s.form.Value("plan"), s.form.Value("region"))
		s.welcome.Open()
	case widget.Dismissed:
		return s, tui.Quit()
	}
	return s, cmd
}

func (s signup) View() tui.Node {
	card := tui.Sized(func(_, height int) tui.Node {
		padding := min(height/17, 1) // only once the whole form fits
		return tui.Center(tui.Box(s.form).Title("Create an account").Padding(padding, 2).Width(56))
	})
	page := tui.Column(tui.Layers(card, s.welcome), tui.Pad(s.help, 0, 1))
	return tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), tui.Bind(page, tui.On(tui.Quit(), "ctrl+c").Help("quit")))
}

func main() {
	if _, err := runtime.Run(context.Background(), signup{}); err != nil {
		log.Fatal(err)
	}
}
