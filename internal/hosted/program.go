// Package hosted is the program in a terminal pane: its emulator, the input that waits for it, and its
// process. There is no process until Run is called, which under the test driver is never.
package hosted

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/internal/input"
)

const (
	maxInput   = input.MaxPaste + 1<<20 // bytes that may wait for the program
	inputPiece = 1024                   // bytes that are written at once
	maxReplies = 1 << 20                // with more than this waiting, queries get no answer

	// changeGap is the least time between reports of a flood, and seenWait the longest that a
	// report holds back the next.
	changeGap = 4 * time.Millisecond
	seenWait  = 250 * time.Millisecond
	// updateWait is how long a synchronized update may hold the screen still.
	updateWait = time.Second

	// CannotStart is the status of a program that never ran, as in a shell.
	CannotStart = 127
)

// ErrBacklog is the error for input that a program is too far behind to be given.
var ErrBacklog = fmt.Errorf("input refused: the program would have over %d MiB of it to read", maxInput>>20)

// A Program is one run of a command. It is safe for concurrent use.
type Program struct {
	Command  []string
	Dir      string
	Env      []string
	Terminal *emulator.Terminal

	typed, seen chan struct{} // each holds a token

	once   sync.Once
	status int
	err    error

	mu      sync.Mutex
	input   []byte
	process *child.Process // nil until it starts
}

// New returns a program that has yet to run. A nil env is that of this process.
func New(command []string, dir string, env []string, terminal *emulator.Terminal) *Program {
	return &Program{
		Command: slices.Clone(command), Dir: dir, Env: slices.Clone(env), Terminal: terminal,
		typed: make(chan struct{}, 1), seen: make(chan struct{}, 1),
	}
}

func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Print gives the terminal output, and queues the answers to its queries.
func (p *Program) Print(output []byte) {
	_, _ = p.Terminal.Write(output) // never fails
	p.queue(p.Terminal.TakeReplies(), maxReplies)
}

// Type queues input, whole or not at all. It never waits for the program.
func (p *Program) Type(data []byte) error {
	if string(data) == "\x03" {
		p.clearWayForInterrupt()
	}
	if !p.queue(data, maxInput) {
		return ErrBacklog
	}
	return nil
}

// clearWayForInterrupt drops now the unread input that Ctrl+C would drop, since it might never get past it.
func (p *Program) clearWayForInterrupt() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.process != nil && (len(p.input) > inputPiece || p.process.HasUnreadInput()) && p.process.Interrupts() {
		p.input = nil
		p.process.DiscardInput()
	}
}

func (p *Program) queue(data []byte, limit int) bool {
	if len(data) == 0 {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.input)+len(data) > limit {
		return false
	}
	p.input = append(p.input, data...)
	notify(p.typed)
	return true
}

// TakeInput removes and returns up to limit bytes of the input that waits.
func (p *Program) TakeInput(limit int) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := min(limit, len(p.input))
	taken := p.input[:n:n]
	if p.input = p.input[n:]; len(p.input) == 0 {
		p.input = nil
	}
	return taken
}

// Resize changes the size of the terminal and of its cells, and tells the process.
func (p *Program) Resize(width, height, cellWidth, cellHeight int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Terminal.Resize(width, height)
	p.Terminal.SetCellSize(cellWidth, cellHeight)
	if p.process != nil {
		_ = p.process.Resize(p.size()) // fails only once it has ended
	}
}

func (p *Program) size() child.Size {
	width, height := p.Terminal.Size()
	cellWidth, cellHeight := p.Terminal.CellSize()
	return child.Size{Width: width, Height: height, PixelWidth: width * cellWidth, PixelHeight: height * cellHeight}
}

// Seen says that the last change has been looked at, so that Run may report the next.
func (p *Program) Seen() { notify(p.seen) }

// Run runs the process until it exits or ctx ends, and returns its status, or why it could not start.
// It calls changed after output. A second call only returns what the first did.
func (p *Program) Run(ctx context.Context, changed func()) (status int, err error) {
	p.once.Do(func() {
		process, err := p.start(ctx)
		if err != nil {
			p.status, p.err = CannotStart, fmt.Errorf("cannot start %s: %w", p.Command[0], err)
			return
		}
		p.serve(ctx, process, changed)
		if p.err = process.Close(); p.err == nil {
			p.status = child.ExitCode(process.State())
		}
	})
	return p.status, p.err
}

func (p *Program) start(ctx context.Context) (process *child.Process, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.Dir != "" { // package exec would blame the program
		if _, err := os.Stat(p.Dir); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command(p.Command[0], p.Command[1:]...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	ours := os.Environ()
	kept := slices.DeleteFunc(cmd.Environ(), func(entry string) bool { return child.DescribesTerminal(entry) && slices.Contains(ours, entry) })
	cmd.Env = append(child.Describe("flipbook"), kept...) // of two entries with one name, the later counts

	p.mu.Lock()
	defer p.mu.Unlock()
	p.process, err = child.Start(cmd, child.Options{Size: p.size(), Tethered: true})
	return p.process, err
}

// serve carries output and input until the terminal has all the output, or ctx ends.
func (p *Program) serve(ctx context.Context, process *child.Process, changed func()) {
	ctx, stop := context.WithCancel(ctx)
	printed := make(chan struct{}, 1)
	go p.writeInput(ctx, process)
	go func() {
		defer stop()
		for buf := make([]byte, 32<<10); ; {
			n, err := process.Read(buf)
			if err != nil {
				return
			}
			p.Print(buf[:n])
			notify(printed)
		}
	}()
	var stuck <-chan time.Time
	for {
		select {
		case <-printed:
		case <-stuck:
			p.Terminal.EndUpdate()
			stuck = nil
		case <-ctx.Done():
			return
		}
		if !p.Terminal.Modes().Synchronized {
			stuck = nil
		} else if stuck == nil {
			stuck = time.After(updateWait)
		}
		changed()
		gap := time.After(changeGap)
		select {
		case <-p.seen:
			<-gap
		case <-time.After(seenWait):
		case <-ctx.Done():
		}
	}
}

func (p *Program) writeInput(ctx context.Context, process *child.Process) {
	for {
		select {
		case <-p.typed:
		case <-ctx.Done():
			return
		}
		for data := p.TakeInput(inputPiece); len(data) > 0; data = p.TakeInput(inputPiece) {
			if _, err := process.Write(data); err != nil {
				return
			}
		}
	}
}
