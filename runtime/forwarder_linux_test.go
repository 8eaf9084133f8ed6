package runtime_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/tui"
)

func newFIFO(t *testing.T) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fifo")
	if err := unix.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	fifo, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = fifo.Close() })
	return fifo
}

// startPrompts ends a first Run that has started a child. inChild has that child run a command, and waits for it.
func startPrompts(t *testing.T, mode string) (p *ptytest.Program, inChild func(command string)) {
	t.Helper()
	orders, done := newFIFO(t), newFIFO(t)
	p = startNoisy(t, `PROGRAM=prompts "$0"; echo ended; read -r _`, mode, "ORDERS="+orders.Name(), "DONE="+done.Name(),
		`CHILD=while read -r order; do eval "$order"; echo >"$DONE"; done <"$ORDERS"`)
	p.Send(keysim.Type("bq"))
	p.WaitForText("after run 1")
	return p, func(command string) {
		t.Helper()
		fmt.Fprintln(orders, command)
		if _, err := done.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALaterRunCollectsWhatAnEarlierChildWrites(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p, inChild := startPrompts(t, mode)
		want := []string{"after run 1"}
		for run := 2; run <= 3; run++ {
			before, during, after := fmt.Sprint("before ", run), fmt.Sprint("during ", run), fmt.Sprint("after run ", run)
			inChild("echo " + before)
			p.WaitForText(before)
			p.Send(keysim.Enter)
			p.WaitForText("noisy []")
			inChild("echo " + during)
			if mode == "inline" {
				p.WaitForText(during + "\nnoisy []\nbottom")
			}
			p.Send(keysim.Char('Q'))
			p.WaitForText(after)
			want = append(want, before, during, "saved", after)
		}
		p.Send(keysim.Ctrl('d'))
		p.WaitForText("ended")
		inChild("echo late")
		p.WaitForText("late")
		assertTranscript(t, p, append(want, "ended", "late")...)
	})
}

func TestAnEarlierChildLosesNoLineAsRunsComeAndGo(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		const runs, lines = 10, 2000
		p, inChild := startPrompts(t, mode)
		inChild("stty -echo </dev/tty")
		for run := range runs {
			// Each line is one write, and the last may come before the next Run, during it or after it.
			inChild(fmt.Sprintf(`wait; for n in $(seq %d %d); do echo "line $n"; done &`, run*lines+1, (run+1)*lines))
			p.Send(keysim.Enter, keysim.Char('q'))
			p.WaitFor(testkit.That("the end of the Run", func(tui.Frame) bool {
				return strings.Contains(p.Terminal().Transcript(), fmt.Sprint("after run ", run+2))
			}))
		}
		p.Send(keysim.Ctrl('d'))
		p.WaitFor(testkit.That("the last line", func(tui.Frame) bool {
			return strings.Contains(p.Terminal().Transcript(), fmt.Sprint("line ", runs*lines))
		}))
		next := 1
		for line := range strings.Lines(p.Terminal().Transcript()) {
			if line = strings.TrimSpace(line); line == fmt.Sprint("line ", next) {
				next++
			} else if strings.HasPrefix(line, "l") {
				t.Fatalf("got %q, want line %d", line, next)
			}
		}
		if next != runs*lines+1 {
			t.Errorf("the last line is %d", next-1)
		}
	})
}

func TestACrashInALaterRunKeepsAnEarlierChildsLines(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p, inChild := startPrompts(t, mode)
		p.Send(keysim.Enter)
		awaitKittyKeyboard(p)
		inChild("echo child")
		p.Send(keysim.Char('F'))
		p.WaitForText("last words")
		p.AssertRestored()
		if text := p.Terminal().Transcript(); !strings.Contains(text[:strings.Index(text, "last words")], "child") {
			t.Errorf("the terminal holds\n%s", text)
		}
	})
}

func TestAnEarlierChildDoesNotKeepARunFromAStalledTerminal(t *testing.T) {
	t.Parallel()
	p, inChild := startPrompts(t, "inline")
	p.Send(keysim.Ctrl('s')) // which holds output until the next Run makes the terminal raw
	inChild("echo held")
	p.Send(keysim.Enter)
	p.WaitForText("noisy []")
	p.Send(keysim.Char('q'))
	p.WaitForText("after run 2")
	inChild("echo late")
	p.WaitForText("late")
}
