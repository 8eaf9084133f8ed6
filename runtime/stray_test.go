//go:build unix

package runtime_test

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const floodLines = 40_000

// A noisy app writes to the standard streams, or dies or hangs, as its keys say.
type noisy struct {
	typed string
	hang  bool
}

func runNoisy() error {
	_, err := runtime.Run(context.Background(), noisy{})
	fmt.Println("after the run")
	return err
}

// runPrompts runs the app once, and then again for each line that is typed.
func runPrompts() error {
	for run := 1; ; run++ {
		if _, err := runtime.Run(context.Background(), noisy{}); err != nil {
			return err
		}
		fmt.Println("after run", run)
		if n, _ := os.Stdin.Read(make([]byte, 1)); n == 0 {
			return nil
		}
	}
}

func (n noisy) Init(tui.Ctx) (noisy, tui.Cmd) {
	if os.Getenv("INIT") == "fatal" {
		log.Fatal("last words")
	}
	return n, nil
}

func (n noisy) Update(_ tui.Ctx, msg tui.Msg) (noisy, tui.Cmd) {
	if focus, ok := msg.(tui.WindowFocus); ok {
		n.typed += fmt.Sprintf("(%v)", focus.Focused)
	}
	key, ok := msg.(tui.Key)
	if !ok {
		return n, nil
	}
	n.typed += key.Text()
	log.SetFlags(0)
	child := exec.Command("sh", "-c", os.Getenv("CHILD"))
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	switch key {
	case 'q':
		return n, tui.Quit()
	case 'w':
		fmt.Println("fmt")
		log.Println("log")
		_, _ = syscall.Write(2, []byte("descriptor\n"))
		_ = child.Run()
		return n, tui.Println("own")
	case 'p':
		return n, tui.Println("own")
	case 'u':
		fmt.Print("unended")
	case 'h':
		fmt.Println("\x1b[31mred\x1b[m" + hostile + "\x1b]0;never ended\nnext")
	case 's':
		fmt.Println("spin |\b/\b-\bdone\nlong status\r\x1b[Kok\nold\x1b[2K\x1b[1Gn")
	case 'Q':
		fmt.Println("saved")
		return n, tui.Quit()
	case 'I':
		askForALine(os.Stdin)
	case 'T':
		tty, _ := os.Open("/dev/tty")
		askForALine(tty)
	case 'b':
		_ = child.Start()
	case 'e':
		return n, tui.Exec("child", child, nil)
	case 'r':
		return n, tui.Repaint()
	case 'f':
		printFlood()
	case 'g':
		return n, tui.Task("", func(context.Context) (tui.Key, error) { printFlood(); return '.', nil })
	case 'F':
		log.Fatal("last words")
	case 'X':
		fmt.Print("last words")
		os.Exit(1)
	case 'P':
		go panic("last words")
	case 'D': // a fatal error whose dump is larger than any pipe
		debug.SetTraceback("all")
		for range 8000 {
			go func() { select {} }()
		}
		new(sync.Mutex).Unlock()
	case 'U':
		spinForEver()
	case 'V':
		n.hang = true
	}
	return n, nil
}

func askForALine(terminal *os.File) { _, _ = bufio.NewReader(terminal).ReadString('\r') }

func spinForEver() {
	for {
		goruntime.Gosched()
	}
}

func floodLine(n int) string { return fmt.Sprintf("%d %s", n, strings.Repeat("x", 70)) }

func printFlood() {
	for n := range floodLines {
		log.Println(floodLine(n))
	}
}

func (n noisy) View() tui.Node {
	if n.hang {
		select {}
	}
	root := tui.Root(tui.Column(tui.Textf("noisy [%s]", n.typed), tui.Text("bottom"))).Title("noisy")
	if os.Getenv("MOUSE") != "off" {
		root = root.Mouse(tui.MouseClicks)
	}
	if os.Getenv("MODE") == "inline" {
		return root.Inline()
	}
	return root
}

func startNoisy(t *testing.T, script, mode string, env ...string) *ptytest.Program {
	t.Helper()
	cmd := shell(t, script, append(env, "PROGRAM=noisy", "MODE="+mode, "SSH_TTY=")...)
	p := ptytest.Start(t, cmd, 100, 12, ptytest.Terminal(vt.Scrollback(2*floodLines+100)), ptytest.Timeout(20*time.Second))
	p.WaitForText("noisy [")
	return p
}

func inBothModes(t *testing.T, test func(t *testing.T, mode string)) {
	if goruntime.GOOS != "linux" && goruntime.GOOS != "darwin" {
		t.Skip("the standard streams are left alone")
	}
	t.Parallel()
	for _, mode := range []string{"full", "inline"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			test(t, mode)
		})
	}
}

// thenWait keeps the terminal open, as a shell does.
const thenWait = `"$0"; echo "status $?"; read -r _`

func assertTranscript(t *testing.T, p *ptytest.Program, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(p.Terminal().Transcript()) {
		if line = strings.TrimSpace(line); line != "" && line != "bottom" && !strings.HasPrefix(line, "noisy [") {
			got = append(got, line)
		}
	}
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Fatalf("from line %d, got %q, want %q", i, got[i:min(i+5, len(got))], want[i:min(i+5, len(want))])
		}
	}
}

func TestStrayOutputIsPrintedInOrder(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, thenWait, mode, "CHILD=echo child; echo device >/dev/stderr")
		lines := []string{"fmt", "log", "descriptor", "child", "device", "own"}
		p.Send(keysim.Type("wu"))
		if view := []string{"noisy [wu]", "bottom"}; mode == "inline" {
			p.WaitFor(testkit.HasRows(append(lines, view...)...))
		} else {
			p.WaitFor(testkit.HasRows(view...))
		}
		p.Send(keysim.Char('q'))
		p.WaitForText("status 0")
		p.AssertRestored()
		assertTranscript(t, p, append(lines, "unended", "after the run", "status 0")...)
	})
}

func TestStrayTextKeepsOnlyItsStyles(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, thenWait, mode)
		p.Send(keysim.Type("hq"))
		frame := p.WaitForText("status 0")
		assertTranscript(t, p, "reda2Jb", "next", "after the run", "status 0")
		testkit.Assert(t, frame, testkit.HasStyle("red", tui.Style{Fg: cell.Red}))
		if p.AssertRestored(); p.Terminal().Clipboard() != "" {
			t.Error("the clipboard was set")
		}
	})
}

func TestAStrayLineMayRewriteItself(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, thenWait, mode)
		p.Send(keysim.Type("sq"))
		p.WaitForText("status 0")
		assertTranscript(t, p, "spin done", "ok", "n", "after the run", "status 0")
	})
}

func TestStrayOutputJustBeforeAQuitGoesAboveTheView(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, thenWait, mode)
		p.Send(keysim.Char('Q'))
		want := map[string]string{"inline": "saved\nnoisy [Q]\nbottom\nafter the run", "full": "saved\nafter the run"}[mode]
		testkit.AssertContains(t, p.WaitForText("status 0"), want)
	})
}

func TestHeldLinesSurviveAnExecWithoutAnAlternateScreen(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startIn(t, thenWait, "noisy", []string{"MODE=" + mode, "CHILD=echo child"}, vt.NoAltScreen(), vt.Scrollback(100))
		p.WaitForText("noisy [")
		p.Send(keysim.Type("ue"))
		p.WaitForText("noisy [ue]")
		p.Send(keysim.Char('.'))
		p.WaitForText("noisy [ue.]")
		p.Send(keysim.Char('q'))
		p.WaitForText("status 0")
		assertTranscript(t, p, "unended", "child", "after the run", "status 0")
	})
}

func TestAFloodOfStrayOutputLosesNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		var want []string
		for n := range 2 * floodLines {
			want = append(want, floodLine(n%floodLines))
		}
		p := startNoisy(t, thenWait, mode)
		p.Send(keysim.Type("fg")) // from Update itself, and then from a task
		p.WaitForText("noisy [fg.]")
		p.Send(keysim.Char('q'))
		p.WaitForText("status 0")
		assertTranscript(t, p, append(want, "after the run", "status 0")...)
	})
}

func TestARedirectedStreamIsLeftAlone(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		path := filepath.Join(t.TempDir(), "out")
		p := startNoisy(t, `"$0" >"$OUT"; echo "status $?"; read -r _`, mode, "OUT="+path, "CHILD=test -f /dev/stdout && echo file")
		p.Send(keysim.Type("wq"))
		p.WaitForText("status 0")
		assertTranscript(t, p, "log", "descriptor", "own", "status 0")
		if data, _ := os.ReadFile(path); string(data) != "fmt\nfile\nafter the run\n" {
			t.Errorf("the file holds %q", data)
		}
	})
}

func TestAChildOfExecHasTheRealStreams(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, thenWait, mode, "CHILD=test -t 1 && test -t 2 && echo terminal || echo pipe")
		p.Send(keysim.Type("uewq"))
		p.WaitForText("status 0")
		assertTranscript(t, p, "unended", "terminal", "fmt", "log", "descriptor", "pipe", "own", "after the run", "status 0")
	})
}

func TestAChildThatOutlivesTheAppStillShows(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		fifo := filepath.Join(t.TempDir(), "fifo")
		p := startNoisy(t, `mkfifo "$FIFO"; "$0"; echo >"$FIFO"; read -r _`, mode, "FIFO="+fifo, `CHILD=read -r _ <"$FIFO"; echo late`)
		p.Send(keysim.Type("bq"))
		p.WaitForText("after the run\nlate")
	})
}

func TestLastWordsShowOnARestoredTerminal(t *testing.T) {
	const thenWait = `"$0"; read -r _` // which comes first, the keeper or the shell, is not certain
	restored := func(t *testing.T, p *ptytest.Program, words string) {
		t.Helper()
		p.WaitFor(testkit.That(words+" on the main screen", func(f tui.Frame) bool {
			return f.Contains(words) && !p.Terminal().Modes().AltScreen
		}))
		p.AssertRestored()
	}
	inBothModes(t, func(t *testing.T, mode string) {
		for key, words := range map[rune]string{'F': "last words", 'X': "last words", 'P': "created by"} {
			p := startNoisy(t, thenWait, mode, "CHILD=:")
			p.Send(keysim.Char('w'))
			p.WaitForText("noisy [w]")
			p.Send(keysim.Char(key))
			restored(t, p, words)
			if text := p.Terminal().Transcript(); strings.Count(text, "descriptor") != 1 {
				t.Errorf("%c: the earlier output is not there once in\n%s", key, text)
			}
		}
		restored(t, startScript(t, thenWait, "noisy", "MODE="+mode, "INIT=fatal"), "last words")

		p := startNoisy(t, thenWait, mode, "CHILD=exec sleep 60") // which holds the pipe open, and the line unended
		p.Send(keysim.Type("bX"))
		restored(t, p, "last words")
	})
}

func TestACrashLeavesACleanScreenWithoutAnAlternateOne(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startIn(t, `"$0"; read -r _`, "noisy", []string{"MODE=" + mode}, vt.NoAltScreen())
		p.WaitForText("noisy [")
		p.Send(keysim.Char('F'))
		if f := p.WaitForText("last words"); f.Contains("noisy [") != (mode == "inline") {
			t.Errorf("the screen is\n%v", f)
		}
	})
}

func TestATestOfAProgramThatCrashesSeesWhy(t *testing.T) {
	t.Parallel()
	if goruntime.GOOS != "linux" {
		t.Skip("elsewhere the leader of a session has no keeper")
	}
	p := startNoisy(t, `exec "$0"`, "full")
	p.Send(keysim.Char('P'))
	assertEnds(t, p, 2, "panic: last words")
}

func TestTheEndOfAFloodComesFirstWhereTheTerminalMayClose(t *testing.T) {
	if goruntime.GOOS != "linux" {
		t.Skip("only Linux delays the exit")
	}
	t.Parallel()
	p := startIn(t, `"$0"; read -r _`, "noisy", []string{"CHILD=seq 9000"}, vt.NoSixel(), vt.Scrollback(10_000))
	awaitKittyKeyboard(p) // so that no reply comes after the end, to be echoed
	p.Send(keysim.Type("wF"))
	p.WaitFor(testkit.That("the last words twice", func(tui.Frame) bool {
		return strings.Count(p.Terminal().Transcript(), "last words") == 2
	}))
	start, rest, _ := strings.Cut(p.Terminal().Transcript(), "[The end, in case the terminal closes:]\n")
	end, rest, _ := strings.Cut(rest, "[The rest, in order:]\n")
	if !strings.HasSuffix(end, "9000\nlast words\n") || start+rest != "fmt\nlog\ndescriptor\n"+countUp("%d", 1, 9000)+"last words" {
		t.Errorf("got %q, then %q, then %d bytes", start, end, len(rest))
	}
}

func TestALongCrashDumpDoesNotHang(t *testing.T) {
	if goruntime.GOOS != "linux" {
		t.Skip("only Linux tells the keeper of writes")
	}
	t.Parallel()
	p := startNoisy(t, thenWait, "full")
	p.Send(keysim.Char('D'))
	p.WaitForText("stray_test.go") // which the keeper shows once the process has ended
}

func TestWhereNoKeeperWouldBeHeardTheStreamsAreLeftAlone(t *testing.T) {
	t.Parallel()
	p := startScript(t, `exec "$0"`, "noisy", "SSH_TTY=/dev/pts/0")
	p.WaitForText("noisy [")
	p.Send(keysim.Char('F'))
	if p.AssertExit(1); !p.Terminal().Frame().Contains("last words") {
		t.Errorf("got\n%v", p.Terminal().Frame())
	}
}

func TestRepaint(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, thenWait, mode)
		p.WaitForText("bottom")
		_, _ = p.Terminal().WriteString("\x1b7\x1b[1;1Hdamage and more\x1b[2;1H\x1b[Kdamage\x1b8\x1b[41m\x1b(0")
		p.Send(keysim.Char('r'))
		frame := p.WaitFor(testkit.HasRows("noisy [r]", "bottom"))
		testkit.Assert(t, frame, testkit.HasStyle("bottom", tui.Style{}))
	})
}

func TestRepaintUndoesWhatAnotherAppLeft(t *testing.T) {
	inBothModes(t, func(t *testing.T, mode string) {
		p := startNoisy(t, "echo earlier; "+thenWait, mode)
		before := awaitKittyKeyboard(p)
		damage := map[string]string{"full": "\x1b[?1049l", "inline": "one\r\ntwo\r\n\x1b[?1049h\x1b[1;5r"}[mode]
		_, _ = p.Terminal().WriteString(damage + "\x1b[?1002;1006;2004l")
		p.Send(keysim.Char('r'))
		p.WaitFor(testkit.That("the view and its modes", func(f tui.Frame) bool {
			return f.Contains("noisy [r]\nbottom") && p.Terminal().Modes() == before
		}))
		p.Send(keysim.Char('q'))
		p.WaitForText("status 0")
		p.AssertRestored()
		assertTranscript(t, p, "earlier", "after the run", "status 0")
	})
}

func TestRepaintKeepsLinesThatWerePrintedAfterTheDamage(t *testing.T) {
	t.Parallel()
	p := startNoisy(t, thenWait, "inline", "CHILD=:")
	awaitKittyKeyboard(p)
	_, _ = p.Terminal().WriteString("\r\n\r\n")
	p.Send(keysim.Char('w'))
	p.WaitForText("own\nnoisy [w]")
	p.Send(keysim.Char('r'))
	testkit.AssertContains(t, p.WaitForText("noisy [wr]"), "descriptor\nown\nnoisy [wr]")
}

func TestAFocusThatHasNotChangedIsNoNews(t *testing.T) {
	t.Parallel()
	p := startNoisy(t, thenWait, "full")
	focused := tui.WindowFocus{Focused: true}
	p.Send(focused, focused, tui.WindowFocus{}, focused, keysim.Char('.'))
	p.WaitForText("noisy [(true)(false)(true).]")
}

func TestCtrlCEndsAnAppThatIsStuckReadingTheTerminal(t *testing.T) {
	if goruntime.GOOS != "linux" {
		t.Skip("only Linux tells of other readers")
	}
	t.Parallel()
	startStuck := func(t *testing.T, key rune) (*ptytest.Program, vt.Modes) {
		t.Parallel()
		p := startNoisy(t, "trap : INT; "+thenWait, "full", "CHILD=head -n 1 /dev/tty")
		before := awaitKittyKeyboard(p)
		p.Send(keysim.Char(key))
		p.WaitFor(testkit.That("a shell's keys", func(tui.Frame) bool { return !p.Terminal().Modes().BracketedPaste }))
		return p, before
	}
	for key, frame := range map[rune]string{'I': "askForALine", 'T': "askForALine", 'w': "(*Cmd).Run"} {
		t.Run(string(key), func(t *testing.T) {
			p, _ := startStuck(t, key)
			p.Send(keysim.Ctrl('c'))
			p.WaitForText("status 1")
			p.AssertRestored()
			if text := p.Terminal().Transcript(); !strings.Contains(text, "was stuck in") || !strings.Contains(text, frame) {
				t.Errorf("want the stack of %s in\n%s", frame, text)
			}
		})
	}
	t.Run("answered", func(t *testing.T) {
		p, before := startStuck(t, 'I')
		p.Send(keysim.Enter)
		p.WaitFor(testkit.That("the app's keys", func(tui.Frame) bool { return p.Terminal().Modes() == before }))
		p.Send(keysim.Ctrl('c'))
		p.WaitForText("status 0")
	})
}

func TestCtrlCEndsAStuckApp(t *testing.T) {
	t.Parallel()
	for key, frame := range map[rune]string{'U': "spinForEver", 'V': "noisy.View"} {
		t.Run(frame, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, mode string) {
				p := startNoisy(t, thenWait, mode)
				p.Send(keysim.Char('u'), keysim.Char(key))
				if key == 'V' { // the view is drawn when no more keys wait, or before the next one
					p.Send(keysim.Char('a'))
				}
				p.Send(keysim.Ctrl('c'))
				p.WaitForText("status 1")
				p.AssertRestored()
				for _, want := range []string{"unended", "was stuck in", frame} {
					if text := p.Terminal().Transcript(); !strings.Contains(text, want) {
						t.Errorf("want %q in\n%s", want, text)
					}
				}
			})
		})
	}
}
