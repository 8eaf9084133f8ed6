// Console is the program that the tests drive under Wine. It reports on standard error, since
// Wine's console does not interpret what an app draws.
//
// It runs itself as a shell would, and then reports whether the console's modes are as before.
// With -redirect, that child has none of the console's streams.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/flipbook/flipbook/internal/wincon"
	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

var (
	role     = flag.String("role", "shell", "shell, app, child or sleeper")
	redirect = flag.Bool("redirect", false, "give the app pipes")
	prompt   = flag.Bool("prompt", false, "have the shell read a line after the app")

	in, out = open("CONIN$"), open("CONOUT$")
	kernel  = windows.NewLazySystemDLL("kernel32.dll")

	ctrlC = []wincon.Record{{Kind: wincon.KeyEvent, Down: 1, Repeat: 1, Virtual: 'C', Char: 3, State: wincon.LeftCtrl}}
)

func main() {
	flag.Parse()
	switch *role {
	case "shell":
		shell()
	case "child":
		report("child has %s", modes())
		report("child read %s", readLine(os.Stdin))
	case "sleeper":
		report("asleep")
		time.Sleep(time.Hour)
	default:
		ctx, cancel := context.WithCancel(context.Background())
		_, err := runtime.Run(ctx, app{cancel})
		cancel()
		report("ended: %T", err)
	}
}

func shell() {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	before := modes()
	report("shell has %s", before)
	cmd := exec.Command(os.Args[0], "-role=app")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	var piped strings.Builder
	if *redirect {
		cmd.Stdin, cmd.Stdout = strings.NewReader("piped in"), &piped
	}
	must(cmd.Run())
	report("restored: %t, piped: %q", modes() == before, piped.String())
	if *prompt {
		report("shell read %s", readLine(in))
	}
}

type app struct{ cancel func() }

func (a app) Init(tui.Ctx) (app, tui.Cmd) { return a, nil }

func (a app) View() tui.Node { return tui.Text("é中") }

func (a app) Update(_ tui.Ctx, msg tui.Msg) (app, tui.Cmd) {
	switch msg := msg.(type) {
	case tui.Resize:
		report("size %dx%d", msg.Width, msg.Height)
	case tui.Paste:
		report("paste of %d bytes, ending %q", len(msg.Text), msg.Text[max(len(msg.Text)-8, 0):])
	case tui.Error:
		report("%v", msg.Err)
	case tui.Mouse, string:
		report("%v", msg)
	case tui.Key:
		report("%v", msg)
		return a, a.obey(msg)
	}
	return a, nil
}

// obey does what a digit stands for.
func (a app) obey(key tui.Key) tui.Cmd {
	switch key {
	case '0':
		return tui.Quit()
	case '1':
		return start("child")
	case '2':
		panic("asked to")
	case '3':
		spell("keys that come first")
		inject(ctrlC)
		time.Sleep(time.Hour)
	case '4':
		a.cancel()
	case '5':
		inject(ctrlC)
	case '6':
		shrinkWindow()
	case '7':
		spell("\x1b[<0;3;2M\x1b[200~" + strings.Repeat("pasted\r", 1000) + "é\x1b[201~z")
	case '8':
		fmt.Print("printed")
	case '9':
		return start("sleeper")
	}
	return nil
}

func start(role string) tui.Cmd {
	child := exec.Command(os.Args[0], "-role="+role)
	child.Stderr = os.Stderr
	return tui.Exec("child", child, "back")
}

// shrinkWindow leaves a window of 60x10 on a buffer of 60x300, and announces it as Windows does.
func shrinkWindow() {
	window := windows.SmallRect{Right: 59, Bottom: 9}
	check(kernel.NewProc("SetConsoleWindowInfo").Call(out.Fd(), 1, uintptr(unsafe.Pointer(&window))))
	check(kernel.NewProc("SetConsoleScreenBufferSize").Call(out.Fd(), 300<<16|60))
	inject([]wincon.Record{{Kind: wincon.ResizeEvent, Down: 300<<16 | 60}})
}

// spell gives the console a sequence as Windows does. Wine drops those of the mouse and pastes.
func spell(text string) {
	var records []wincon.Record
	for _, r := range text {
		records = append(records, wincon.Record{Kind: wincon.KeyEvent, Down: 1, Repeat: 1, Char: uint16(r)})
	}
	inject(records)
}

func inject(records []wincon.Record) {
	var n uint32
	check(kernel.NewProc("WriteConsoleInputW").Call(in.Fd(), uintptr(unsafe.Pointer(&records[0])), uintptr(len(records)), uintptr(unsafe.Pointer(&n))))
}

func modes() string {
	var inMode, outMode uint32
	inPage, inErr := windows.GetConsoleCP()
	outPage, outErr := windows.GetConsoleOutputCP()
	must(errors.Join(inErr, outErr, windows.GetConsoleMode(windows.Handle(in.Fd()), &inMode), windows.GetConsoleMode(windows.Handle(out.Fd()), &outMode)))
	return fmt.Sprintf("modes %#x %#x, code pages %d %d", inMode, outMode, inPage, outPage)
}

func readLine(r io.Reader) string {
	line, err := bufio.NewReader(r).ReadString('\n')
	must(err)
	return strings.TrimSpace(line)
}

func open(name string) *os.File {
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	must(err)
	return file
}

func report(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func check(ok, _ uintptr, err error) {
	if ok == 0 {
		panic(err)
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
