package tui_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/widget"
)

type painter = func(tui.Node, tui.Capabilities, stage.Order) *stage.Drawing

func newPainter() painter { return stage.Link.(interface{ NewPainter() painter }).NewPainter() }

// A sketch is a random view that changes a little between frames.
type sketch struct {
	kind, id, number int
	text             string
	children         []*sketch
	version          int // of the sketch and all below it
}

var pieces = strings.Split("a|word|two words |\n|\t|日本語|é|e\u0301|👩‍💻|\x1b[1;31m|\x1b[m|\x1b]8;;http://x\x1b\\|some-longer/path ", "|")

func randomText(r *rand.Rand) string {
	var text strings.Builder
	for range r.IntN([]int{4, 30, 30, 400}[r.IntN(4)]) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

const leafKinds, sketchKinds = 9, 31

func newSketch(r *rand.Rand, depth int, count *int) *sketch {
	*count++
	s := &sketch{kind: r.IntN(leafKinds), id: *count, number: r.IntN(12), text: randomText(r)}
	if depth == 0 || *count > 60 {
		return s
	}
	s.kind = leafKinds + r.IntN(sketchKinds-leafKinds)
	for range []int{1, 2, 3, 10}[r.IntN(4)] {
		s.children = append(s.children, newSketch(r, r.IntN(depth), count))
	}
	return s
}

func (s *sketch) change(r *rand.Rand) {
	s.version++
	switch n := r.IntN(6); {
	case n > 0 && s.children != nil:
		s.children[r.IntN(len(s.children))].change(r)
	case n%2 == 0:
		s.number = r.IntN(12)
	case n == 1:
		s.text += randomText(r)
	default:
		s.text = randomText(r)
	}
}

var swatch = image.NewNRGBA(image.Rect(0, 0, 30, 40))

func (s *sketch) node() tui.Node {
	id, color := fmt.Sprint("z", s.id), cell.Palette(uint8(s.number))
	nodes := func() []tui.Node { return tui.Each(s.children, func(_ int, c *sketch) tui.Node { return c.node() }) }
	column := func() tui.Node { return tui.Column(nodes()...) }
	switch s.kind {
	case 0:
		return tui.Text(s.text).Ellipsis()
	case 1, 2:
		return tui.Text(strings.Clone(s.text)).Wrap().Fg(color)
	case 3:
		return tui.ANSI(s.text).Wrap().Align(tui.Align(s.number % 4))
	case 4:
		return tui.Spans(tui.Text(id).Bg(color), tui.ANSI(s.text).Link("http://y"), tui.Text(s.text)).Wrap()
	case 5:
		return tui.Cursor(s.number, 0, cell.CursorBar, tui.Fixed(2, tui.Image(swatch)))
	case 6:
		return tui.Fixed(2, tui.Draw(func(c tui.Canvas) {
			c.Restyle(tui.Rect{Col: s.number, Width: 5, Height: 1}, tui.Style{Reverse: true})
			c.MarkSecret()
			c.Popup(tui.Rect{Col: s.number, Height: 1}, tui.If(s.number < 2, tui.Zone(id, tui.Text(id))))
		}))
	case 7:
		return tui.Text(id).Bg(color * tui.Color(s.number%2))
	case 8:
		return tui.Pad(nil, s.number%2, s.number)
	case 19:
		return tui.Row(nodes()...).Gap(s.number % 2).Align(tui.Align(s.number % 4))
	case 20, 21:
		return tui.Column(nodes()...).Gap(s.number % 2).Align(tui.Align(s.number % 4))
	case 22:
		return tui.Box(column()).Clip(0, s.number)
	case 23:
		return tui.Pad(column(), 0).Height(s.number).Align(tui.AlignCenter, tui.AlignEnd)
	case 26:
		return tui.Center(widget.StatusBar{Left: column()})
	case 24, 25:
		n, all := s.number, column()
		return []tui.Item{tui.Fixed(n/2, all), tui.Fit(all).Min(n), tui.Fit(all).Max(n), tui.Fill(all), tui.Percent(8*n, all)}[s.id%5]
	case 9:
		return tui.Box(column()).Style(tui.Style{Bg: color})
	case 10:
		return tui.Layers(nodes()...)
	case 11:
		return tui.Layers(tui.Text(s.text), tui.Modal(column()).Offset(s.number, 0))
	case 12:
		return tui.Zone(id, column()).Focusable(s.number == 0)
	case 13:
		return tui.Bind(tui.Root(column()).Title(id), tui.On(nil, "f1").Help(fmt.Sprint(s.number)))
	case 14:
		return widget.Grid{Columns: make([]widget.Track, 2), Cells: nodes()}
	case 15:
		return tui.Themed([]tui.Theme{tui.DarkTheme(), tui.LightTheme()}[s.number%2], column())
	case 16, 17, 18:
		view := widget.ScrollView{ID: id, Sideways: s.kind == 18}
		view.ScrollTo(s.number, s.number*s.number*2)
		return view.Around(column())
	}
	return tui.Memo([2]int{s.id, s.version}, column)
}

func TestCachesNeverChangeAFrame(t *testing.T) {
	proptest.Random(t, 2, func(t *rapid.T, r *rand.Rand) {
		view, cached := newSketch(r, 5, new(int)), newPainter()
		order := stage.Order{Width: 40, Height: 12}
		caps := tui.Capabilities{Colors: tui.TrueColor, Sixel: r.IntN(2) == 0, CellWidth: 10, CellHeight: 20}
		for frame := range 8 {
			if r.IntN(5) == 0 {
				order.Width, order.Height = r.IntN(60), r.IntN(20)
			}
			view.change(r)
			if err := compareUncached(cached, view.node, caps, order); err != nil {
				t.Fatalf("frame %d: %v", frame, err)
			}
		}
	})
}

// A third is a node whose size goes by its room, which must have an end.
type third struct{}

func (third) Draw(c tui.Canvas) { c.Fill(c.Bounds(), '#', tui.Style{}) }
func (third) Measure(room tui.Space) tui.Size {
	return tui.Size{Width: room.Width/3 + 1, Height: room.Height/3 + 1}
}

// smallStack is a row or column with few children, most of which have a length of their own.
func smallStack(r *rand.Rand, depth int, odd tui.Node) tui.Node {
	children, usual := make([]tui.Node, r.IntN(5)), r.IntN(2)
	for i := range children {
		var node tui.Node = tui.Text(strings.Repeat("ab ", r.IntN(9))).Wrap().Bg(cell.Palette(uint8(r.IntN(16))))
		switch n := r.IntN(12); {
		case n < 4 && depth > 0:
			node = smallStack(r, depth-1, odd)
		case n < 8:
			node = tui.Zone(fmt.Sprint(r.Uint64()), tui.Text("short"[r.IntN(6):]))
		case n == 8:
			node = []tui.Node{nil, tui.Row(node, tui.Spacer()), tui.Column(tui.Fill(node)), odd}[r.IntN(4)]
		}
		fixed := tui.Fixed(r.IntN(9), node)
		rules, rule := []tui.Node{node, fixed, fixed.Min(4), fixed.Max(4), tui.Fit(node)}, usual
		if r.IntN(6) == 0 {
			rule = r.IntN(len(rules))
		}
		children[i] = rules[rule]
	}
	stack := []func(...tui.Node) tui.StackNode{tui.Row, tui.Column}[r.IntN(2)](children...).Gap(r.IntN(5) / 2)
	return []tui.Node{stack, stack, stack.Align(tui.Align(r.IntN(4))), stack.Justify(tui.Align(r.IntN(4)))}[r.IntN(4)]
}

func TestSmallStacksAreLaidOutAsAnyOther(t *testing.T) {
	proptest.Random(t, 60, func(t *rapid.T, r *rand.Rand) {
		box := tui.Box(smallStack(r, r.IntN(3), third{}))
		view := []tui.Node{
			box, tui.Center(box), tui.Row(box, tui.Text("after")), tui.Column(box, tui.Text("after")),
			widget.ScrollView{ID: "scroll", Sideways: r.IntN(2) == 0}.Around(tui.Center(tui.Box(smallStack(r, r.IntN(3), nil)))),
		}[r.IntN(5)]
		order := stage.Order{Width: r.IntN(50), Height: r.IntN(30)}
		if err := compareUncached(newPainter(), func() tui.Node { return view }, tui.Capabilities{Colors: tui.TrueColor}, order); err != nil {
			t.Fatal(err)
		}
	})
}

// compareUncached returns how a view differs from a drawing of it that takes no short cuts.
func compareUncached(cached painter, view func() tui.Node, caps tui.Capabilities, order stage.Order) error {
	plain := order
	plain.Care = stage.Uncached
	got, want := cached(view(), caps, order), newPainter()(view(), caps, plain)
	gotFrame, wantFrame := tui.Frame(grid.Freeze(&got.Screen)), tui.Frame(grid.Freeze(&want.Screen))
	if err := goldenfile.Compare(goldenfile.Encode(wantFrame), gotFrame); err != nil {
		return err
	}
	if !stage.NewLayout(want.Tree).Describes(got.Tree) || got.Modes != want.Modes {
		return fmt.Errorf("got\n%+v\n%s\nwant\n%+v\n%s", got.Modes, outline(got.Tree), want.Modes, outline(want.Tree))
	}
	return nil
}

func outline(tree stage.Tree) (lines string) {
	for _, n := range tree {
		lines += fmt.Sprintf("%q in %d: %v, showing %v; modal %v, blocked %v, secret %v\n", n.ID, n.Parent, n.Rect, n.Visible, n.Modal, n.Blocked, n.Secret)
	}
	return lines
}

// A viewer is an app that shows a view of its number, which an int sets.
type viewer struct {
	number int
	focus  string
	scroll widget.ScrollView
	view   func(viewer) tui.Node
}

func watch(view func(viewer) tui.Node, width, height int) *testkit.TestDriver[viewer] {
	return testkit.New(viewer{scroll: widget.ScrollView{ID: "scroll"}, view: view}, width, height)
}

func (v viewer) Init(tui.Ctx) (viewer, tui.Cmd) { return v, nil }
func (v viewer) View() tui.Node                 { return v.view(v) }

func (v viewer) Update(ctx tui.Ctx, msg tui.Msg) (viewer, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &v.scroll)
	switch msg := msg.(type) {
	case int:
		v.number = msg
	case tui.Focus:
		v.focus = msg.ID
	case do:
		return v, msg.cmd
	}
	return v, cmd
}

func (v viewer) stop(id string) tui.Node { return tui.Zone(id, tui.Text(id)).Focusable(v.focus == id) }

// calls is what a spy has been asked.
type calls struct {
	rooms []image.Point
	draws int
}

// A spy is a node of the app's own.
type spy struct {
	tui.Node
	*calls
}

func (s spy) Measure(space tui.Space) tui.Size {
	s.rooms = append(s.rooms, image.Pt(space.Width, space.Height))
	return space.Measure(s.Node)
}

func (s spy) Draw(c tui.Canvas) {
	s.draws++
	c.Draw(c.Bounds(), s.Node)
}

func TestAMessageIsMeasuredOnceARoomAndDrawnOnlyInSight(t *testing.T) {
	all := make([]calls, 1000)
	d := watch(func(v viewer) tui.Node {
		return tui.Column(v.scroll.Around(tui.Column(tui.Each(all, func(i int, _ calls) tui.Node {
			return tui.Box(spy{tui.Textf("message %d", i).Wrap(), &all[i]})
		})...)), tui.Text("prompt"))
	}, 30, 10)
	clear(all)
	d.Send(1)
	for i, c := range all {
		want := calls{rooms: []image.Point{{27, tui.Unbounded}}}
		if i < 3 {
			want.draws = 1
		}
		if !reflect.DeepEqual(c, want) {
			t.Fatalf("message %d had %+v, want %+v", i, c, want)
		}
	}
}

func TestZonesOutOfSightAreStillReached(t *testing.T) {
	for name, wrap := range map[string]func(tui.Node) tui.Node{
		"bare":                 func(n tui.Node) tui.Node { return n },
		"in a node of its own": func(n tui.Node) tui.Node { return spy{n, new(calls)} },
		"in a grid":            func(n tui.Node) tui.Node { return widget.Grid{Cells: []tui.Node{n}} },
		"built when drawn":     func(n tui.Node) tui.Node { return tui.Fixed(1, tui.Sized(func(int, int) tui.Node { return n })) },
	} {
		for _, move := range []tui.Msg{keysim.Tab, do{tui.SetFocus("late")}} {
			d := watch(func(v viewer) tui.Node {
				rows := slices.Repeat([]tui.Node{wrap(tui.Text("filler"))}, 50)
				return tui.Column(v.stop("first"), v.scroll.Around(tui.Column(append(rows, wrap(tui.If(v.number == 1, v.stop("late"))))...)))
			}, 20, 6)
			d.Send(1, move)
			if focus := d.Layout().Focus(); focus != "late" || !d.Frame().Contains("late") {
				t.Errorf("%s, after %v: the focus is on %q in\n%v", name, move, focus, d.Frame())
			}
		}
	}
}

func TestNestedGridsAreNotExponential(t *testing.T) {
	const depth = 40
	var innermost calls
	var node tui.Node = spy{tui.Text("some words to wrap").Wrap(), &innermost}
	for range depth {
		node = widget.Grid{Columns: make([]widget.Track, 2), Cells: []tui.Node{tui.Text("|"), node}}
	}
	testkit.AssertContains(t, testkit.Render(node, 80, 5), "some words")
	if len(innermost.rooms) > depth*depth {
		t.Errorf("the innermost node was measured %d times", len(innermost.rooms))
	}
}

func TestTheDeepestReplyOfAThreadIsMeasuredNoMoreThanTheFirst(t *testing.T) {
	all := make([]calls, 100)
	var thread tui.Node
	for i := range all {
		reply := tui.Column(spy{tui.Text("a reply").Wrap(), &all[i]}, thread)
		thread = tui.Zone(fmt.Sprint(i), tui.Row(tui.Text("│"), tui.Fill(reply)))
	}
	d := watch(func(v viewer) tui.Node { return v.scroll.Around(thread) }, 200, 10)
	clear(all)
	d.Send(1)
	if deepest, first := len(all[0].rooms), len(all[len(all)-1].rooms); deepest > first || first > 2 {
		t.Errorf("the first reply was measured %d times, and the deepest %d", first, deepest)
	}
}

func TestANodeInManyRoomsIsMeasuredOnceInEach(t *testing.T) {
	var rule calls
	shared, rooms := tui.Node(spy{tui.Text("---"), &rule}), 30
	var boxes []tui.Node
	for i := range 2 * rooms {
		boxes = append(boxes, tui.Pad(shared, 0).Width(1+i%rooms))
	}
	testkit.Render(tui.Column(boxes...), 80, 60)
	if len(rule.rooms) != rooms {
		t.Errorf("it was measured %d times in %d rooms", len(rule.rooms), rooms)
	}
}

func TestAPercentageIsOfTheHeightThatALongColumnIsDrawnIn(t *testing.T) {
	rows := append([]tui.Node{tui.Percent(50, tui.Text("half"))}, slices.Repeat([]tui.Node{tui.Text("x")}, 19)...)
	frame := testkit.Render(widget.ScrollView{ID: "scroll"}.Around(tui.Column(rows...)), 10, 12)
	if at, _ := frame.Find("x"); at.Row != 10 {
		t.Errorf("want the first child to have 10 of the 20 rows, got\n%v", frame)
	}
}

// A short line of ASCII is drawn by a shorter way than the same text in a span.
func TestAPlainLineIsDrawnAsAnyText(t *testing.T) {
	proptest.Random(t, 10, func(t *rapid.T, r *rand.Rand) {
		line, bits := "some words to cut"[:r.IntN(18)], r.Uint32()
		inherited, own := tui.Style{Reverse: bits&1 != 0}, tui.Style{Fg: tui.Red * tui.Color(bits>>1&1), Bg: tui.Blue * tui.Color(bits>>2&1)}
		random := func() tui.Rect {
			return tui.Rect{Col: r.IntN(12) - 4, Row: r.IntN(3) - 1, Width: r.IntN(20), Height: r.IntN(4)}
		}
		clip, area := random(), random()
		draw := func(text tui.TextNode) tui.Frame {
			if text = text.Style(own).Align(tui.Align(bits >> 3 & 3)); bits&32 != 0 {
				text = text.Wrap()
			}
			if bits&64 != 0 {
				text = text.Ellipsis()
			}
			return testkit.Render(tui.Draw(func(c tui.Canvas) {
				c.Draw(c.Bounds(), tui.Text("日本語日本語日本\na日本語日本語日"))
				c.WithStyle(inherited).Sub(clip).Draw(area, text)
			}), 16, 2)
		}
		if err := goldenfile.Compare(goldenfile.Encode(draw(tui.Spans(tui.Text(line)))), draw(tui.Text(line))); err != nil {
			t.Fatal(err)
		}
	})
}

func TestUnchangedTextIsNotWrappedAgain(t *testing.T) {
	text := strings.Repeat("\x1b[1msome\x1b[m 日本語 words to wrap\n", 20_000)
	for name, node := range map[string]func() tui.TextNode{
		"text":  func() tui.TextNode { return tui.Text(text) },
		"ANSI":  func() tui.TextNode { return tui.ANSI(text) },
		"spans": func() tui.TextNode { return tui.Spans(tui.Text("from: ").Bold(), tui.ANSI(text)) },
	} {
		d := watch(func(v viewer) tui.Node { return v.scroll.Around(node().Wrap()) }, 12, 5)
		// Wrapping it takes a megabyte for the rows alone.
		if bytes := allocated(func() { d.Send(1) }); bytes > 50_000 {
			t.Errorf("%s: a frame allocated %d bytes", name, bytes)
		}
	}
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestCachesAreBounded(t *testing.T) {
	d := watch(func(v viewer) tui.Node {
		text := tui.Text(strings.Repeat(fmt.Sprintln("line", v.number), 10_000)).Wrap()
		return tui.Row(text, tui.Memo(v.number, func() tui.Node { return text }))
	}, 80, 24)
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	for i := range 500 {
		d.Send(i)
	}
	if grown := heap() - before; grown > 5<<20 {
		t.Errorf("after 45 MB of text, %d bytes are still held", grown)
	}
	runtime.KeepAlive(d)
}

func TestANodeWithNoRoomStillAddsItsZones(t *testing.T) {
	view := func(n int) tui.Node {
		return tui.Column(tui.Fixed(0, tui.Sized(func(int, int) tui.Node {
			return tui.If(n > 0, tui.Zone("late", tui.Text("x")))
		})), tui.Text("rest"))
	}
	d := testkit.New(countedView{view: view}, 10, 2)
	d.Send(tui.KeyEnter)
	if _, ok := d.Layout().Zone("late"); !ok {
		t.Error("the zone is missing")
	}
}

// A countedView draws a view of the number of keys so far.
type countedView struct {
	view func(keys int) tui.Node
	keys int
}

func (v countedView) Init(tui.Ctx) (countedView, tui.Cmd) { return v, nil }
func (v countedView) View() tui.Node                      { return v.view(v.keys) }

func (v countedView) Update(_ tui.Ctx, msg tui.Msg) (countedView, tui.Cmd) {
	if _, ok := msg.(tui.Key); ok {
		v.keys++
	}
	return v, nil
}
