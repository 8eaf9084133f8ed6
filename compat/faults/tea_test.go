package faults_test

import (
	"testing"

	"charm.land/bubbles/v2/filepicker"
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textarea"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/huh/v2"

	"github.com/flipbook/flipbook/testkit/teakit"
)

type component[C any] interface {
	Update(tea.Msg) (C, tea.Cmd)
	View() string
}

// alone is an app of one component.
type alone[C component[C]] struct{ c C }

func (a alone[C]) Init() tea.Cmd {
	if c, ok := any(a.c).(interface{ Init() tea.Cmd }); ok {
		return c.Init()
	}
	return nil
}

func (a alone[C]) View() tea.View { return tea.NewView(a.c.View()) }

func (a alone[C]) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	c, cmd := a.c.Update(msg)
	return alone[C]{c}, cmd
}

func TestTextInputDeletesPastItsEnd(t *testing.T) {
	inRelease(t, textinput.New, "v2.1.1")
	newModel := func() tea.Model {
		input := textinput.New()
		input.Focus()
		return alone[textinput.Model]{input}
	}
	finds(t, func(t testing.TB) { teakit.Explore(t, newModel) }, "index out of range", "deleteWordForward")
}

func TestFilePickerPagesOnOneRow(t *testing.T) {
	inRelease(t, filepicker.New, "v2.1.1")
	newModel := func() tea.Model {
		picker := filepicker.New()
		picker.CurrentDirectory = "../script/testdata"
		picker.KeyMap.Back.SetEnabled(false) // so that it stays there
		return alone[filepicker.Model]{picker}
	}
	finds(t, func(t testing.TB) { teakit.Explore(t, newModel) }, "index out of range", "filepicker.Model.Update", "explore.Resize(")
}

// exploreField explores a form that drops the keys on which its filter, a textinput, would fail first.
func exploreField(newField func() huh.Field) func(testing.TB) {
	styles := huh.ThemeCharm(true) // which huh would otherwise build for each line that it draws
	return func(t testing.TB) {
		teakit.Explore(t, func() tea.Model {
			return form{huh.NewForm(huh.NewGroup(newField())).WithTheme(huh.ThemeFunc(func(bool) *huh.Styles { return styles }))}
		})
	}
}

func TestMultiSelectFailsBehindItsFilter(t *testing.T) {
	inRelease(t, huh.NewForm, "v2.0.3")
	newField := func() huh.Field { return huh.NewMultiSelect[string]().Options(huh.NewOptions("apple", "fig")...) }
	finds(t, exploreField(newField), "index out of range", "(*MultiSelect[", `"/"`)
}

func TestInlineSelectFailsBehindItsFilter(t *testing.T) {
	inRelease(t, huh.NewForm, "v2.0.3")
	newField := func() huh.Field {
		return huh.NewSelect[string]().Options(huh.NewOptions("apple", "fig")...).Inline(true)
	}
	finds(t, exploreField(newField), "index out of range", "(*Select[", `"/"`)
}

type form struct{ *huh.Form }

func (f form) View() tea.View { return tea.NewView(f.Form.View()) }

func (f form) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if press, ok := msg.(tea.KeyPressMsg); ok && key.Matches(press, textinput.DefaultKeyMap().DeleteWordForward) {
		return f, nil
	}
	_, cmd := f.Form.Update(msg)
	return f, cmd
}

func TestEmptyTextAreaLoops(t *testing.T) {
	inRelease(t, textarea.New, "v2.1.1")
	t.Parallel() // so that it comes after the panics
	newModel := func() tea.Model {
		area := textarea.New()
		area.Focus()
		return alone[textarea.Model]{area}
	}
	finds(t, func(t testing.TB) { teakit.Explore(t, newModel) }, "return", "wordLeft", `explore.Press("alt+`)
}
