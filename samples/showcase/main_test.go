package main

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func TestEachPageInATheme(t *testing.T) {
	driver := testkit.New(showcase{}, 90, 26, testkit.Wire(t))
	for _, name := range []string{"inputs-terminal", "data-dark", "charts-light", "dialogs-mono"} {
		golden.Assert(t, driver.Frame(), name)
		driver.Send(keysim.Right, keysim.F(2))
	}
}

func TestTheMenuSetsTheTheme(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.ClickText("Theme")
	driver.ClickText("Light")
	testkit.AssertContains(t, driver.Frame(), "Theme: Light", "MenuChosen{ID:menu Item:Light}")
}

func TestEachDialogOpensAndGivesTheFocusBack(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.ClickText("Dialogs")
	for _, kind := range dialogKinds {
		driver.ClickZone(kind.name)
		if zone, _ := driver.Layout().Zone(kind.name); !zone.Blocked {
			t.Errorf("%s opened no dialog", kind.name)
		}
		driver.Send(keysim.Escape)
		if focus := driver.Layout().Focus(); focus != kind.name {
			t.Errorf("after %s the focus is on %q", kind.name, focus)
		}
	}
	driver.ClickZone("Wait")
	driver.AdvanceTime(3 * time.Second)
	testkit.Assert(t, driver.Frame(), testkit.Lacks("Please wait"))
}

func TestAnySizeWillDo(t *testing.T) {
	driver := testkit.New(showcase{}, 0, 0)
	for size := range 25 {
		driver.Resize(3*size, size)
		driver.Send(keysim.Right, keysim.Right, keysim.Right, keysim.Right)
	}
	testkit.AssertContains(t, driver.Frame(), "Packing list")
}

func TestExplore(t *testing.T) {
	explore.Run(t, func() showcase { return showcase{} }, explore.Runs(5))
}

func TestTheLastDialogCanBeReachedOnASmallScreen(t *testing.T) {
	driver := testkit.New(showcase{}, 40, 12)
	driver.Send(keysim.Left, keysim.Shift(keysim.Tab))
	testkit.AssertContains(t, driver.Frame(), "[ Folder ]")
}
