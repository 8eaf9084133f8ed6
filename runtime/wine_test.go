//go:build wine

// These tests drive a Windows program in Wine's console, on a PTY. `make test-windows` runs them.

package runtime_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit/ptytest"
)

const winePatience = 30 * time.Second

// A wineConsole is testdata/console, running.
type wineConsole struct {
	*ptytest.Program
	t       *testing.T
	pipe    *os.File
	reports *bufio.Scanner
	modes   string // of the console, before the app
}

func startInWine(t *testing.T, exe string, args ...string) *wineConsole {
	t.Parallel()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	t.Cleanup(func() { r.Close() })
	cmd := exec.Command("wine", append([]string{exe}, args...)...)
	cmd.Stderr = w
	c := &wineConsole{Program: ptytest.Start(t, cmd, 100, 30, ptytest.Timeout(winePatience)), t: t, pipe: r, reports: bufio.NewScanner(r)}
	c.modes = strings.TrimPrefix(c.next(), "shell has ")
	c.expect("size 100x30")
	c.press(".", ".") // Wine makes the PTY raw only once the console is read
	return c
}

func (c *wineConsole) next() string {
	c.t.Helper()
	if err := c.pipe.SetReadDeadline(time.Now().Add(winePatience)); err != nil {
		c.t.Fatal(err)
	}
	if !c.reports.Scan() {
		c.t.Fatalf("the program reports no more: %v", c.reports.Err())
	}
	c.t.Log(c.reports.Text())
	return c.reports.Text()
}

func (c *wineConsole) expect(reports ...string) {
	c.t.Helper()
	for _, want := range reports {
		if got := c.next(); got != want {
			c.t.Fatalf("got %q, want %q of %q", got, want, reports)
		}
	}
}

// press types keys, and expects the next reports.
func (c *wineConsole) press(keys string, reports ...string) {
	c.t.Helper()
	c.SendBytes([]byte(keys))
	c.expect(reports...)
}

func TestWineConsole(t *testing.T) {
	const ended, restored = "ended: <nil>", `restored: true, piped: ""`
	exe := filepath.Join(t.TempDir(), "console.exe")
	build := exec.Command("go", "build", "-o", exe, "./testdata/console")
	build.Env = append(os.Environ(), "GOOS=windows")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	t.Run("keys", func(t *testing.T) {
		c := startInWine(t, exe)
		c.press("aB", "a", "B")
		c.press("?é中😀 ", "?", "é", "中", "😀", "space")
		c.press("\r\t\x7f\n\x01\x1f\x00", "enter", "tab", "backspace", "ctrl+j", "ctrl+a", "ctrl+_", "ctrl+space")
		c.press("\x1b[A\x1b[1;5D\x1b[1;3C\x1b[3~\x1b[Z\x1bOP\x1b[15;2~", "up", "ctrl+left", "alt+right", "delete", "shift+tab", "f1", "shift+f5")
		c.press("\x1bb\x1b>", "alt+b", "alt+>")
		c.press("\x1b", "esc")
		c.WaitForText("é中")
		c.press("0", "0", ended, restored)
	})
	t.Run("the mouse and a paste", func(t *testing.T) {
		c := startInWine(t, exe)
		c.press("7", "7", "press left at col 2, row 1", `paste of 7002 bytes, ending "asted\né"`, "z")
		c.press("0", "0", ended, restored)
	})
	t.Run("the window's size", func(t *testing.T) {
		c := startInWine(t, exe)
		c.press("6", "6", "size 60x10")
		c.press("0", "0", ended, restored)
	})
	t.Run("a child and the shell get what is typed ahead", func(t *testing.T) {
		c := startInWine(t, exe, "-prompt")
		c.press("1for the child\r", "1", "child has "+c.modes, "child read for the child", "back")
		c.press("a", "a")
		c.press("0for the shell\r", "0", ended, restored, "shell read for the shell")
	})
	t.Run("Ctrl+C ends only a child", func(t *testing.T) {
		c := startInWine(t, exe)
		c.press("9", "9", "asleep")
		c.press("\x03", "back")
		c.press("0", "0", ended, restored)
	})
	t.Run("redirected streams", func(t *testing.T) {
		c := startInWine(t, exe, "-redirect")
		c.WaitForText("é中")
		c.press("81line\r", "8", "1", "child has "+c.modes, "child read line", "back")
		c.press("0", "0", ended, `restored: true, piped: "printed"`)
	})
	t.Run("Ctrl+C", func(t *testing.T) { startInWine(t, exe).press("5", "5", ended, restored) })
	t.Run("a panic", func(t *testing.T) { startInWine(t, exe).press("2", "2", "ended: *runtime.PanicError", restored) })
	t.Run("a stuck app", func(t *testing.T) {
		startInWine(t, exe).press("3", "3", "ended: *runtime.StuckError", restored)
	})
	t.Run("a cancelled context", func(t *testing.T) { startInWine(t, exe).press("4", "4", "ended: *errors.errorString", restored) })
	// Wine leaves the PTY to make a signal of Ctrl+C, whatever the console's mode.
	t.Run("a signal", func(t *testing.T) { startInWine(t, exe).press("\x03", "ended: *runtime.SignalError", restored) })
}
