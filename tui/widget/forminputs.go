package widget

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// An ownInput is a form's own copy of an input. Copies of a form share the pointers in Fields, so
// those lead only to likenesses, through which no form can be changed.
type ownInput struct {
	input    Input
	likeness Input
	image    string // of the likeness as it was made
	field    *Field // where the likeness was put
}

// replacedIn reports whether field, which copies of the form share, has been given another input of the same ID.
func (own ownInput) replacedIn(field *Field) bool {
	return field == own.field && own.image != "" && field.Input != own.likeness && field.Input.ZoneID() == own.input.ZoneID()
}

// imageOf returns the bytes that an input points to, which tell whether it has been written to
// whatever its type, or "" if it is no pointer.
func imageOf(input Input) string {
	pointer := reflect.ValueOf(input)
	if pointer.Kind() != reflect.Pointer {
		return ""
	}
	return string(unsafe.Slice((*byte)(pointer.UnsafePointer()), pointer.Type().Elem().Size()))
}

// ownIndex returns where in own the input of a field is, or -1 if the app has just put it there.
func (f *Form) ownIndex(field int) int {
	is := func(own ownInput) bool { return own.image != "" && own.likeness == f.Fields[field].Input }
	if field < len(f.own) && (is(f.own[field]) || f.own[field].replacedIn(&f.Fields[field])) {
		return field
	}
	return slices.IndexFunc(f.own, is)
}

// input returns the input of a field, which must not be changed.
func (f *Form) input(field int) Input {
	if i := f.ownIndex(field); i >= 0 {
		return f.own[i].input
	}
	return f.Fields[field].Input
}

// reveal puts the form's own inputs in Fields, to be read.
func (f *Form) reveal() {
	fields := slices.Clone(f.Fields)
	for i := range fields {
		fields[i].Input = f.input(i)
	}
	f.Fields, f.own = fields, nil
}

// unshare puts inputs in Fields that no copy of the form has, to be changed until conceal.
func (f *Form) unshare() {
	f.reveal()
	for i := range f.Fields {
		f.Fields[i].Input = f.Fields[i].Input.Clone()
	}
}

// conceal undoes reveal.
func (f *Form) conceal() {
	f.Fields, f.own = slices.Clip(slices.Clone(f.Fields)), make([]ownInput, len(f.Fields))
	for i, field := range f.Fields {
		likeness := field.Input.Clone()
		f.Fields[i].Input, f.own[i] = likeness, ownInput{field.Input, likeness, imageOf(likeness), &f.Fields[i]}
	}
}

// strayWrite returns an error if the app has changed or replaced a likeness, to no effect.
func (f *Form) strayWrite() error {
	for i, own := range f.own {
		if imageOf(own.likeness) != own.image || i < len(f.Fields) && own.replacedIn(&f.Fields[i]) {
			return fmt.Errorf("widget: the input %q of the form %q was changed through Fields, which copies of the form share; use Form.Edit, or give Fields a new slice", own.input.ZoneID(), f.ID)
		}
	}
	return nil
}
