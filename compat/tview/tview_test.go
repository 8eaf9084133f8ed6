package tview

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/flipbook/flipbook/compat/script"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/tcellkit"
	"github.com/flipbook/flipbook/tui"
)

type root = func(*tview.Application) tview.Primitive

func running(build root) func(tcell.Screen) {
	return func(screen tcell.Screen) {
		app := tview.NewApplication().EnableMouse(true).EnablePaste(true)
		if err := app.SetRoot(build(app), true).SetScreen(screen).Run(); err != nil {
			panic(err)
		}
	}
}

func form(*tview.Application) tview.Primitive {
	f := tview.NewForm().AddInputField("Name", "", 12, nil, nil).AddDropDown("Drink", []string{"tea", "coffee"}, 0, nil).AddCheckbox("Sugar", false, nil)
	f.SetBorder(true)
	for _, label := range []string{"Save", "Undo"} {
		f.AddButton(label, func() { f.SetTitle(f.GetTitle() + label + "!") })
	}
	return f
}

var apps = []struct {
	name, ending string
	script.Script
	build root
}{
	{"form", "Save!", script.Script{keysim.Type("Al\t\n"), keysim.Down, keysim.Type("\n\t \t\n")}, form},
	{"list", "row 19", script.Script{keysim.Down, mousesim.ClickPair(2, 4), keysim.End}, func(*tview.Application) tview.Primitive {
		list := tview.NewList()
		for _, row := range script.Rows(20) {
			list.AddItem(row, "about it", 0, nil)
		}
		return list
	}},
	{"table", "row 29", script.Script{keysim.PageDown, tui.Resize{Width: 30, Height: 9}, keysim.Char('G')}, func(*tview.Application) tview.Primitive {
		table := tview.NewTable().SetSelectable(true, false).SetBorders(true)
		for i, row := range script.Rows(30) {
			table.SetCellSimple(i, 0, row).SetCellSimple(i, 1, "[red]東京")
		}
		return table
	}},
	{"tree", "──row 2", script.Script{keysim.Enter, keysim.Down}, func(*tview.Application) tview.Primitive {
		top := tview.NewTreeNode("top")
		return tview.NewTreeView().SetRoot(top).SetCurrentNode(top).SetSelectedFunc(func(node *tview.TreeNode) {
			for _, row := range script.Rows(3) {
				node.AddChild(tview.NewTreeNode(row))
			}
		})
	}},
	{"textarea", "a👩‍🚀", script.Script{keysim.Char('a'), keysim.Paste("lost\nlines"), keysim.Ctrl('z'), keysim.Paste("👩‍🚀")}, func(*tview.Application) tview.Primitive {
		return tview.NewTextArea()
	}},
	{"clock", "00:00:03", script.Script{3 * time.Second}, func(app *tview.Application) tview.Primitive {
		view := tview.NewTextView()
		go func() {
			for now := range time.Tick(time.Second) {
				app.QueueUpdateDraw(func() { _, _ = fmt.Fprintln(view, now.Format(time.TimeOnly)) })
			}
		}()
		return tview.NewFlex().AddItem(view, 0, 1, true).AddItem(tview.NewGrid().SetBorders(true).AddItem(tview.NewBox(), 0, 0, 1, 1, 0, 0, false), 0, 1, false)
	}},
	{"modal", "chose No", script.Script{keysim.Right, keysim.Enter}, func(*tview.Application) tview.Primitive {
		pages := tview.NewPages()
		return pages.AddPage("ask", tview.NewModal().SetText("Sure?").AddButtons([]string{"Yes", "No"}).SetDoneFunc(func(_ int, label string) {
			pages.AddAndSwitchToPage("done", tview.NewTextView().SetText("chose "+label), true)
		}), true, true)
	}},
}

func TestEveryRunGivesOneResult(t *testing.T) {
	for _, app := range apps {
		t.Run(app.name, func(t *testing.T) {
			app.Repeat(t, app.ending, func(t *testing.T) script.Player {
				return tcellkit.New(t, running(app.build), script.Width, script.Height)
			})
		})
	}
}

func TestTwoClicksAreNoDoubleClick(t *testing.T) {
	driver := tcellkit.New(t, running(form), script.Width, script.Height)
	driver.ClickText("Undo")
	driver.ClickText("Save")
	testkit.AssertContains(t, driver.Frame(), "Undo!Save!")
	driver.Send(keysim.Ctrl('c'))
	if testkit.AssertContains(t, driver.Frame(), "Undo!Save!"); !driver.Exited() {
		t.Error("Ctrl+C has not ended the app")
	}
}

func TestABackgroundIsNothingDrawn(t *testing.T) {
	driver := tcellkit.New(t, running(func(*tview.Application) tview.Primitive { return tview.NewTextView() }), 10, 1)
	if err := driver.WaitFor(testkit.Lacks("Error"), time.Second); !strings.Contains(fmt.Sprint(err), "has drawn nothing") {
		t.Errorf("the wait gave %v", err)
	}
}

func TestACorrectedPasswordIsScrubbed(t *testing.T) {
	login := running(func(*tview.Application) tview.Primitive {
		field := tview.NewInputField().SetMaskCharacter('*')
		return field.SetDoneFunc(func(tcell.Key) { panic("refused " + field.GetText() + ".") })
	})
	for _, edit := range []tcell.Key{tcell.KeyBackspace2, tcell.KeyLeft} {
		failsWith(t, func(t testing.TB) {
			tcellkit.New(t, login, 20, 1).Send(keysim.Type("hunter-x"), tcell.NewEventKey(edit, 0, 0), keysim.Char('2'), keysim.Enter)
		}, "refused •••••••", "•.")
	}
}

// build leaves out the form's field and drop-down, in which exploration finds crashes of tview's own.
func build() *tview.Application {
	app := tview.NewApplication().EnableMouse(true)
	return app.SetRoot(form(app).(*tview.Form).RemoveFormItem(0).RemoveFormItem(0), true)
}

func TestManual(t *testing.T) {
	run := func(screen tcell.Screen) { _ = build().SetScreen(screen).Run() }
	driver := tcellkit.New(t, run, 80, 24)
	driver.ClickText("Save")
	testkit.AssertContains(t, driver.Frame(), "Save!")
	tcellkit.Explore(t, run, explore.Runs(10))
}
