package tui_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

func TestAStackIsAsLargeAsItsChildrenNeed(t *testing.T) {
	text := tui.Text("one two six").Wrap()
	for name, tt := range map[string]struct {
		node tui.Node
		rows []string
	}{
		"after a bullet":  {tui.Row(tui.Text("- "), text), []string{"- one two", "  six"}},
		"in an even half": {tui.Row(tui.Fill(text), tui.Fill(tui.Text("x"))), []string{"one   x", "two", "six"}},
		"after a minimum": {tui.Row(tui.Spacer().Min(2), text), []string{"  one two", "  six"}},
		"pushed out":      {tui.Row(tui.Text("twelve chars"), text), []string{"twelve chars"}},
		"uneven halves":   {tui.Column(tui.Fill(tui.Text("a\nb")), tui.Spacer()), []string{"a", "b", "", ""}},
		"a percentage":    {tui.Row(tui.Row(tui.Percent(50, tui.Text("abcdefg")))), []string{"abcdef"}},
	} {
		t.Run(name, func(t *testing.T) {
			frame := testkit.Render(tui.Root(tui.Column(tui.Fit(tt.node), tui.Text("end"))).Inline(), 12, 20)
			testkit.AssertRows(t, frame, append(tt.rows, "end")...)
		})
	}
}

func TestWhatFillsTakesNothingOfUnboundedRoom(t *testing.T) {
	filler := tui.Draw(func(tui.Canvas) {})
	column := tui.Column(tui.Text("a"), tui.Fill(filler), tui.Fill(filler), tui.Text("b"))
	if got := (tui.Space{Width: 5, Height: tui.Unbounded}).Measure(column).Height; got != 2 {
		t.Errorf("the height is %d, want 2", got)
	}
}

// prose returns a random layout of wrapped text, and adds its letters to count.
func prose(t *rapid.T, depth int, count *int) tui.Node {
	child := func() tui.Node { return prose(t, depth-1, count) }
	weight := func() int { return rapid.IntRange(1, 2).Draw(t, "weight") }
	switch rapid.IntRange(0, 6).Draw(t, "kind") * min(depth, 1) {
	case 1:
		return tui.Row(tui.Text("-"), child()).Gap(1)
	case 2:
		return tui.Row(tui.Fill(child()).Weight(weight()), tui.Fill(child()).Weight(weight()))
	case 3:
		return tui.Row(tui.Row(tui.Fill(child())), tui.Text("|"))
	case 4:
		return tui.Column(child(), child()).Align(tui.Align(rapid.IntRange(0, 3).Draw(t, "align")))
	case 5:
		return tui.Column(tui.Fill(child()).Weight(weight()), tui.Fill(child()))
	case 6:
		return tui.Box(child())
	}
	words := rapid.IntRange(1, 60).Draw(t, "words")
	*count += 3 * words
	return tui.Text(strings.Repeat("www ", words)).Wrap()
}

func TestNoTextIsLostAtTheSizeThatALayoutMeasures(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		want := 0
		node := prose(t, 4, &want)
		frame := testkit.Render(tui.Root(tui.Column(node)).Inline(), rapid.IntRange(90, 130).Draw(t, "width"), 4000)
		if got := strings.Count(frame.Text(), "w"); got != want {
			t.Fatalf("%d of %d letters show:\n%v", got, want, frame)
		}
	})
}

// A measured is a node that counts how often it is measured.
type measured struct {
	tui.Node
	count *int
}

func (n measured) Measure(space tui.Space) tui.Size {
	if *n.count++; *n.count > 1e4 {
		panic("measured without end")
	}
	return space.Measure(n.Node)
}

func TestMeasuringIsNotExponentialInDepth(t *testing.T) {
	const depth = 30
	for i, wrap := range []func(tui.Node) tui.Node{
		func(n tui.Node) tui.Node { return tui.Row(tui.Text("|"), n) },
		func(n tui.Node) tui.Node { return tui.Row(n, tui.Text("|")) },
		func(n tui.Node) tui.Node {
			return tui.Row(tui.Column(tui.Box(n)), tui.Text("|")).Align(tui.AlignCenter)
		},
		func(n tui.Node) tui.Node { return tui.Row(tui.Fill(n).Weight(50), tui.Spacer()) },
		func(n tui.Node) tui.Node {
			return tui.Center(tui.Layers(tui.Row(n, tui.Spacer().Max(1), tui.Text("|"))))
		},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			count := 0
			var node tui.Node = tui.Row(tui.Fill(measured{tui.Text(strings.Repeat("w", 300)).Wrap(), &count}))
			for range depth {
				node = wrap(node)
			}
			if testkit.Render(tui.Column(node), 200, 100); count > 2*depth*depth {
				t.Errorf("the innermost node was measured %d times", count)
			}
		})
	}
}
