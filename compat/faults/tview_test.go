package faults_test

import (
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/flipbook/flipbook/testkit/tcellkit"
)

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

func selectsWord(key *tcell.EventKey) bool { return key.Modifiers() == tcell.ModCtrl|tcell.ModShift }

func TestTviewErasesAWordAfterDelete(t *testing.T) {
	inRelease(t, tview.NewTextArea, "v0.42.0")
	finds(t, exploreTextArea(selectsWord, false), "index out of range", "(*TextArea).", `"delete"`)
}

func TestTviewSelectsWhatTakesNoCell(t *testing.T) {
	inRelease(t, tview.NewTextArea, "v0.42.0")
	finds(t, exploreTextArea(erasesWord, false), "index out of range", "(*TextArea).", `"ctrl+shift+left"`)
}

func byWord(key *tcell.EventKey) bool { return erasesWord(key) || selectsWord(key) }

func TestTviewLosesItsSelectionOnResizing(t *testing.T) {
	inRelease(t, tview.NewTextArea, "v0.42.0")
	finds(t, exploreTextArea(byWord, true), "index out of range", "(*TextArea).", "explore.Resize(")
}

func TestTviewLosesTheRowOfAWordThatFitsAgain(t *testing.T) {
	inRelease(t, tview.NewTextArea, "v0.42.0")
	finds(t, exploreTextArea(byWord, false), "index out of range", "(*TextArea).", `"home"`, `"delete"`)
}

func exploreRoot(newRoot func() tview.Primitive) func(testing.TB) {
	return func(t testing.TB) {
		tcellkit.Explore(t, func(screen tcell.Screen) { _ = tview.NewApplication().SetRoot(newRoot(), true).SetScreen(screen).Run() })
	}
}

func TestTviewDropDownFailsInItsHiddenField(t *testing.T) {
	inRelease(t, tview.NewDropDown, "v0.42.0")
	newRoot := func() tview.Primitive { return tview.NewDropDown().SetOptions([]string{"tea", "coffee"}, nil) }
	finds(t, exploreRoot(newRoot), "index out of range", "(*DropDown).")
}

func TestTviewListLosesItsLastItem(t *testing.T) {
	inRelease(t, tview.NewList, "v0.42.0")
	newRoot := func() tview.Primitive {
		list := tview.NewList().AddItem("tea", "", 0, nil).AddItem("coffee", "", 0, nil)
		return list.SetSelectedFunc(func(i int, _, _ string, _ rune) { list.RemoveItem(i) })
	}
	finds(t, exploreRoot(newRoot), "index out of range", "(*List).")
}

func TestTviewTreeLoopsOnANarrowScreen(t *testing.T) {
	inRelease(t, tview.NewTreeView, "v0.42.0")
	t.Parallel() // so that it comes after the panics
	newRoot := func() tview.Primitive {
		node := tview.NewTreeNode("leaf")
		for range 3 {
			node = tview.NewTreeNode("branch").AddChild(node)
		}
		return tview.NewTreeView().SetRoot(node)
	}
	finds(t, exploreRoot(newRoot), "return", "(*TreeView).Draw", "explore.Resize(")
}
