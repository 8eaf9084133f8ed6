package widget

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A Form lays out labelled inputs above its buttons, and scrolls if they do not fit. It sends
// [Submitted] once every field is valid, and otherwise shows the errors and moves the focus to the
// first. Enter in a field goes to the next, and in the last one submits.
//
// The form routes to its inputs, so only the form needs a name in the call to tui.Route. Their
// [Changed] messages come to Update as usual.
type Form struct {
	ID          string
	Fields      []Field
	SubmitLabel string // by default "Submit"
	CancelLabel string // of a second button, which sends Dismissed; empty for none

	// Validate, if set, checks the fields together, and returns errors by the ID of the input.
	Validate func(Form) map[string]error

	own      []ownInput
	focus    string
	errs     map[string]error // those that show; never changed in place
	rejected map[string]error // the same, from Reject
	scroll   ScrollView
}

// A Field is one row of a [Form].
type Field struct {
	Label string
	// Input is a pointer to a widget, such as &TextField{ID: "name"}. The form works on copies of
	// it, so read it back with [Form.Value] and change it with [Form.Edit]. Once it has them, a
	// change through this pointer, or another input of the same ID in its place, is refused with a
	// tui.Error, since every copy of the form would get it. To replace one, clone Fields first.
	Input    Input
	Hint     string // drawn under the input while there is no error
	Required bool   // the value must not be blank; a checkbox must be checked
}

var errRequired = errors.New("required")

func (f *Form) index(id string) int {
	return slices.IndexFunc(f.Fields, func(field Field) bool { return field.Input.ZoneID() == id })
}

func (f *Form) mustIndex(id string) int {
	i := f.index(id)
	if i < 0 {
		panic(fmt.Sprintf("widget: the form %q has no input with the ID %q", f.ID, id))
	}
	return i
}

// Value returns the value of the input with the given ID. It panics if there is none.
func (f Form) Value(id string) string { return f.input(f.mustIndex(id)).Value() }

// Checked reports whether an input has a value, as a [Checkbox] does when it is checked.
func (f Form) Checked(id string) bool { return f.Value(id) != "" }

// Edit returns the input with the given ID, to change it before the form next handles a message.
// The input's error goes, since it may no longer hold. It panics if there is no such input.
func (f *Form) Edit(id string) Input {
	i := f.mustIndex(id)
	f.reveal()
	f.Fields[i].Input = f.Fields[i].Input.Clone()
	f.conceal()
	f.errs, f.rejected = withError(f.errs, id, nil), withError(f.rejected, id, nil)
	return f.own[i].input
}

// Reject shows an error that the app has found, such as a name that is taken, until the input is
// changed or the form is submitted again. The command moves the focus there.
func (f *Form) Reject(id string, err error) tui.Cmd {
	f.mustIndex(id)
	f.rejected = withError(f.rejected, id, err)
	return tui.SetFocus(id)
}

func withError(errs map[string]error, id string, err error) map[string]error {
	changed := map[string]error{}
	maps.Copy(changed, errs)
	changed[id] = err
	return changed
}

// Submit does what the submit button does, and returns the command for Update to return.
func (f *Form) Submit() tui.Cmd {
	stray := f.strayWrite()
	f.unshare()
	defer f.conceal()
	if stray != nil {
		return tui.Fail(stray)
	}
	return f.submit()
}

func (f *Form) submit() tui.Cmd {
	f.errs, f.rejected = nil, nil
	if invalid := f.check(func(string) bool { return true }); invalid != "" {
		return tui.SetFocus(invalid)
	}
	return tui.Send(Submitted{f.ID})
}

// check validates some of the fields, shows the results, and returns the ID of the first that fails.
func (f *Form) check(wanted func(id string) bool) (invalid string) {
	var together map[string]error
	if f.Validate != nil {
		together = f.Validate(*f)
		for id := range together {
			f.mustIndex(id)
		}
	}
	errs := map[string]error{}
	maps.Copy(errs, f.errs)
	for _, field := range f.Fields {
		id := field.Input.ZoneID()
		if !wanted(id) || isDisabled(field.Input) {
			continue
		}
		err := field.check()
		if err == nil {
			err = together[id]
		}
		if errs[id] = err; err != nil && invalid == "" {
			invalid = id
		}
	}
	f.errs = errs
	return invalid
}

func (field Field) check() error {
	if field.Required && strings.TrimSpace(field.Input.Value()) == "" {
		return errRequired
	}
	if checker, ok := field.Input.(interface{ Check() error }); ok {
		return checker.Check()
	}
	return nil
}

func isDisabled(input Input) bool {
	i, ok := input.(interface{ IsDisabled() bool })
	return ok && i.IsDisabled()
}

// shownError returns the error to draw under a field, or nil.
func (f *Form) shownError(field Field) error {
	id := field.Input.ZoneID()
	for _, err := range []error{f.rejected[id], f.errs[id]} {
		if err != nil && !isDisabled(field.Input) {
			return err
		}
	}
	if text, ok := field.Input.(*TextField); ok {
		return text.Err()
	}
	return nil
}

// ZoneID implements tui.Widget.
func (f Form) ZoneID() string { return f.ID }

// Subscriptions implements tui.Subscriber, for inputs that have any.
func (f Form) Subscriptions() []tui.Sub {
	var subs []tui.Sub
	for i := range f.Fields {
		if s, ok := f.input(i).(tui.Subscriber); ok {
			subs = append(subs, s.Subscriptions()...)
		}
	}
	return subs
}

// Handle implements tui.Widget.
func (f *Form) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	stray := f.strayWrite()
	f.unshare()
	defer f.conceal()
	f.scroll.ID = scrollZone(f.ID)
	widgets := append(f.buttons().widgets(), &f.scroll)
	for _, field := range f.Fields {
		widgets = append(widgets, field.Input)
	}
	msg, cmd := tui.Route(ctx, msg, widgets...)
	own, consumed := f.react(ctx, msg)
	return tui.Batch(tui.Fail(stray), cmd, own), consumed || msg == nil
}

// react handles what the inputs have left.
func (f *Form) react(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Focus:
		f.focus = msg.ID
	case tui.Key, tui.Action:
		if formAccept.Matches(ctx, f.ID, msg) && f.index(f.focus) >= 0 {
			return f.advance(f.focus), true
		}
	case Submitted:
		if f.index(msg.ID) >= 0 {
			return f.advance(msg.ID), true
		}
	case Changed:
		if f.index(msg.ID) >= 0 {
			f.rejected = withError(f.rejected, msg.ID, nil)
			f.check(func(id string) bool { return f.errs[id] != nil })
		}
	case Pressed:
		switch msg.ID {
		case okZone(f.ID):
			return f.submit(), true
		case cancelZone(f.ID):
			return tui.Send(Dismissed{f.ID}), true
		}
	}
	return nil, false
}

// advance leaves a valid field for the next one, or submits.
func (f *Form) advance(from string) tui.Cmd {
	for _, next := range f.Fields[f.index(from)+1:] {
		if isDisabled(next.Input) {
			continue
		}
		if f.check(func(id string) bool { return id == from }) != "" {
			return nil
		}
		return tui.MoveFocus(1)
	}
	return f.submit()
}
