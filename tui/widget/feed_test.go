package widget_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A post is an item whose rows read "id.0", "id.1" and so on.
type post struct{ id, rows int }

type postFeed = widget.Feed[post]

func postKey(p post) string { return strconv.Itoa(p.id) }

func postNode(_ int, p post) tui.Node {
	return tui.Column(tui.Each(make([]int, p.rows), func(row, _ int) tui.Node { return tui.Textf("%d.%d", p.id, row) })...)
}

func postsOf(heights ...int) widget.Source[post] {
	return widget.Lazy(len(heights), func(i int) post { return post{i, heights[i]} })
}

// postsFrom returns posts of one to three rows.
func postsFrom(first, count int) widget.Source[post] {
	return widget.Lazy(count, func(i int) post { return post{first + i, 1 + (first+i)%3} })
}

// A feedHost runs a feed with buttons for its items, and changes it when it is sent a function.
type feedHost struct {
	feed    postFeed
	buttons []widget.Button // that of a post has its id as an index, and is left out if it has no ID
	built   *int
	events  []tui.Msg
}

// focusPost gives the focus to the button of the post with that id and index.
type focusPost int

func (h feedHost) Init(tui.Ctx) (feedHost, tui.Cmd) { return h, nil }

func (h feedHost) Update(ctx tui.Ctx, msg tui.Msg) (feedHost, tui.Cmd) {
	h.buttons = slices.Clone(h.buttons)
	widgets := []tui.Widget{&h.feed}
	for i := range h.buttons {
		widgets = append(widgets, &h.buttons[i])
	}
	msg, cmd := tui.Route(ctx, msg, widgets...)
	switch msg := msg.(type) {
	case func(*postFeed):
		msg(&h.feed)
	case focusPost:
		h.feed.ScrollTo(int(msg))
		cmd = tui.SetFocus(h.buttons[msg].ID)
	case widget.Source[post]:
		h.feed.Items = msg
	case widget.NearEnd, widget.Selected, widget.Activated, widget.Pressed, tui.Error:
		h.events = append(slices.Clip(h.events), msg)
	}
	return h, cmd
}

func (h feedHost) View() tui.Node {
	return h.feed.Each(func(index int, p post) tui.Node {
		if h.built != nil {
			*h.built++
		}
		if p.id < len(h.buttons) && h.buttons[p.id].ID != "" {
			return tui.Column(postNode(index, p), h.buttons[p.id])
		}
		return postNode(index, p)
	})
}

func withButtons(feed postFeed, ids ...int) feedHost {
	h := feedHost{feed: feed, buttons: make([]widget.Button, slices.Max(ids)+1)}
	for _, id := range ids {
		h.buttons[id] = widget.Button{ID: fmt.Sprint("b", id), Label: fmt.Sprint("b", id)}
	}
	return h
}

type feedDriver = *testkit.TestDriver[feedHost]

// shownRows returns the rows without the scroll bar, joined by spaces.
func shownRows(frame tui.Frame) string {
	area := frame.Bounds()
	area.Width--
	return strings.Join(strings.Fields(frame.Crop(area).Text()), " ")
}

func assertFeed(t *testing.T, d feedDriver, want string) {
	t.Helper()
	assertEqual(t, "rows", shownRows(d.Frame()), want)
}

func eventsOf[M tui.Msg](d feedDriver) string {
	return fmt.Sprint(slices.DeleteFunc(slices.Clone(d.Model().events), func(msg tui.Msg) bool {
		_, ok := msg.(M)
		return !ok
	}))
}

func thumbOf(frame tui.Frame) (start, length int) {
	for row := range frame.Bounds().Height {
		if strings.HasSuffix(frame.Row(row), "┃") {
			start, length = row-length, length+1
		}
	}
	return start, length
}

// A plainFeed is what a feed should show, worked out from the heights of all its items.
type plainFeed struct {
	posts          []post
	offset, height int
	follows        bool
}

func (p *plainFeed) rowOf(index int) (row int) {
	for _, post := range p.posts[:min(index, len(p.posts))] {
		row += post.rows
	}
	return row
}

func (p *plainFeed) maxOffset() int      { return max(p.rowOf(len(p.posts))-p.height, 0) }
func (p *plainFeed) scrollTo(offset int) { p.offset = max(min(offset, p.maxOffset()), 0) }

// edit replaces some posts, or the height of the window, and keeps the place.
func (p *plainFeed) edit(from, to int, with []post, height int) {
	top, atEnd := 0, p.offset == p.maxOffset()
	for top < len(p.posts) && p.rowOf(top+1) <= p.offset {
		top++
	}
	row := p.offset - p.rowOf(top)
	switch {
	case top == len(p.posts):
		top = 0
	case top >= to:
		top += len(with) - (to - from)
	case top >= from && len(with) == 0:
		top, row = from, 0
	case top >= from:
		row = max(min(row, with[0].rows-1), 0)
	}
	p.posts, p.height = slices.Concat(p.posts[:from], with, p.posts[to:]), height
	if p.scrollTo(p.rowOf(top) + row); p.follows && atEnd {
		p.offset = p.maxOffset()
	}
}

func TestAFeedShowsWhatAColumnWould(t *testing.T) {
	proptest.Random(t, 1, func(rt *rapid.T, r *rand.Rand) {
		ids := 0
		newPosts := func(count int) (posts []post) {
			for range count {
				ids++
				posts = append(posts, post{ids, []int{0, 1, 1, 2, 3, 13}[r.IntN(6)]})
			}
			return posts
		}
		want := plainFeed{posts: newPosts(r.IntN(30)), height: 1 + r.IntN(9), follows: r.IntN(2) == 0}
		feed := postFeed{ID: "f", Items: widget.Items(want.posts...), Follow: want.follows}
		if r.IntN(2) == 0 {
			feed.Key = postKey
		}
		if want.follows {
			want.offset = want.maxOffset()
		}
		d := testkit.New(feedHost{feed: feed}, 12, want.height)
		for range 40 {
			at, op, dir := r.IntN(len(want.posts)+1), r.IntN(9), r.IntN(2)
			if want.rowOf(len(want.posts)) == 0 && op > 4 { // with nothing in sight there is no place to keep
				break
			}
			switch by := 2*dir - 1; op {
			case 0:
				d.Send([]tui.Key{keysim.Up, keysim.Down}[dir])
				want.scrollTo(want.offset + by)
			case 1:
				d.Send(mousesim.Scroll(0, 0, []mousesim.Direction{mousesim.Up, mousesim.Down}[dir], 2))
				want.scrollTo(want.offset + 6*by)
			case 2:
				d.Send([]tui.Key{keysim.Home, keysim.End}[dir], []tui.Key{keysim.PageDown, keysim.PageUp}[dir])
				want.scrollTo(dir*want.maxOffset() - by*want.height)
			case 3:
				d.Send(func(f *postFeed) { f.ScrollTo(at); f.ScrollPages(3 * by); f.ScrollPages(-by) })
				want.scrollTo(want.rowOf(at))
				want.scrollTo(want.offset + 3*by*want.height)
				want.scrollTo(want.offset - by*want.height)
			case 4:
				want.edit(0, 0, nil, 1+r.IntN(9))
				d.Resize(9+r.IntN(9), want.height)
			case 5, 6:
				want.edit(at, at, newPosts(1+r.IntN(50)/(1+20*dir)), want.height)
			case 7:
				want.edit(at, min(at+1+r.IntN(4), len(want.posts)), nil, want.height)
			case 8:
				if at < len(want.posts) {
					want.edit(at, at+1, []post{{want.posts[at].id, r.IntN(12)}}, want.height)
				}
			}
			if op > 4 {
				d.Send(widget.Items(want.posts...))
			}
			column := tui.Draw(func(c tui.Canvas) {
				c.Draw(tui.Rect{Row: -want.offset, Width: 11, Height: want.rowOf(len(want.posts))}, tui.Column(tui.Each(want.posts, postNode)...))
			})
			if got, rows := shownRows(d.Frame()), shownRows(testkit.Render(column, 12, want.height)); got != rows {
				rt.Fatalf("after step %d at %d, with a Key: %t, the feed shows\n%s\nand not\n%s\nof %v", op, at, feed.Key != nil, got, rows, want.posts)
			}
			start, length := thumbOf(d.Frame())
			if (length > 0) != (want.maxOffset() > 0) || length > 0 && want.height-length > 1 &&
				((start == 0) != (want.offset == 0) || (start+length == want.height) != (want.offset == want.maxOffset())) {
				rt.Fatalf("at row %d of %d the bar is\n%s", want.offset, want.maxOffset(), d.Frame())
			}
		}
	})
}

func TestAFeedCutOffAboveThePlaceShowsItsEnd(t *testing.T) {
	for _, key := range []func(post) string{nil, postKey} {
		d := testkit.New(feedHost{feed: postFeed{ID: "f", Items: postsOf(1, 9, 1, 5), Key: key}}, 9, 2)
		d.Send(keysim.End, postsOf(1, 9))
		assertFeed(t, d, "1.7 1.8")
	}
}

func TestAFeedKeepsItsPlaceInWrappedText(t *testing.T) {
	words := func(i int) (text string) {
		for word := range 40 {
			text += fmt.Sprintf("%d/%d ", i, word)
		}
		return text
	}
	feed := widget.Feed[string]{ID: "f", Items: widget.Lazy(100, words)}.Each(func(_ int, text string) tui.Node {
		return tui.Box(tui.Text(text).Wrap())
	})
	feed.ScrollTo(50)
	d := testkit.NewWidget(feed, 40, 6, testkit.Wire(t))
	d.Send(keysim.Down, keysim.Down, keysim.Down, keysim.Down)
	before := d.Frame().Row(0)
	word := strings.Fields(strings.Trim(before, "│"))[0]
	for _, width := range []int{15, 90, 23, 61} {
		if d.Resize(width, 6); !strings.Contains(d.Frame().Row(0), word) {
			t.Errorf("at width %d the first row has lost %s:\n%s", width, word, d.Frame())
		}
	}
	d.Resize(40, 6)
	assertEqual(t, "first row", d.Frame().Row(0), before)
}

func TestAFeedBuildsOnlyWhatShows(t *testing.T) {
	const count = 100_000
	for _, key := range []func(post) string{nil, postKey} {
		var built, read int
		source := func(first, count int) widget.Source[post] {
			posts := postsFrom(first, count)
			return widget.Lazy(count, func(i int) post { read++; return posts.At(i) })
		}
		d := testkit.New(feedHost{feed: postFeed{ID: "f", Items: source(5000, count), Key: key, Cursor: true, Follow: true}, built: &built}, 20, 10)
		for i, msg := range []tui.Msg{
			source(5000, count+1), keysim.PageUp, keysim.Up, mousesim.ScrollOnce(1, 1, mousesim.Up), tui.Resize{Width: 30, Height: 10},
			func(f *postFeed) { f.Select(count / 2) }, source(0, count+5001), mousesim.Press(29, 2), keysim.End,
			keysim.Home, func(f *postFeed) { f.Select(100); f.ScrollTo(0) }, source(1, count+5000), source(9, count+4992),
			func(f *postFeed) { f.ScrollTo(count + 4980) }, source(9, count+4970), source(9, count),
		} {
			built, read = 0, 0
			d.Send(msg)
			if d.Frame(); built == 0 || built > 40 || read > 600 {
				t.Errorf("step %d built %d items and read %d", i, built, read)
			}
		}
		built = 0
		d.Send("something else")
		if d.Frame(); built > 9 { // up to six that show, one on each side, and the cursor's
			t.Errorf("a frame built %d items", built)
		}
	}
}

func TestAFeedsCursor(t *testing.T) {
	d := testkit.New(feedHost{feed: postFeed{ID: "f", Items: postsOf(0, 1, 0, 2, 6, 1, 0), Key: postKey, Cursor: true}}, 9, 4, testkit.Wire(t))
	assertFeed(t, d, "▌1.0 3.0 3.1 4.0")
	d.Send(keysim.Down)
	assertFeed(t, d, "1.0 ▌3.0 ▌3.1 4.0")
	d.Send(keysim.Down, keysim.Down)
	assertFeed(t, d, "▌4.1 ▌4.2 ▌4.3 ▌4.4")
	d.Send(keysim.Down, keysim.Down, keysim.Down, keysim.Enter)
	assertFeed(t, d, "4.3 4.4 4.5 ▌5.0")
	d.Send(keysim.Up)
	assertFeed(t, d, "▌4.2 ▌4.3 ▌4.4 ▌4.5")
	d.Send(keysim.Home, keysim.PageDown)
	assertFeed(t, d, "▌4.1 ▌4.2 ▌4.3 ▌4.4")
	d.Send(keysim.End, keysim.Home, mousesim.ClickPair(2, 2), mousesim.ClickPair(2, 1))
	assertEqual(t, "selected", eventsOf[widget.Selected](d), "[{f 3} {f 4} {f 5} {f 4} {f 1} {f 4} {f 5} {f 1} {f 3}]")
	assertEqual(t, "activated", eventsOf[widget.Activated](d), "[{f 5} {f 3}]")

	sent := eventsOf[widget.Selected](d)
	d.Send(widget.Items(post{9, 1}, post{1, 1}, post{5, 1}, post{8, 1}))
	assertFeed(t, d, "9.0 1.0 ▌5.0 8.0")
	d.Send(func(f *postFeed) { f.Select(3); f.Items = postsFrom(3, 20) })
	item, _ := d.Model().feed.Item()
	assertEqual(t, "item", item.id, 8)
	testkit.AssertContains(t, d.Frame(), "▌8.2")
	d.Resize(9, 1)
	assertFeed(t, d, "▌8.0")
	assertEqual(t, "selected from code", eventsOf[widget.Selected](d), sent)
	d.Send(postsOf(), keysim.Down, keysim.Enter)
	assertEqual(t, "index", d.Model().feed.Index(), -1)
}

func TestAFeedsCursorFollowsUntilItIsMoved(t *testing.T) {
	d := testkit.New(feedHost{feed: postFeed{ID: "f", Items: postsOf(1, 1, 1, 1), Cursor: true, Follow: true}}, 9, 3)
	d.Send(postsOf(1, 1, 1, 1, 1))
	assertFeed(t, d, "2.0 3.0 ▌4.0")
	d.Send(keysim.Up, postsOf(1, 1, 1, 1, 4))
	assertFeed(t, d, "2.0 ▌3.0 4.0")
	d.Send(keysim.End, postsOf(1, 1, 1, 1, 5, 1))
	assertFeed(t, d, "4.3 4.4 ▌5.0")
}

func TestWidgetsInAFeed(t *testing.T) {
	d := testkit.New(withButtons(postFeed{ID: "f", Items: postsFrom(0, 500), Key: postKey}, 0, 60, 61), 12, 4, testkit.Wire(t))
	d.Send(keysim.Tab, keysim.Tab)
	assertFeed(t, d, "59.2 60.0 [ b60 ] 61.0")
	d.Send(keysim.Down, keysim.PageDown, keysim.PageDown, mousesim.Scroll(1, 1, mousesim.Down, 20), postsFrom(1, 499), keysim.Enter)
	testkit.Assert(t, d.Frame(), testkit.Lacks("b60"))
	d.Send(keysim.Tab)
	testkit.AssertContains(t, d.Frame(), "b61")
	d.Resize(12, 1)
	assertFeed(t, d, "[ b61 ]")
	d.Resize(12, 4)
	d.Send(postsFrom(0, 500), keysim.Shift(keysim.Tab), keysim.Shift(keysim.Tab))
	d.ClickText("b0")
	assertEqual(t, "pressed", eventsOf[widget.Pressed](d), "[{b60} {b0}]")
	d.Send(postsFrom(1, 499))
	assertEqual(t, "focus once its item has gone", d.Layout().Focus(), "f")
	d.Send(mousesim.Scroll(1, 1, mousesim.Down, 39))
	testkit.AssertContains(t, d.Frame(), "b60")
	assertEqual(t, "focus once a widget has come into sight", d.Layout().Focus(), "f")
	d.Send(postsFrom(0, 500), keysim.End, focusPost(61))
	assertEqual(t, "focus from code", d.Layout().Focus(), "b61")
	testkit.AssertContains(t, d.Frame(), "b61")
	assertEqual(t, "errors", eventsOf[tui.Error](d), "[]")
}

func TestAFeedsThumb(t *testing.T) {
	const height = 12
	d := testkit.New(feedHost{feed: postFeed{ID: "f", Items: postsOf(1, 1, 9, 1, 1, 1, 1, 1, 1, 1, 1, 20, 2, 1, 7)}}, 9, height)
	was, length := thumbOf(d.Frame())
	for range 40 {
		d.Send(keysim.Down)
		start, now := thumbOf(d.Frame())
		if now != length || start < was {
			t.Fatalf("the thumb has gone from %d+%d to %d+%d", was, length, start, now)
		}
		was = start
	}
	d.Send(postsFrom(0, 100_000), keysim.Home, mousesim.Press(8, 0))
	for _, row := range []int{1, 5, height - 1, 7, 0} {
		d.Send(mousesim.Drag(3, row))
		start, _ := thumbOf(d.Frame())
		assertEqual(t, "thumb", start, row)
		if off := d.Model().feed.Top() - 100_000*row/(height-1); off < -20 || off > 20 {
			t.Errorf("at row %d the top is %d", row, d.Model().feed.Top())
		}
	}
	assertEqual(t, "first row", d.Frame().Row(0), "0.0     ┃")
}

func TestAFeedTellsOfItsEnds(t *testing.T) {
	d := testkit.New(feedHost{feed: postFeed{ID: "f", Key: postKey, Empty: "None"}}, 9, 4)
	assertFeed(t, d, "None")
	d.Send(postsFrom(100, 40), mousesim.Scroll(1, 1, mousesim.Down, 2))
	assertEqual(t, "at the top", eventsOf[widget.NearEnd](d), "[{f true}]")
	d.Send(mousesim.Scroll(1, 1, mousesim.Down, 40), keysim.Up, keysim.Down)
	assertEqual(t, "at the bottom", eventsOf[widget.NearEnd](d), "[{f true} {f false}]")
	d.Send(postsFrom(100, 42), postsFrom(100, 43), postsFrom(100, 43), postsFrom(100, 90))
	assertEqual(t, "as it grows", eventsOf[widget.NearEnd](d), "[{f true} {f false} {f false} {f false}]")
	d.Send(keysim.Home, postsFrom(50, 140))
	assertFeed(t, d, "100.0 100.1 101.0 101.1")
	d.Send(keysim.Home)
	assertEqual(t, "at the top again", eventsOf[widget.NearEnd](d), "[{f true} {f false} {f false} {f false} {f true} {f true}]")
}

func TestAFeedTakesTheRoomThatItNeeds(t *testing.T) {
	short := postFeed{ID: "f", Items: postsOf(2, 0, 1)}.Each(postNode)
	assertEqual(t, "inline", shownRows(testkit.Render(tui.Root(tui.Column(short, tui.Text("end"))).Inline(), 9, 20)), "0.0 0.1 2.0 end")

	long := postFeed{ID: "f", Items: postsFrom(0, 7)}.Each(postNode)
	d := testkit.New(nestedFeed{widget.ScrollView{ID: "outer"}, long}, 9, 10)
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down))
	assertEqual(t, "the feed scrolls first", d.Frame().Row(9), "6.0    ┃│")
	d.Send(mousesim.ScrollOnce(1, 1, mousesim.Down))
	assertEqual(t, "and then what is around it", d.Frame().Row(9), "end     ┃")
}

type nestedFeed struct {
	outer widget.ScrollView
	feed  postFeed
}

func (n nestedFeed) Init(tui.Ctx) (nestedFeed, tui.Cmd) { return n, nil }
func (n nestedFeed) View() tui.Node                     { return n.outer.Around(tui.Column(n.feed, tui.Text("end"))) }

func (n nestedFeed) Update(ctx tui.Ctx, msg tui.Msg) (nestedFeed, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &n.outer, &n.feed)
	return n, cmd
}

func TestAFeedAtEverySize(t *testing.T) {
	sweep(t, postFeed{ID: "f", Items: postsOf(1, 0, 30, 2), Cursor: true}.Each(postNode))
	sweep(t, widget.Feed[string]{ID: "f", Items: widget.Items("界 a long text", "b"), Follow: true})
	sweep(t, postFeed{ID: "f", Items: postsOf(0, 0), Cursor: true}.Each(postNode))
}
