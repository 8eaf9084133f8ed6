//go:build linux

// Package pty compares whole programs on a real pseudo-terminal. Each program, in a folder of
// its own, shows "key: " and the last key. Times are medians.
package pty

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/flipbook/flipbook/testkit/vt"
)

var (
	programs = []string{"flipbook", "tcell", "bubbletea"}
	binaries string
)

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "pty"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binaries)
	if out, err := exec.Command("go", "build", "-o", binaries, "./...").CombinedOutput(); err != nil {
		log.Panicf("%v: %s", err, out)
	}
	m.Run()
}

// A run is a program on an 80×24 terminal.
type run struct {
	b        *testing.B
	cmd      *exec.Cmd
	line     *os.File
	terminal *vt.Terminal
	watchdog *time.Timer
	buf      [4096]byte
}

// start returns a program that shows its first frame, and how long that took.
func start(b *testing.B, command ...string) (*run, time.Duration) {
	r := &run{b: b, cmd: exec.Command(command[0], command[1:]...), terminal: vt.New(80, 24)}
	r.cmd.Env = []string{"TERM=xterm-256color", "LANG=C.UTF-8"}
	began := time.Now()
	var err error
	r.line, err = pty.StartWithSize(r.cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		b.Fatal(err)
	}
	// Reads have no limit of their own.
	r.watchdog = time.AfterFunc(10*time.Minute, func() { _ = r.cmd.Process.Kill() })
	return r, r.await('_').Sub(began)
}

// await returns when the screen shows key, with the time at which the key's byte was read.
func (r *run) await(key byte) (arrived time.Time) {
	for want := "key: " + string(key); arrived.IsZero() || r.terminal.Frame().Text() != want; {
		n, err := r.line.Read(r.buf[:])
		if arrived.IsZero() && bytes.IndexByte(r.buf[:max(n, 0)], key) >= 0 {
			arrived = time.Now()
		}
		if err != nil {
			r.b.Fatalf("waiting for %q: %v\n%v", want, err, r.terminal.Frame())
		}
		_, _ = r.terminal.Write(r.buf[:n])
		if replies := r.terminal.TakeReplies(); len(replies) > 0 {
			r.write(replies...)
		}
	}
	return arrived
}

func (r *run) write(p ...byte) {
	if _, err := r.line.Write(p); err != nil {
		r.b.Fatal(err)
	}
}

func (r *run) press(key byte) time.Duration {
	began := time.Now()
	r.write(key)
	return r.await(key).Sub(began)
}

func (r *run) stop() {
	r.watchdog.Stop()
	_ = r.cmd.Process.Kill()
	_ = r.cmd.Wait()
	_ = r.line.Close()
}

// inTurns reports the median of each program's times. The programs take short turns in random
// order, since a machine's speed drifts by more than they differ.
func inTurns(b *testing.B, programs []string, turn func(program string) []time.Duration) {
	times := make([][]time.Duration, len(programs))
	for b.Loop() {
		for _, i := range rand.Perm(len(programs)) {
			times[i] = append(times[i], turn(programs[i])...)
		}
	}
	for i, program := range programs {
		slices.Sort(times[i])
		b.ReportMetric(float64(times[i][len(times[i])/2]), program+"-ns/op")
	}
	b.ReportMetric(0, "ns/op")
}

func BenchmarkStartToFirstFrame(b *testing.B) {
	inTurns(b, programs, func(program string) []time.Duration {
		r, took := start(b, filepath.Join(binaries, program))
		r.stop()
		return []time.Duration{took}
	})
}

// typeSlowly times keys that come at a typist's pace, so each finds the program asleep and its caches cold.
func (r *run) typeSlowly() (times []time.Duration) {
	for i := range 7 {
		time.Sleep(time.Duration(30+15*i) * time.Millisecond)
		times = append(times, r.press("#&"[i%2]))
	}
	return times
}

func BenchmarkKeyToOutput(b *testing.B) {
	inTurns(b, programs, func(program string) []time.Duration {
		r, _ := start(b, filepath.Join(binaries, program))
		defer r.stop()
		return r.typeSlowly()
	})
}

var switchCount = regexp.MustCompile(`(?m)^voluntary_ctxt_switches:\s*(\d+)`)

// sleeps returns how often the threads of the program have gone to sleep.
func (r *run) sleeps() (total int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", r.cmd.Process.Pid))
	for _, path := range threads {
		status, _ := os.ReadFile(path)
		if match := switchCount.FindSubmatch(status); match != nil {
			n, _ := strconv.Atoi(string(match[1]))
			total += n
		}
	}
	if total == 0 {
		r.b.Fatal("/proc has no count of context switches")
	}
	return total
}

func BenchmarkIdleWakeups(b *testing.B) {
	for _, program := range programs {
		b.Run(program, func(b *testing.B) {
			r, _ := start(b, filepath.Join(binaries, program))
			defer r.stop()
			r.press('#')
			time.Sleep(300 * time.Millisecond) // for Go's own threads to settle
			before := r.sleeps()
			for b.Loop() {
				time.Sleep(100 * time.Millisecond)
			}
			b.ReportMetric(float64(r.sleeps()-before)/b.Elapsed().Seconds(), "wakeups/s")
			b.ReportMetric(0, "ns/op")
		})
	}
}
