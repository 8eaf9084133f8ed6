package trace_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/flipbook/flipbook/clock"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/trace"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// version1 has every kind of line. Users have stored files like it: never change it.
const version1 = "testdata/version1.trace"

// An echo shows its last message. Its view must stay as it is too.
type echo struct {
	seen   []string
	secret bool
}

func (e echo) Init(tui.Ctx) (echo, tui.Cmd) {
	load := func(context.Context) (int, error) { return 0, nil }
	return e, tui.Batch(tui.Task("load", load), tui.Task("save", load), tui.After("soon", time.Second, "rang"),
		tui.Exec("edit", exec.Command("editor"), "edited"), tui.Suspend(), tui.Task("check", load))
}

func (e echo) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Every("tick", time.Second, "tock"), tui.Listen("feed", func(context.Context, func(tui.Msg)) {})}
}

func (e echo) Update(ctx tui.Ctx, msg tui.Msg) (echo, tui.Cmd) {
	switch m := msg.(type) {
	case tui.Key, tui.Mouse, tui.Paste, tui.Error, string, int:
		e.seen = append(slices.Clip(e.seen), fmt.Sprint(ctx.Clock().Now().Format("15:04:05.000 MST "), m))
	}
	e.secret = e.secret || msg == tui.KeyTab
	return e, nil
}

func (e echo) View() tui.Node {
	return tui.Root(tui.Draw(func(c tui.Canvas) {
		c.Text(0, 0, "日本", tui.Style{Fg: tui.Red, Bg: cell.Hex(0x102030), Bold: true, Underline: cell.UnderlineCurly, Link: "https://example.com"})
		if len(e.seen) > 0 {
			c.Text(0, 1, strings.ReplaceAll(e.seen[len(e.seen)-1], "\x1b", ""), tui.Style{})
		}
		c.SetCursor(1, 1, cell.CursorBar)
		if zone := c.Zone("all"); e.secret {
			zone.MarkSecret()
		}
	})).Title("echo")
}

type idleHost struct{}

func (idleHost) Start(*engine.Job)  {}
func (idleHost) Due(*engine.Job)    {}
func (idleHost) Print(*grid.Screen) {}
func (idleHost) Effect(tui.Cmd)     {}
func (idleHost) Report(tui.Error)   {}

func recordEcho(w io.Writer) (echo, error) {
	jobs := map[string]*engine.Job{}
	clk := clock.NewManualClock(time.Date(2027, 1, 2, 13, 4, 5, 6000, time.FixedZone("JST", 9*3600)))
	e, recorder := trace.Record(w, engine.Config{
		Context: context.Background(), Clock: clk, Host: idleHost{}, Size: tui.Resize{Width: 50, Height: 2},
		Capabilities: tui.Capabilities{Colors: tui.Colors256, CellWidth: 10, CellHeight: 20},
		OnJob:        func(job *engine.Job) { jobs[job.Key] = job },
	})
	send := func(msg tui.Msg) func() { return func() { e.Send(msg) } }
	for _, turn := range []func(){
		func() { engine.Start(e, echo{}) },
		send(tui.Capabilities{Colors: tui.TrueColor, Background: cell.Hex(0xfafafa), Sixel: true, CellWidth: 8, CellHeight: 16, KittyKeyboard: true}),
		func() { e.Finish(jobs["edit"], nil, nil) },
		func() { e.Finish(jobs[""], nil, nil) },
		send(tui.Key('"')), send(tui.KeyUp.With(tui.Ctrl | tui.Shift)), send(tui.Paste{Text: "two\nlines \x1b[2J é\xff"}),
		send(tui.Mouse{Action: tui.MouseDrag, Button: tui.LeftButton, Mod: tui.Alt | tui.Ctrl, Col: 12, Row: -1}),
		send(tui.Resize{Width: 60, Height: 3}), send(tui.WindowFocus{Focused: true}), send("hello"), send(tui.Error{Err: errors.New("too long")}),
		func() { e.Finish(jobs["save"], nil, errors.New("disk\nfull")) },
		func() { e.Finish(jobs["load"], 7, nil) },
		func() { e.Fire(jobs["soon"]) },
		func() { e.Fire(jobs["tick"]) },
		func() { e.Emit(jobs["feed"], "news") },
		send(tui.KeyTab), send(tui.Key('p')), send(tui.Paste{Text: "wörd"}),
		func() { e.Finish(jobs["check"], nil, errors.New("pwörd is wrong")) },
		send(tui.Key('c').With(tui.Ctrl)),
	} {
		recorder.Turn(func() { turn(); e.Draw() })
		clk.Advance(250 * time.Millisecond)
	}
	model, _ := engine.Model[echo](e)
	return model, recorder.Err()
}

// stored returns the trace of version 1 as it is written today, which changes only its number.
func stored(t testing.TB) string {
	text, err := os.ReadFile(version1)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Replace(string(text), "trace 1", "trace 2", 1)
}

func TestVersion1(t *testing.T) {
	var written bytes.Buffer
	recorded, err := recordEcho(&written)
	if err != nil || written.String() != stored(t) {
		t.Errorf("the format has changed (%v):\n%s", err, &written)
	}
	d, err := testkit.Replay(echo{}, version1, testkit.Script{
		Outcomes: map[string][]tui.Msg{"load": {7}, "feed": {"news"}}, Messages: []tui.Msg{"hello"},
	})
	if err != nil {
		t.Fatal(err)
	}
	public := len(recorded.seen) - 3 // the secret and its error come last
	if got := d.Model().seen; !d.Exited() || len(got) != len(recorded.seen) || !slices.Equal(got[:public], recorded.seen[:public]) {
		t.Errorf("the replay saw %q, want %q", got, recorded.seen)
	}
}

func TestTheImageProtocolIsRecorded(t *testing.T) {
	for protocol := tui.ImagesBlocks; protocol <= tui.ImagesKittyDirect; protocol++ {
		caps := tui.Capabilities{CellWidth: 8, CellHeight: 16, Images: protocol, KittyKeyboard: true}
		text := trace.Header{Capabilities: caps}.AppendTo(nil)
		r, err := trace.NewReader(bytes.NewReader(text))
		if err != nil || r.Capabilities != caps || !bytes.HasSuffix(text, fmt.Appendf(nil, " no-sixel images:%v kitty\n", protocol)) {
			t.Errorf("read %+v (%v) from\n%s", r.Capabilities, err, text)
		}
	}
}

// rewrite reads a trace and writes it again.
func rewrite(from io.Reader) (string, error) {
	r, err := trace.NewReader(from)
	out := r.AppendTo(nil)
	for err == nil {
		var event trace.Event
		if event, err = r.Next(); err == nil {
			out = event.AppendTo(out)
		}
	}
	if errors.Is(err, io.EOF) {
		return string(out), nil
	}
	return "", fmt.Errorf("%d: %w", r.Line, err)
}

func TestAsUsersSaveIt(t *testing.T) {
	clean := stored(t)
	for name, text := range map[string]string{
		"clean":             clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"a BOM":             "\ufeff" + clean,
		"blank lines":       "\n" + strings.ReplaceAll(clean, "\n", "\n \n\n"),
		"comments":          "# from a report\n" + strings.ReplaceAll(clean, "\n", "\n# note\n"),
		"indented":          strings.ReplaceAll(clean, "\n", " \t\n    "),
		"capitals":          strings.NewReplacer("flipbook", "FLIPBOOK", "frame", "Frame", "kitty", "KITTY").Replace(clean),
		"no last line end":  strings.TrimSuffix(clean, "\n"),
		"zeros after crash": clean + "\x00\x00\x00",
	} {
		if got, err := rewrite(iotest.HalfReader(strings.NewReader(text))); err != nil || got != clean {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestTornAnywhere(t *testing.T) {
	clean := stored(t)
	header := len(strings.Join(strings.SplitAfter(clean, "\n")[:4], "")) - 1
	for end := range len(clean) {
		got, err := rewrite(strings.NewReader(clean[:end]))
		want := clean[:strings.LastIndexByte(clean[:end+1], '\n')+1]
		if end < header && err == nil || end >= header && got != want {
			t.Fatalf("cut after %q: got %v and\n%s", clean[max(end-30, 0):end], err, got)
		}
	}
}

func TestBadFiles(t *testing.T) {
	header := strings.Join(strings.SplitAfter(stored(t), "\n")[:4], "")
	for text, want := range map[string]string{
		"":                   "ends before its header",
		"\x1b[2J":            "1: this is not a trace",
		"\xff\xfef\x00l\x00": "UTF-16",
		"flipbook-trace 3\n": "version 3, and this release reads up to 2",
		header + "1 terminal 1 1 red no-color sixel images:gif kitty\n": `5: want an image protocol, not "gif"`,
		"flipbook-trace 1\nstart today \"UTC\"":                         `2: want a time as in RFC 3339, not "today"`,
		strings.Replace(header, "0.000000 size", "#", 1):                "4: want the header's size line",
		header + "1 dance\n":                                            `5: want an event such as key, task or frame, not "dance"`,
		header + "1 key \"ctl+a\"\n":                                    "unknown or repeated modifier",
		header + "1 key a\n":                                            "want text in double quotes",
		header + "1 quit now\n":                                         "want the end of the line",
		header + "1m quit\n":                                            "want a time in seconds",
		header + "-1 quit\n":                                            "want a time in seconds",
		header + "2 quit\n1 quit\n":                                     "6: the time goes back from 2s to 1s",
		header + "1 size 5000 2 cells\n":                                "from 0 to 4096",
		header + "1 secret-paste 99999999 characters\n":                 "from 0 to 67108864",
	} {
		if _, err := rewrite(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, io.ErrShortWrite
}

func TestTheAppOutlivesAFailedWrite(t *testing.T) {
	var disk fullDisk
	if app, err := recordEcho(&disk); !errors.Is(err, io.ErrShortWrite) || disk.writes != 1 || !app.secret {
		t.Errorf("got %v after %d writes, and the app saw %q", err, disk.writes, app.seen)
	}
}

func FuzzReader(f *testing.F) {
	lines := strings.SplitAfter(stored(f), "\n")
	for _, line := range lines[4:] {
		f.Add(strings.Join(lines[:4], "") + line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, err := rewrite(strings.NewReader(text))
		if err != nil {
			return
		}
		if twice, err := rewrite(strings.NewReader(once)); err != nil || twice != once {
			t.Errorf("%q is read back as %q, %v", once, twice, err)
		}
	})
}
