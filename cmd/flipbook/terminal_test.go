//go:build linux || darwin

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// shell returns a shell script that can run the command as $FLIPBOOK.
func (f folder) shell(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = f.dir, f.flipbook().Env
	return cmd
}

// reportsSize shows its size at the start and at each change, until the file "stop" exists.
const reportsSize = `trap 'stty size' WINCH; stty size; until [ -e stop ]; do sleep 0.02; done; `

func TestRecord(t *testing.T) {
	f := newFolder(t)
	p := ptytest.Start(t, f.flipbook("record", "-o", "out", "--", "sh", "-c", reportsSize+`read x; printf '\033[31mgot %s' $x; exit 4`), 30, 6)
	p.WaitForText("6 30")
	p.Resize(40, 8)
	p.WaitForText("8 40")
	f.write("stop", "")
	p.Send(keysim.Type("é世\x7f\n"))
	p.AssertExit(4)
	testkit.AssertContains(t, p.Frame(), "got é")

	replayed, err := vt.Replay(strings.NewReader(f.read("out")))
	if err != nil {
		t.Fatal(err)
	}
	if err := vt.Compare(replayed, p.Terminal()); err != nil {
		t.Error(err)
	}
	if info, err := os.Stat(f.path("out")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v, want a private file", info, err)
	}
}

func TestRecordPassesOnSignalsAndRestoresTheTerminal(t *testing.T) {
	f := newFolder(t)
	p := ptytest.Start(t, f.flipbook("record", "-o", "out", "--", "sh", "-c", "echo up; exec sleep 100"), 30, 6)
	p.WaitForText("up")
	p.Signal(syscall.SIGTERM)
	p.AssertExit(143)
	p.AssertRestored()
}

// A hangup brings SIGCONT too, when the terminal can no longer be made raw.
func TestRecordLetsItsProgramEndAfterAHangup(t *testing.T) {
	f := newFolder(t)
	p := ptytest.Start(t, f.flipbook("record", "-o", "out", "--", "sh", "-c", `trap 'seq 30000 | sort >sorted; exit 7' HUP; printf up; read x`), 30, 6)
	p.WaitForText("up")
	p.Hangup()
	p.AssertExit(7)
}

func TestRecordSuspendsWithItsProgram(t *testing.T) {
	// The first leaves Ctrl+Z to the system, and the second acts as an editor does.
	f := newFolder(t, "plain", `echo up; read x; echo got $x; exit 3`,
		"editor", `stty -isig -icanon -echo; echo up; dd bs=1 count=1 >/dev/null 2>&1; stty sane; seq 3000; kill -TSTP 0; read x; echo got $x; exit 3`)
	for name, last := range map[string]string{"plain": "up", "editor": "3000"} {
		p := ptytest.Start(t, f.shell(`set -m; "$FLIPBOOK" record -o `+name+`.ansi -- sh `+name+`; echo suspended; read x; fg`), 80, 10)
		p.WaitForText("up")
		p.Send(keysim.Ctrl('z'))
		testkit.AssertContains(t, p.WaitForText("suspended"), last)
		p.AssertRestored()
		p.Resize(70, 10)
		p.Send(keysim.Type("\nmore\n"))
		p.AssertExit(3)
		p.AssertRestored()
		if got := f.read(name + ".ansi"); !strings.Contains(got, "\x1b[8;10;70t") || !strings.Contains(got, "got more") {
			t.Errorf("%s: the capture ends in %q", name, got[max(len(got)-100, 0):])
		}
	}
}

func TestRecordInAPipeline(t *testing.T) {
	f := newFolder(t)
	p := ptytest.Start(t, f.shell(`echo piped | "$FLIPBOOK" record -o out -- sh -c 'cat; read x </dev/tty; echo got $x'`), 30, 6)
	p.WaitForText("piped")
	p.Send(keysim.Type("typed\n"))
	p.WaitForText("got typed")
	p.AssertExit(0)
	p.AssertRestored()
}

func TestRecordWithoutATerminal(t *testing.T) {
	f := newFolder(t, "old", "kept")
	record := func(args ...string) *exec.Cmd {
		cmd := f.flipbook(append([]string{"record"}, args...)...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		return cmd
	}
	f.expect(record("-o", "out", "--size", "20x3", "--", "sh", "-c", "stty size </dev/tty"), 0, "3 20")
	f.expect(record("-o", "old", "--", "true"), 1, "old exists")
	f.expect(record("-o", "old", "--force", "--", "./missing"), 127, "./missing")
	if got := f.read("old"); got != "kept" {
		t.Errorf("the file now holds %q", got)
	}
}

func TestOutputReplacesAFileOnlyWhenItSucceeds(t *testing.T) {
	f := newFolder(t, "old", "kept", "in", "text", "broken", "#!/no/such/interpreter\n")
	if err := os.Chmod(f.path("broken"), 0o700); err != nil {
		t.Fatal(err)
	}
	const fullDisk = `trap '' XFSZ; ulimit -f 1; `
	for script, status := range map[string]int{
		`"$FLIPBOOK" record -o old --force -- ./broken`:                                                   127,
		`"$FLIPBOOK" record -o old --force -- env nowhere`:                                                127,
		`"$FLIPBOOK" record -o old --force -- sh -c ./in`:                                                 126,
		`"$FLIPBOOK" snapshot -o old --force -- env nowhere`:                                              127,
		`"$FLIPBOOK" snapshot --wait nowhere -o old --force -- env nowhere`:                               127,
		`"$FLIPBOOK" record -o old --force -- sh -c 'printf "\033[2JStarting\n"; exec /nowhere'`:          127,
		`"$FLIPBOOK" snapshot --size 20x9 -o old --force -- sh -c 'exec /a/long/path/that/wraps/nowhere'`: 127,
		`"$FLIPBOOK" record -o new -- ./broken`:                                                           127,
		fullDisk + `"$FLIPBOOK" record -o old --force -- seq 2000`:                                        1,
		fullDisk + `"$FLIPBOOK" snapshot in --format png -o old --force`:                                  1,
		fullDisk + `"$FLIPBOOK" snapshot in -o new.png`:                                                   1,
	} {
		ptytest.Start(t, f.shell(script), 80, 24).AssertExit(status)
		withoutTerminal := f.shell(script)
		withoutTerminal.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		f.expect(withoutTerminal, status)
		if entries, _ := os.ReadDir(f.dir); len(entries) != 3 || f.read("old") != "kept" {
			t.Fatalf("%s: the folder holds %v, and the file %.40q", script, entries, f.read("old"))
		}
	}
	ptytest.Start(t, f.flipbook("record", "-o", "old", "--force", "--", "sh", "-c", "echo ran; exit 127"), 80, 24).AssertExit(127)
	if got := f.read("old"); !strings.Contains(got, "ran") {
		t.Errorf("the file holds %q", got)
	}
}

func TestSIGTERMEndsACommandWhoseOutputIsStuck(t *testing.T) {
	for name, args := range map[string][]string{
		"replay":           {"replay", "in"},
		"snapshot":         {"snapshot", "in", "--format", "json", "--size", "400x400"},
		"snapshot program": {"snapshot", "--format", "json", "--size", "400x400", "--", "cat", "in"},
		"record":           {"record", "-o", "out", "--", "yes"},
		"record a goodbye": {"record", "-o", "out", "--", "sh", "-c", `trap 'cat in; exit 9' TERM; while :; do echo y; done`},
		"record to a pipe": {"record", "-o", "/dev/stdout", "--", "yes"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, "in", strings.Repeat("x", 1<<20))
			cmd := f.flipbook(args...)
			cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
			r, w, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer r.Close()
			defer w.Close()
			cmd.Stdout, cmd.Stderr = w, w
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			defer time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
			_, _ = io.ReadFull(r, make([]byte, 100)) // it is under way
			go func() { _, _ = w.Write(make([]byte, 1<<20)) }()
			_ = cmd.Process.Signal(syscall.SIGTERM)
			if err := cmd.Wait(); err == nil || child.ExitCode(cmd.ProcessState) == 128+int(syscall.SIGKILL) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestSIGTERMEndsAViewWhoseErrorMessageIsStuck(t *testing.T) {
	for name, args := range map[string]string{"file": "in", "program": "-- sh -c 'echo first; exec sleep 100'"} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, "in", slowCast)
			r, w, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer r.Close()
			defer w.Close()
			go func() { _, _ = w.Write(make([]byte, 1<<20)) }()
			cmd := f.shell(`exec "$FLIPBOOK" view ` + args + ` 2>&3`)
			cmd.ExtraFiles = []*os.File{w}
			p := ptytest.Start(t, cmd, 30, 6)
			p.WaitForText("first")
			p.Signal(syscall.SIGTERM)
			p.AssertExit(1)
			p.AssertRestored()
		})
	}
}

func TestReplayLeavesTheTerminalUsable(t *testing.T) {
	const mess = "\x1bc\x1b[8;50;200tmain\nstep\r\n\x1b[3J\x1b[c\x1b[6n\x1b]11;?\a\x1b]52;c;aGk=\a\x1b]2;title\a\x1b]4;1;#123456\a" +
		"\x1b[?1049;1000;1006;2004h\x1b[>1u\x1b=\x1b[?25;7l\x1b[3g\x1b[2;3r\x1b[4h\x1b[5 q\x1b[41m\x1b(0\x1b[?2026h\x1b]8;;http://x\aalt\x1b[1;"
	f := newFolder(t, "in", mess)
	p := ptytest.Start(t, f.shell(`seq 20; "$FLIPBOOK" replay in; printf '$ '; read x; echo "[$x]"`), 100, 8)
	p.WaitForText("$ ")
	p.Send(keysim.Type("ls\n"))
	p.AssertExit(0)
	p.AssertRestored()
	testkit.AssertRows(t, p.Frame(), "main", "    step",
		"flipbook: the recording needs 200x50 and this terminal is 100x8: flipbook view shows it at any size", "$ ls", "[ls]")
	if term := p.Terminal(); term.Clipboard() != "" || !term.Scrollback().Contains("13") {
		t.Errorf("the clipboard is %q, and the scrollback\n%v", term.Clipboard(), term.Scrollback())
	}
}

const slowCast = `{"version":2,"width":20,"height":3}
[0.01,"o","\u001b[?25lfirst"]
[3600,"o"," second"]
`

func TestReplayKeepsTimeUntilInterrupted(t *testing.T) {
	f := newFolder(t, "in", slowCast)
	p := ptytest.Start(t, f.flipbook("replay", "in"), 30, 6)
	p.WaitForText("first")
	p.Send(keysim.Ctrl('c'))
	p.AssertExit(130)
	p.AssertRestored()
	testkit.Assert(t, p.Frame(), testkit.Lacks("second"))

	f.expect(f.flipbook("replay", "in", "--speed", "inf"), 0, "first second")
}

func TestViewOfAFile(t *testing.T) {
	var capture strings.Builder
	capture.WriteString("\x1bc\x1b[8;4;12t")
	for i := range 7 {
		fmt.Fprintf(&capture, "\r\n\x1b[32mline %d\x1b[m end", i)
	}
	f := newFolder(t, "in", capture.String())
	p := ptytest.Start(t, f.flipbook("view", "in"), 40, 6)
	p.WaitFor(testkit.HasRows("line 3 end", "line 4 end", "line 5 end", "line 6 end", "", "q quits, arrows pan · 12x4 ended · in"))
	p.WaitFor(testkit.HasStyle("line 3", tui.Style{Fg: tui.Green}))
	p.Resize(8, 2)
	p.Send(keysim.End, keysim.Right, keysim.Right)
	p.WaitFor(testkit.HasRows("ne 5 end", "ne 6 end"))
	p.Send(keysim.Home)
	p.WaitFor(testkit.HasRows("", "line 0 e"))
	p.Send(keysim.Char('q'))
	p.AssertExit(0)
	p.AssertRestored()
}

func TestViewQuitsDuringAPauseAndReportsABadFile(t *testing.T) {
	f := newFolder(t, "slow", slowCast, "bad", `{"version":2,"width":9,"height":2}`+"\n[1,]")
	p := ptytest.Start(t, f.flipbook("view", "slow"), 60, 6)
	testkit.AssertContains(t, p.WaitForText("first"), "playing")
	p.Send(keysim.Escape)
	p.AssertExit(0)

	p = ptytest.Start(t, f.flipbook("view", "bad"), 100, 6)
	p.AssertExit(1)
	testkit.AssertContains(t, p.Frame(), "line 2")
}

func TestViewOfAProgram(t *testing.T) {
	f := newFolder(t)
	const script = reportsSize + `stty raw -echo; printf '\033]2;inner\a\033[?1000;1006h\033Pq"1;1;9;6#0!9~\033\\\r\nraw '; head -c 14 | cat -v; exit 5`
	p := ptytest.Start(t, f.flipbook("view", "--", "sh", "-c", script), 30, 6)
	p.WaitForText("6 30")
	p.Resize(40, 8)
	p.WaitForText("8 40")
	f.write("stop", "")
	if frame := p.WaitForText("raw"); !p.Terminal().Modes().AltScreen || frame.Title() != "inner" {
		t.Errorf("got the title %q and the modes %+v", frame.Title(), p.Terminal().Modes())
	}
	p.WaitFor(sixel.ImageCount(1))
	p.Send(keysim.Char('q'), keysim.Ctrl('c'), keysim.Up, mousesim.Press(1, 2))
	p.AssertExit(5)
	p.AssertRestored()
	testkit.AssertContains(t, p.Frame(), "raw q^C^[[A^[[<0;2;3M")
}

// startJob has bash run the command with job control, and then run each line that is typed.
func (f folder) startJob(t *testing.T, args string) *ptytest.Program {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	// It puts its settings back, as an interactive shell does. A loop would end when a job in it stops.
	const script = `settings=$(stty -g); eval "sh -c 'echo \$\$ >pid; exec \"\$FLIPBOOK\" \"\$@\"' sh $0"
		stty $settings; next() { echo ready; read -r line && eval "$line"; }; next; next; next`
	cmd := exec.Command("bash", "-mc", script, args)
	cmd.Dir, cmd.Env = f.dir, f.flipbook().Env
	return ptytest.Start(t, cmd, 200, 20)
}

// stopJob stops the command of startJob, as another terminal's user could.
func (f folder) stopJob(t *testing.T) {
	t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(f.read("pid")))
	if err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
}

func TestAShellCanKillAStoppedCommand(t *testing.T) {
	f := newFolder(t, "in", slowCast, "waits", "echo first; read x",
		"tidies", `trap 'echo tidied; exit' TERM; echo first; while :; do read x; done`)
	const (
		again = "bg; wait %1; "
		kill  = `read pid <pid; kill %1; while kill -0 $pid 2>/dev/null; do :; done; echo "job ""gone"`
	)
	for name, tt := range map[string]struct{ args, stop, first, want string }{
		"record":               {"record -o 1 -- sh tidies", "key", "", "tidied"},
		"record after bg":      {"record -o 2 -- sh waits", "key", again, ""},
		"record from outside":  {"record -o 3 -- sh tidies", "signal", "", "tidied"},
		"record in background": {"record -o 4 -- sh waits &", "", "wait %1; ", ""},
		"replay":               {"replay in", "key", "", ""},
		"view from outside":    {"view in", "signal", "", ""},
		"view after bg":        {"view -- sh waits", "signal", again, ""},
		"view in background":   {"view in &", "", "wait %1; ", ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := f.startJob(t, tt.args)
			switch tt.stop {
			case "key":
				p.WaitForText("first")
				p.Send(keysim.Ctrl('z'))
			case "signal":
				p.WaitForText("first")
				f.stopJob(t)
			}
			p.WaitForText("ready")
			p.Send(keysim.Type(tt.first + kill + "\n"))
			p.WaitForText("job gone")
			p.AssertRestored()
			if text := p.Terminal().Transcript(); !strings.Contains(text, tt.want) {
				t.Errorf("want %q in\n%s", tt.want, text)
			}
		})
	}
}

func TestRecordTakesTheTerminalAgainAfterAnyStop(t *testing.T) {
	f := newFolder(t, "deaf", `trap 'echo ignored' TERM; echo first; until read x; do :; done; echo "got $x"`)
	for name, tt := range map[string]struct{ first, then string }{
		"fg": {"", "Stopped"}, "bg": {"bg; wait %1; ", "deaf &"}, "kill": {"kill %1; ", "ignored"},
	} {
		t.Run(name, func(t *testing.T) {
			p := f.startJob(t, "record -o "+name+" -- sh deaf")
			p.WaitForText("first")
			f.stopJob(t)
			p.WaitForText("ready")
			p.Send(keysim.Type(tt.first + "echo 'is'' done'\n"))
			p.WaitForText("is done")
			p.WaitForText(tt.then)
			p.Send(keysim.Type("fg\nmore\n"))
			p.WaitForText("got more")
		})
	}
}
