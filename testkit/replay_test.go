package testkit_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/trace"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// A replayed app starts work of each kind, none of which may run, and shows what comes of it.
type replayed struct {
	shown string
	last  tui.Msg
}

type stored struct{}

func (r replayed) Init(tui.Ctx) (replayed, tui.Cmd) {
	return r, tui.Batch(
		tui.Task("load", func(context.Context) (int, error) { panic("a real task was run") }),
		tui.Task("store", func(context.Context) (stored, error) { return stored{}, os.ErrPermission }),
		tui.After("soon", time.Second, "rang"),
		tui.Exec("edit", exec.Command("no-such-editor"), "edited"),
	)
}

func (r replayed) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Listen("feed", func(context.Context, func(tui.Msg)) { panic("a real source was run") })}
}

func (r replayed) Update(_ tui.Ctx, msg tui.Msg) (replayed, tui.Cmd) {
	switch msg.(type) {
	case tui.Resize, tui.Layout:
	default:
		r.shown, r.last = r.shown+fmt.Sprint(msg), msg
	}
	return r, nil
}

func (r replayed) View() tui.Node { return tui.Text(r.shown) }

// writeTrace writes a trace whose events start on line 5.
func writeTrace(t *testing.T, events ...string) string {
	path := filepath.Join(t.TempDir(), "run.trace")
	header := trace.Header{Start: time.Unix(0, 0).UTC(), Size: tui.Resize{Width: 20, Height: 1}}
	if err := os.WriteFile(path, append(header.AppendTo(nil), strings.Join(events, "\n")+"\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func frameLine(node tui.Node) string {
	return "1 " + trace.Event{What: trace.FrameOf(grid.Snapshot(testkit.Render(node, 20, 1)).Screen())}.String()
}

func TestReplayDiverges(t *testing.T) {
	for want, events := range map[string][]string{
		`:8: the replay diverges after key "b": the frame's text`: {`1 key "a"`, frameLine(tui.Text("a")), `1 key "b"`, frameLine(tui.Text("ac"))},
		`the recorded text, but other styles`:                     {`1 key "a"`, frameLine(tui.Text("a").Bold())},
		`the zones or the focus`:                                  {`1 zones 12345678`},
		`after the start: "load" gave a int, and neither`:         {`1 task 1 "load" ok "int"`},
		`"feed" gave a string, and neither`:                       {`1 source 5 "feed" ok "string"`},
		`no such work; the keys of what it has: ["load" "store"`:  {`1 task 1 "fetch" ok "int"`},
		`"store" succeeded in the recorded run, but now fails`:    {`1 task 2 "store" ok "stored"`},
		`Script.Messages has no more`:                             {`1 message "main.ping"`},
		`this one goes on`:                                        {`1 quit`},
		`the app has quit, but the recorded one went on to key`:   {`1 key "ctrl+c"`, `1 key "a"`},
	} {
		d, err := testkit.Replay(replayed{}, writeTrace(t, events...), testkit.Script{Allow: []string{"store"}})
		var diverged *testkit.Divergence
		if !errors.As(err, &diverged) || !strings.Contains(err.Error(), want) || diverged.Line != 4+len(events) || diverged.Frame.Text() != d.Model().shown {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReplayOfAChangedApp(t *testing.T) {
	path := writeTrace(t, `1 task 9 "load" failed "gone"`, frameLine(tui.Text("the old view")))
	d, err := testkit.Replay(replayed{}, path, testkit.Script{IgnoreFrames: true, Outcomes: map[string][]tui.Msg{"l*": {1}, "lo*": {os.ErrNotExist}}})
	if failure, _ := d.Model().last.(error); err != nil || !errors.Is(failure, os.ErrNotExist) {
		t.Errorf("got %v, and the app got %v", err, d.Model().last)
	}
}

func TestReplayKeepsARealErrorOnlyIfItReadsTheSame(t *testing.T) {
	for text, kept := range map[string]bool{os.ErrPermission.Error(): true, "disk full": false} {
		d, err := testkit.Replay(replayed{}, writeTrace(t, fmt.Sprintf(`1 task 2 "store" failed %q`, text)), testkit.Script{Allow: []string{"store"}})
		if got := d.ObservedErrors()[0].Err; err != nil || got.Error() != text || errors.Is(got, os.ErrPermission) != kept {
			t.Errorf("%s: got %#v, %v", text, got, err)
		}
	}
}

func TestTheTestGoesOnAfterAReplay(t *testing.T) {
	path := writeTrace(t, `1 exec 4 "edit" ok "string"`, `2 task 2 "store" ok "stored"`)
	d, err := testkit.Replay(replayed{}, path, testkit.Script{}, testkit.Wire(t))
	if err != nil {
		t.Fatal(err)
	}
	testkit.AssertRows(t, d.Frame(), "edited{}") // the timer was due, but had not fired
	d.AdvanceTime(0)
	d.Task("load").Resolve(7)
	testkit.AssertRows(t, d.Frame(), "edited{}rang7")
}

func TestReplayOfABadFile(t *testing.T) {
	if _, err := testkit.Replay(replayed{}, writeTrace(t, "1 dance"), testkit.Script{}); err == nil || !strings.Contains(err.Error(), "run.trace:5: want an event") {
		t.Errorf("got %v", err)
	}
	if d, err := testkit.Replay(replayed{}, "absent.trace", testkit.Script{}); d != nil || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, %v", d, err)
	}
}
