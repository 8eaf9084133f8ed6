// Package faults_test holds exploration, with no options, to finding real faults in other libraries.
// It is a package of its own because an endless loop keeps a core until the tests end.
package faults_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"charm.land/bubbles/v2/textarea"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/huh/v2"
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/flipbook/flipbook/testkit/tcellkit"
	"github.com/flipbook/flipbook/testkit/teakit"
)

// inRelease skips the test unless the function is of the release that has the fault.
func inRelease(t *testing.T, function any, release string) {
	entry := reflect.ValueOf(function).Pointer()
	if file, _ := runtime.FuncForPC(entry).FileLine(entry); !strings.Contains(file, "@"+release+"/") {
		t.Skipf("the fault is known in %s, and this is %s", release, file)
	}
}

type spy struct {
	testing.TB
	report string
}

func (s *spy) Fatalf(format string, args ...any) {
	s.report = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// finds checks that exploration fails with a short test, and a report that has the texts.
func finds(t *testing.T, explore func(testing.TB), texts ...string) {
	t.Helper()
	const maxSteps = 6
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		explore(s)
	}()
	<-done
	right := strings.Count(s.report, "\texplore.") <= maxSteps
	for _, text := range texts {
		right = right && strings.Contains(s.report, text)
	}
	if !right {
		t.Errorf("want %q and at most %d steps, got:\n%s", texts, maxSteps, s.report)
	}
}

type component[C any] interface {
	Update(tea.Msg) (C, tea.Cmd)
	View() string
}

// alone is an app of one component.
type alone[C component[C]] struct{ c C }

func (a alone[C]) Init() tea.Cmd  { return nil }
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

func TestHuhFailsBehindItsFilter(t *testing.T) {
	inRelease(t, huh.NewForm, "v2.0.3")
	styles := huh.ThemeCharm(true) // which huh would otherwise build for each line that it draws
	newModel := func() tea.Model {
		field := huh.NewMultiSelect[string]().Options(huh.NewOptions("apple", "fig")...)
		return form{huh.NewForm(huh.NewGroup(field)).WithTheme(huh.ThemeFunc(func(bool) *huh.Styles { return styles }))}
	}
	finds(t, func(t testing.TB) { teakit.Explore(t, newModel) }, "index out of range", `"/"`)
}

type form struct{ *huh.Form }

func (f form) View() tea.View { return tea.NewView(f.Form.View()) }

func (f form) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	_, cmd := f.Form.Update(msg)
	return f, cmd
}

// exploreTextArea explores one that drops some keys, so that the search passes the faults behind them.
func exploreTextArea(drops func(*tcell.EventKey) bool, fullScreen bool) func(testing.TB) {
	return func(t testing.TB) {
		tcellkit.Explore(t, func(screen tcell.Screen) {
			area := tview.NewTextArea()
			area.SetInputCapture(func(key *tcell.EventKey) *tcell.EventKey {
				if drops(key) {
					return nil
				}
				return key
			})
			_ = tview.NewApplication().EnablePaste(true).SetRoot(area, fullScreen).SetScreen(screen).Run()
		})
	}
}

func erasesWord(key *tcell.EventKey) bool {
	return key.Key() == tcell.KeyCtrlW || key.Key() == tcell.KeyBackspace && key.Modifiers() != 0
}

func TestTviewSelectsWhatTakesNoCell(t *testing.T) {
	inRelease(t, tview.NewTextArea, "v0.42.0")
	finds(t, exploreTextArea(erasesWord, false), "index out of range", "(*TextArea).", `"ctrl+shift+left"`)
}

func TestTviewLosesItsSelectionOnResizing(t *testing.T) {
	inRelease(t, tview.NewTextArea, "v0.42.0")
	byWord := func(key *tcell.EventKey) bool {
		return erasesWord(key) || key.Modifiers() == tcell.ModCtrl|tcell.ModShift
	}
	finds(t, exploreTextArea(byWord, true), "index out of range", "(*TextArea).", "explore.Resize(")
}

func TestEmptyTextAreaLoops(t *testing.T) {
	inRelease(t, textarea.New, "v2.1.1")
	newModel := func() tea.Model {
		area := textarea.New()
		area.Focus()
		return alone[textarea.Model]{area}
	}
	finds(t, func(t testing.TB) { teakit.Explore(t, newModel) }, "return", "wordLeft", `explore.Press("alt+`)
}
