//go:build unix

package runtime_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"io"
	"log/slog"
	"os"
	"os/exec"
	goruntime "runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// The tests on a PTY run this binary again, as one of the programs of runProgram.
func TestMain(m *testing.M) {
	if name := os.Getenv("PROGRAM"); name != "" {
		if err := runProgram(name); err != nil {
			fmt.Println("error:", err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	_ = flag.Set("test.parallel", "8") // they mostly wait. The command line is read later, and overrides it
	m.Run()
}

func runProgram(name string) error {
	app := &demo{inline: name == "inline", rows: 1, panicIn: os.Getenv("PANIC")}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	app.cancel = cancel
	switch name {
	case "many":
		return runMany()
	case "fancy":
		_, err := runtime.Run(ctx, fancy{})
		return err
	case "noisy":
		return runNoisy()
	case "prompts":
		return runPrompts()
	case "flood":
		_, err := runtime.Run(ctx, flood{})
		return err
	case "logged":
		_, err := runtime.Run(ctx, app, runtime.Logger(slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{Level: slog.LevelDebug}))))
		return err
	case "own":
		tty, err := tcell.NewDevTty()
		if err == nil {
			_, err = runtime.Run(ctx, app, runtime.Tty(fileTty{tty}))
		}
		return err
	case "filter":
		input, _ := io.ReadAll(os.Stdin)
		app.status = strings.TrimSpace(string(input))
		defer func() { fmt.Print(app.typed) }()
	}
	_, err := runtime.Run(ctx, app)
	return err
}

type fileTty struct{ tcell.Tty }

func (fileTty) File() *os.File { return os.Stdin }

// runMany ends many Runs in different ways and at different moments.
func runMany() error {
	descriptors := func() int {
		files, _ := os.ReadDir("/dev/fd")
		return len(files)
	}
	debug.SetGCPercent(-1) // or finalizers would close what is leaked
	_, _, _ = os.Pipe()    // starts Go's poller, which keeps descriptors
	before := descriptors()
	for i := range 200 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(i%50)*20*time.Microsecond)
		app := spy{inline: i%2 == 0, mouse: tui.MouseMode(i % 3), subs: []tui.Sub{
			tui.Every("tick", 100*time.Microsecond, 1),
			tui.Listen("idle", func(ctx context.Context, _ func(tui.Msg)) { <-ctx.Done() }),
		}}
		if i%5 == 1 {
			app.init = tui.After("", 300*time.Microsecond, tui.Quit())
		}
		_, err := runtime.Run(ctx, app)
		if cancel(); err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
	if err := runWithAChild(); err != nil {
		return err
	}
	// One that has done its last work may not have ended yet.
	const goroutines = 2 // this one, and the one that os/signal keeps
	for deadline := time.Now().Add(5 * time.Second); goruntime.NumGoroutine() > goroutines && time.Now().Before(deadline); {
		goruntime.Gosched()
	}
	if goruntime.NumGoroutine() > goroutines || descriptors() != before {
		return fmt.Errorf("%d goroutines are left, and %d descriptors became %d", goruntime.NumGoroutine(), before, descriptors())
	}
	return nil
}

// runWithAChild starts a child that holds the streams of one Run, and ends it after two more.
func runWithAChild() error {
	child := exec.Command("cat")
	child.Stdout = os.Stdout
	input, err := child.StdinPipe()
	start := tui.Send(func() { err = errors.Join(err, child.Start()) })
	for _, init := range []tui.Cmd{tui.Sequence(start, tui.Quit()), tui.Quit(), tui.Quit()} {
		_, failure := runtime.Run(context.Background(), spy{init: init})
		err = errors.Join(err, failure)
	}
	return errors.Join(err, input.Close(), child.Wait())
}

const hostile = "a\x1b]52;c;aGk=\a\x1b[2J\u009b2J\x1b[?1003h\x1bcb"

// A demo does what its keys say, and shows the outcome on its first row.
type demo struct {
	status, typed   string
	inline, hostile bool
	boxed, noCursor bool
	rows, printed   int
	children        int
	picture         tui.Node
	panicIn         string
	armed           bool // to panic
	cancel          func()
	shape           cell.CursorShape // a bar once the capabilities are known
}

type childDone struct{}

func (d *demo) panics(place string) {
	if d.panicIn == place && (d.armed || place == "Init") {
		panic("in " + place)
	}
}

func (d *demo) Init(tui.Ctx) (*demo, tui.Cmd) {
	d.panics("Init")
	return d, nil
}

func (d *demo) Subscriptions() []tui.Sub {
	if d.panicIn != "Listen" || !d.armed {
		return nil
	}
	return []tui.Sub{tui.Listen("", func(context.Context, func(tui.Msg)) { panic("in Listen") })}
}

func (d *demo) Update(_ tui.Ctx, msg tui.Msg) (*demo, tui.Cmd) {
	switch m := msg.(type) {
	case tui.Key:
		return d, d.press(m)
	case tui.Paste:
		d.status = fmt.Sprintf("paste of %d bytes, %d lines", len(m.Text), strings.Count(m.Text, "\n"))
	case childDone:
		d.children++
		d.status = fmt.Sprintf("%d children done", d.children)
	case tui.Capabilities:
		d.shape = cell.CursorBar
	case tui.Resumed:
		d.status = "resumed"
	case tui.Mouse, tui.Error, string:
		d.status = fmt.Sprint(m)
	}
	return d, nil
}

func (d *demo) press(key tui.Key) tui.Cmd {
	switch key {
	case 'q':
		return tui.Quit()
	case 'C':
		d.cancel()
	case 'P':
		d.armed = true
		if d.panics("Update"); d.panicIn == "Task" {
			return tui.Task("", func(context.Context) (int, error) { panic("in Task") })
		}
	case 'e':
		return tui.Exec("child", exec.Command("sh", "-c", os.Getenv("CHILD")), childDone{})
	case 'U':
		select {}
	case 'z':
		return tui.Suspend()
	case 'R':
		return tui.Task("", func(ctx context.Context) (string, error) {
			_, err := runtime.Run(ctx, spy{})
			return fmt.Sprint(err), nil
		})
	case 'p':
		d.printed++
		return tui.Println(fmt.Sprint("printed ", d.printed))
	case 'f':
		d.inline = !d.inline
	case '+':
		d.rows++
	case 'B':
		d.boxed = true
	case 'T':
		d.rows, d.noCursor = 5000, true
	case '-':
		d.rows--
	case 'I':
		picture := image.NewRGBA(image.Rect(0, 0, 40, 40))
		draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
		d.picture = tui.Row(tui.Fixed(4, tui.Image(picture)))
	case 'H':
		d.hostile = true
		return tui.Batch(tui.Println(hostile), tui.Notify(hostile, hostile))
	default:
		d.typed += key.String() + ","
	}
	return nil
}

func (d *demo) View() tui.Node {
	d.panics("View")
	rows := []tui.Node{tui.Textf("demo [%s] %s", d.typed, d.status)}
	for row := 1; row < d.rows; row++ {
		rows = append(rows, tui.Textf("row %d", row))
	}
	if d.picture != nil {
		rows = append(rows, tui.Fixed(2, d.picture), tui.Text("caption"))
	}
	title := "demo"
	if d.hostile {
		title = hostile
		rows = append(rows, tui.Text(hostile), tui.ANSI("\x1b[1m"+hostile), tui.Text("link").Style(tui.Style{Link: hostile}))
	}
	view := tui.Cursor(0, 0, d.shape, tui.Column(rows...))
	switch {
	case d.boxed:
		view = tui.Box(tui.Cursor(0, d.rows-1, d.shape, view))
	case d.noCursor:
		view = tui.Column(rows...)
	}
	root := tui.Root(view).Title(title).Mouse(tui.MouseClicks)
	if d.inline {
		return root.Inline()
	}
	return root
}

// shell returns a command that runs script, in which $0 is this binary. env names the program.
func shell(t *testing.T, script string, env ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "-c", script, self)
	cmd.Env = slices.Concat(os.Environ(), []string{"GORACE=atexit_sleep_ms=0"}, env)
	return cmd
}

// start runs a program as the terminal's only process, and waits for the demo.
func start(t *testing.T, name string, env ...string) *ptytest.Program {
	t.Helper()
	p := startScript(t, `exec "$0"`, name, env...)
	p.WaitForText("demo [")
	return p
}

func startScript(t *testing.T, script, name string, env ...string) *ptytest.Program {
	t.Helper()
	return ptytest.Start(t, shell(t, script, append(env, "PROGRAM="+name)...), 100, 10, ptytest.Timeout(time.Minute))
}

const floodSize = 100

// A flood counts a message every millisecond, and each of its frames is more than a PTY holds.
type flood struct{ count int }

func (f flood) Init(tui.Ctx) (flood, tui.Cmd) { return f, nil }

func (f flood) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Listen("numbers", func(_ context.Context, send func(tui.Msg)) {
		for n := 1; n <= floodSize; n++ {
			time.Sleep(time.Millisecond)
			send(n)
		}
	})}
}

func (f flood) Update(_ tui.Ctx, msg tui.Msg) (flood, tui.Cmd) {
	if msg == f.count+1 {
		if f.count++; f.count == floodSize {
			fmt.Println("all have come")
		}
	}
	return f, nil
}

func (f flood) View() tui.Node {
	return tui.Draw(func(c tui.Canvas) {
		for i := range c.Width() * c.Height() {
			c.Set(i%c.Width(), i/c.Width(), '#', tui.Style{Fg: cell.RGB(uint8(i), uint8(i>>8), uint8(f.count))})
		}
		c.Text(0, 0, fmt.Sprintf("[%d]", f.count), tui.Style{})
	})
}
