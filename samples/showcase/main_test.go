package main

import (
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

func TestEachPageInATheme(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	for i, title := range pageTitles {
		golden.Assert(t, driver.Frame(), strings.ToLower(title+"-"+themeNames[i]))
		driver.Send(keysim.Right, keysim.F(2))
	}
}

func TestThePictureInTheManual(t *testing.T) {
	driver := testkit.New(showcase{}, 100, 29, testkit.Wire(t))
	driver.ClickText("Themes")
	golden.Assert(t, driver.Frame(), "themes-auto")
	docpicture.Update(t, driver.Frame(), "showcase")
}

func TestThereIsACardForEveryTheme(t *testing.T) {
	for _, name := range themeNames[1:] {
		if _, ok := tui.Themes()[strings.ToLower(name)]; !ok {
			t.Errorf("there is no theme %s", name)
		}
	}
	if got, want := len(themeNames[1:]), len(tui.Themes()); got != want {
		t.Errorf("%d themes show, want %d", got, want)
	}
}

func TestTheMenuACardAndThePaletteSetTheTheme(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.Send(keysim.Alt('t'))
	driver.ClickText("Light")
	testkit.AssertContains(t, driver.Frame(), "The theme is Light.")
	driver.Send(keysim.Ctrl('p'), keysim.Type("go themes\n"))
	driver.ClickZone("Ember")
	testkit.AssertContains(t, driver.Frame(), "Ember, in use")
	driver.Send(keysim.Ctrl('p'), keysim.Type("mist\n"))
	testkit.AssertContains(t, driver.Frame(), "Mist, in use")
}

func TestABookingIsToldInAToast(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.ClickZone("name")
	driver.Send(keysim.Type("Ada"))
	driver.ClickText("Aisle")
	driver.ClickText("Book")
	testkit.AssertContains(t, driver.Frame(), "Booked", "Ada sits by the aisle in Economy.")
	driver.AdvanceTime(5 * time.Second)
	testkit.Assert(t, driver.Frame(), testkit.Lacks("Booked"))
}

func TestTheContextMenuActsOnTheRowThatWasClicked(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.ClickText("Data")
	row, _ := driver.Frame().Find("10.81")
	driver.Send(mousesim.Click(row.Col, row.Row, mousesim.RightButton))
	driver.ClickText("Copy symbol")
	testkit.AssertContains(t, driver.Frame(), "You copied B.")
	driver.Send(keysim.Type("m"), keysim.Down, keysim.Right, keysim.Enter)
	testkit.AssertContains(t, driver.Frame(), "You have marked 4 of 36 elements.")
	driver.Send(keysim.Type(" "))
	testkit.AssertContains(t, driver.Frame(), "You have marked 3 of 36 elements.")
}

func TestTheFeedGrowsAtItsEnd(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.ClickText("Feed")
	driver.Send(keysim.Tab, keysim.End)
	testkit.AssertContains(t, driver.Frame(), "post 50", "The feed now has 100 posts.")
}

func TestEachDialogOpensAndGivesTheFocusBack(t *testing.T) {
	driver := testkit.New(showcase{}, 80, 24, testkit.Wire(t))
	driver.ClickText("Dialogs")
	for _, kind := range dialogKinds {
		driver.ClickZone(kind.name)
		if zone, _ := driver.Layout().Zone(kind.name); zone.Blocked == (kind.name == "Toast") {
			t.Errorf("after %s the page is blocked: %v", kind.name, zone.Blocked)
		}
		if kind.name == "Toast" {
			testkit.AssertContains(t, driver.Frame(), "Saved")
			driver.Send(keysim.Alt('x'))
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
		driver.Resize(7*size, 2*size)
		for range pageTitles {
			driver.Send(keysim.Right)
		}
	}
	testkit.AssertContains(t, driver.Frame(), "Packing list", "Seats that suit")
}

func TestExplore(t *testing.T) {
	explore.Run(t, func() showcase { return showcase{} }, explore.Runs(5))
}

func TestTheLastDialogCanBeReachedOnASmallScreen(t *testing.T) {
	driver := testkit.New(showcase{}, 40, 12)
	driver.Send(keysim.Left, keysim.Left, keysim.Shift(keysim.Tab), keysim.Enter)
	testkit.AssertContains(t, driver.Frame(), "Please wait")
}
