package widget_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func contactForm() widget.Form {
	return widget.Form{ID: "form", CancelLabel: "Cancel", Fields: []widget.Field{
		{Label: "Name", Required: true, Hint: "As on your card", Input: &widget.TextField{ID: "name"}},
		{Label: "Email", Input: &widget.TextField{ID: "email", Validate: needsAt}},
		{Label: "Team", Required: true, Input: &widget.TextField{ID: "team", Disabled: true}},
		{Required: true, Input: &widget.Checkbox{ID: "terms", Label: "I agree"}},
	}}
}

// withoutChanges returns the events of a lone form, other than those of its inputs.
func withoutChanges(events []tui.Msg) []tui.Msg {
	return slices.DeleteFunc(slices.Clone(events), func(msg tui.Msg) bool {
		_, ok := msg.(widget.Changed)
		return ok
	})
}

func assertOnly(t *testing.T, got []tui.Msg, want ...tui.Msg) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("events:\n got %#v\nwant %#v", got, want)
	}
}

func TestFormShowsEveryErrorAndGoesToTheFirst(t *testing.T) {
	d := testkit.NewWidget(contactForm(), 40, 10)
	d.Send(keysim.Space)
	d.ClickText("Submit")
	testkit.AssertRows(t, d.Frame(),
		"Name *", "         ✗ required",
		"Email", "         ✗ needs an @",
		"Team", "",
		"         [ ] I agree", "         ✗ required",
		"         [ Submit ]  [ Cancel ]")
	assertEqual(t, "focus", d.Layout().Focus(), "name")
	d.Send(keysim.Char('A'))
	testkit.Assert(t, d.Frame(), testkit.Shows("As on your card"), testkit.Shows("needs an @"))
	assertOnly(t, withoutChanges(d.Model().Events))
}

func TestEnterWalksThroughAForm(t *testing.T) {
	d := testkit.NewWidget(contactForm(), 40, 10)
	for _, step := range [][2]string{{"enter", "name"}, {"A enter", "email"}, {"enter", "email"}, {"@ enter", "terms"}, {"enter up", "email"}} {
		d.Send(press(step[0]))
		assertEqual(t, "focus after "+step[0], d.Layout().Focus(), step[1])
	}
	d.Send(press("down space enter"))
	assertOnly(t, withoutChanges(d.Model().Events), widget.Submitted{ID: "form"})
	form := d.Model().Widget
	assertEqual(t, "values", form.Value("name")+form.Value("email"), "A@")
	assertEqual(t, "checked", form.Checked("terms"), true)
}

func TestFormChecksAFieldThatIsLeft(t *testing.T) {
	d := testkit.NewWidget(contactForm(), 40, 10)
	d.ClickText("Email")
	d.Send(keysim.Char('x'))
	d.ClickText("Cancel")
	testkit.Assert(t, d.Frame(), testkit.Shows("needs an @"), testkit.Lacks("required"))
	assertEvents(t, d, widget.Changed{ID: "email"}, widget.Dismissed{ID: "form"})
}

func TestFormValidatesFieldsTogether(t *testing.T) {
	d := testkit.NewWidget(widget.Form{
		ID:     "form",
		Fields: []widget.Field{{Input: &widget.TextField{ID: "new"}}, {Input: &widget.TextField{ID: "again"}}},
		Validate: func(f widget.Form) map[string]error {
			if f.Value("new") != f.Value("again") {
				return map[string]error{"again": errors.New("not the same")}
			}
			return nil
		},
	}, 40, 6)
	d.Send(keysim.Type("a\nab\n"))
	testkit.AssertContains(t, d.Frame(), "not the same")
	d.Send(press("up b"))
	testkit.Assert(t, d.Frame(), testkit.Lacks("not the same"))
	d.Send(press("enter enter"))
	assertOnly(t, withoutChanges(d.Model().Events), widget.Submitted{ID: "form"})
}

func TestARejectionLastsUntilItsInputChanges(t *testing.T) {
	d := newPage(contactForm(), 40, 14)
	d.Send(change[widget.Form](func(f *widget.Form) tui.Cmd { return f.Reject("email", errors.New("taken")) }), press("up a down"))
	testkit.AssertContains(t, d.Frame(), "✗ taken")
	d.Send(keysim.Char('@'))
	testkit.Assert(t, d.Frame(), testkit.Lacks("✗"))
}

func TestFormScrollsToTheFocus(t *testing.T) {
	d := testkit.NewWidget(contactForm(), 40, 3)
	for _, text := range []string{"Email", "I agree", "Submit", "Cancel", "Name"} {
		d.Send(keysim.Tab)
		testkit.AssertContains(t, d.Frame(), text)
	}
}

func TestACopyOfAFormIsIndependent(t *testing.T) {
	original := contactForm()
	d := testkit.NewWidget(original, 40, 10)
	d.Send(keysim.Char('a'))
	kept := d.Model().Widget
	edited := kept
	edited.Edit("name").(*widget.TextField).SetValue("other")
	d.Send(keysim.Char('b'))
	assertEqual(t, "values", original.Value("name")+","+kept.Value("name")+","+edited.Value("name"), ",a,other")
}

func TestFormNamesAnUnknownInput(t *testing.T) {
	defer func() {
		assertEqual(t, "panic", recover(), any(`widget: the form "form" has no input with the ID "phone"`))
	}()
	contactForm().Value("phone")
}

func TestFormAtAnySize(t *testing.T) {
	sweep(t, widget.Form{ID: "form"})
	sweep(t, contactForm(), press("tab tab tab enter"))
}

// A stepper is an input of the app's own.
type stepper struct {
	widget.Button
	off bool
}

func (s stepper) Value() string       { return "" }
func (s stepper) Clone() widget.Input { return &s }
func (s stepper) IsDisabled() bool    { return s.off }

func TestAnInputOfTheAppsOwnCanBeDisabled(t *testing.T) {
	for _, off := range []bool{false, true} {
		d := testkit.NewWidget(widget.Form{ID: "form", Fields: []widget.Field{
			{Label: "Name", Input: &widget.TextField{ID: "name"}},
			{Label: "Count", Required: true, Input: &stepper{widget.Button{ID: "count", Label: "+", Disabled: off}, off}},
		}}, 30, 8)
		d.Send(keysim.Enter)
		assertEqual(t, "submitted by Enter in the first field", slices.Contains(d.Model().Events, tui.Msg(widget.Submitted{ID: "form"})), off)
		d.ClickText("Submit")
		assertEqual(t, "checked", d.Frame().Contains("required"), !off)
	}
}

func TestAFocusThatHadNoRoomIsRevealedOnAResize(t *testing.T) {
	fields := []widget.Field{{Label: "A", Input: &widget.TextField{ID: "a"}}, {Label: "B", Input: &widget.TextField{ID: "b"}}}
	d := testkit.NewWidget(widget.Form{ID: "f", Fields: fields, CancelLabel: "No"}, 12, 15)
	d.Send(keysim.Shift(keysim.Tab))
	d.Resize(40, 2)
	testkit.AssertContains(t, d.Frame(), "[ No ]")
}
