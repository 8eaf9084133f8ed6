package widget_test

import (
	"math/rand/v2"
	"testing"

	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A desk has a menu that opens a picker, which leads to a second dialog, above a form.
type desk struct {
	menu   widget.MenuBar
	form   widget.Form
	picker widget.FilePicker
	rename widget.InputDialog
	help   widget.Help
}

func (d desk) Init(tui.Ctx) (desk, tui.Cmd) {
	city := cityField()
	d = desk{menuBar(), contactForm(), widget.FilePicker{ID: "picker", FS: project}, widget.InputDialog{ID: "rename"}, widget.Help{ID: "help"}}
	d.form.Fields = append(d.form.Fields,
		widget.Field{Input: &city},
		widget.Field{Input: &widget.Select{ID: "select", Options: fruits}},
		widget.Field{Input: &widget.RadioGroup{ID: "radio", Options: fruits}},
		widget.Field{Input: &widget.Editor{ID: "notes", MaxRows: 3}})
	return d, nil
}

func (d desk) Update(ctx tui.Ctx, msg tui.Msg) (desk, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &d.menu, &d.form, &d.picker, &d.rename, &d.help)
	switch msg := msg.(type) {
	case widget.MenuChosen:
		cmd = d.picker.Open()
	case widget.Confirmed:
		if msg.ID == d.picker.ID {
			d.rename.Field.Initial = msg.Value
			d.rename.Open()
		} else {
			d.form.Edit("name").(*widget.TextField).SetValue(msg.Value)
		}
	}
	return d, cmd
}

func (d desk) View() tui.Node {
	return tui.Layers(tui.Column(d.menu, tui.Fill(d.form), d.help), d.picker, d.rename)
}

// desks is two copies of a desk, as child apps side by side.
type desks struct{ left, right tui.Child }

func (d desks) Init(ctx tui.Ctx) (desks, tui.Cmd) {
	var left, right tui.Cmd
	d.left, left = tui.Start(ctx, "left", desk{})
	d.right, right = tui.Start(ctx, "right", desk{})
	return d, tui.Batch(left, right)
}

func (d desks) Update(ctx tui.Ctx, msg tui.Msg) (desks, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &d.left, &d.right)
	return d, cmd
}

func (d desks) View() tui.Node { return tui.Row(tui.Fill(d.left), tui.Fill(d.right)) }

func TestFocusReturnsThroughAMenuAndTwoDialogsOfAChild(t *testing.T) {
	d := testkit.New(desks{}, 100, 24)
	d.ClickZone("right/email")
	d.Send(press("f10 enter"))
	d.RunTasks()
	d.Send(press("end enter right x enter"))
	assertEqual(t, "focus", d.Layout().Focus(), "right/email")
	left, _ := tui.ChildModel[desk](d.Model().left)
	right, _ := tui.ChildModel[desk](d.Model().right)
	assertEqual(t, "names", left.form.Value("name")+","+right.form.Value("name"), ",README.mdx")
}

func TestRandomInputNeverLosesTheFocus(t *testing.T) {
	keys := press("tab tab shift+tab enter enter space esc up down left right end pgdown l / . 界 backspace f1 f10 alt+t ctrl+o")
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := testkit.New(desks{}, 100, 24)
		for range 150 {
			col, row := random.IntN(d.Frame().Width()), random.IntN(d.Frame().Height())
			msg := []tui.Msg{
				keys[random.IntN(len(keys))], mousesim.ClickPair(col, row), mousesim.ScrollOnce(col, row, mousesim.Down),
				keysim.Paste("a\nb"), tui.Resize{Width: 1 + random.IntN(100), Height: 1 + random.IntN(30)},
			}[max(random.IntN(16)-11, 0)]
			d.Send(msg)
			d.RunTasks()
			if _, _, lost := probe.Open(d).LostCursor(); lost || d.Layout().Focus() == "" || len(d.ObservedErrors()) > 0 {
				t.Fatalf("seed %d, after %v: lost cursor %v, %v, errors %v\n%v", seed, msg, lost, d.Layout(), d.ObservedErrors(), d.Frame())
			}
		}
	}
}
