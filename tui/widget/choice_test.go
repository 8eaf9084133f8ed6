package widget_test

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui/widget"
)

func TestButton(t *testing.T) {
	d := testkit.NewWidget(widget.Button{ID: "b", Label: "Save"}, 20, 2)
	d.Send(press("enter space x"), mousesim.ClickPair(7, 0), mousesim.ClickPair(8, 0), mousesim.ClickPair(0, 1))
	pressed := widget.Pressed{ID: "b"}
	assertEvents(t, d, pressed, pressed, pressed)
}

func TestCheckbox(t *testing.T) {
	d := testkit.NewWidget(widget.Checkbox{ID: "c", Label: "Wrap"}, 20, 1)
	d.Send(keysim.Space, keysim.Enter)
	testkit.AssertRows(t, d.Frame(), "[x] Wrap")
	d.ClickText("Wrap")
	d.Send(mousesim.ClickPair(15, 0))
	testkit.AssertRows(t, d.Frame(), "[ ] Wrap")
	assertEvents(t, d, widget.Changed{ID: "c"}, widget.Changed{ID: "c"})
}

func assertInert[W any, P widgetPointer[W]](t *testing.T, w W) {
	t.Helper()
	d := testkit.NewWidget[W, P](w, 20, 6)
	before := d.Frame().Text()
	d.Send(mousesim.ClickPair(1, 0), press("a space down enter"), keysim.Paste("x"))
	assertEvents(t, d)
	assertEqual(t, "focus", d.Layout().Focus(), "")
	assertEqual(t, "screen", d.Frame().Text(), before)
}

func TestDisabledInputsIgnoreEverything(t *testing.T) {
	assertInert(t, widget.Button{ID: "w", Label: "Save", Disabled: true})
	assertInert(t, widget.Checkbox{ID: "w", Disabled: true})
	assertInert(t, widget.RadioGroup{ID: "w", Options: fruits, Disabled: true})
	assertInert(t, widget.Select{ID: "w", Options: fruits, Disabled: true})
	assertInert(t, widget.TextField{ID: "w", Disabled: true})
	assertInert(t, widget.Editor{ID: "w", Disabled: true})
}

var fruits = []string{"Apple", "Banana", "Blood orange", "Blueberry", "Cherry"}

func TestRadioGroup(t *testing.T) {
	for keys, want := range map[string]string{
		"": "", "space": "Apple", "down down": "Banana", "end up": "Blueberry", "end down": "Cherry", "end home up": "Apple", "right": "",
	} {
		d := testkit.NewWidget(widget.RadioGroup{ID: "r", Options: fruits}, 20, 5)
		d.Send(press(keys))
		assertEqual(t, "after "+keys, d.Model().Widget.Value(), want)
	}
}

func TestRadioGroupScrollsToItsChoice(t *testing.T) {
	d := testkit.NewWidget(widget.RadioGroup{ID: "r", Options: fruits, Initial: "Cherry"}, 20, 2)
	d.Send(keysim.Up)
	testkit.AssertRows(t, d.Frame(), "(•) Blueberry", "( ) Cherry")

	d = testkit.NewWidget(widget.RadioGroup{ID: "r", Options: fruits, Initial: "Cherry", Horizontal: true}, 25, 1)
	d.ClickText("Blueberry")
	d.ClickText("Blueberry")
	testkit.AssertRows(t, d.Frame(), "(•) Blueberry  ( ) Cherry")
	assertEvents(t, d, widget.Changed{ID: "r"})
}

func TestAChoiceFollowsItsOption(t *testing.T) {
	s := widget.Select{Options: []string{"a", "b", "b"}}
	s.Select(2)
	assertEqual(t, "among equals", s.Index(), 2)
	s.Options = []string{"b", "a"}
	assertEqual(t, "reordered", s.Index(), 0)
	s.Options = []string{"x", "y", "z"}
	assertEqual(t, "removed", s.Value(), "")
}

func TestSelectKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"down":                    "Banana",
		"enter down enter":        "Blood orange",
		"space end space":         "Cherry",
		"enter down esc":          "Banana",
		"c enter":                 "Cherry",
		"b b enter":               "Blueberry",
		"b l u enter":             "Blueberry",
		"b l o o d space o enter": "Blood orange",
		"z enter":                 "Banana",
	} {
		d := testkit.NewWidget(widget.Select{ID: "s", Options: fruits, Initial: "Banana"}, 20, 9)
		d.Send(press(keys))
		assertEqual(t, "after "+keys, d.Model().Widget.Value(), want)
		assertEqual(t, "changed after "+keys, len(d.Model().Events) == 1, want != "Banana")
		testkit.Assert(t, d.Frame(), testkit.Lacks("Apple"))
	}
}

func TestSelectForgetsLettersAfterAPause(t *testing.T) {
	d := testkit.NewWidget(widget.Select{ID: "s", Options: fruits}, 20, 9)
	d.Send(keysim.Char('b'))
	d.AdvanceTime(time.Second)
	d.Send(press("c enter"))
	assertEqual(t, "value", d.Model().Widget.Value(), "Cherry")
}

func TestSelectMouse(t *testing.T) {
	d := testkit.NewWidget(widget.Select{ID: "s", Options: fruits, Placeholder: "Fruit"}, 30, 6)
	d.ClickText("Fruit")
	d.Send(mousesim.ClickPair(25, 3))
	testkit.AssertRows(t, d.Frame(), "Fruit        ▾")
	d.ClickText("Fruit")
	d.Send(mousesim.ScrollOnce(3, 3, mousesim.Down))
	d.ClickText("Cherry")
	testkit.AssertRows(t, d.Frame(), "Cherry       ▾")
	assertEvents(t, d, widget.Changed{ID: "s"})
}

func TestChoosersAtAnySize(t *testing.T) {
	sweep(t, widget.Button{ID: "w"})
	sweep(t, widget.Checkbox{ID: "w", Label: "日本語"})
	for _, options := range [][]string{nil, {""}, fruits} {
		sweep(t, widget.RadioGroup{ID: "w", Options: options})
		sweep(t, widget.RadioGroup{ID: "w", Options: options, Horizontal: true})
		sweep(t, widget.Select{ID: "w", Options: options}, keysim.Enter)
	}
}

func TestInitialFindsAnOptionThatLooksTheSame(t *testing.T) {
	options := []string{"tea", "cafe\u0301"}
	assertEqual(t, "select", widget.Select{Options: options, Initial: "caf\u00e9"}.Index(), 1)
	assertEqual(t, "radio group", widget.RadioGroup{Options: options, Initial: "caf\u00e9"}.Index(), 1)
}
