//go:build linux || darwin

package runtime

import (
	"bytes"
	"cmp"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	pipeSize = 1 << 20
	// maxSpool is how much stray output may wait for the terminal before its writers wait too.
	maxSpool = 1 << 20
)

// A pipeDiversion sends the standard streams through a pipe into a spool, a file that the keeper
// shares. Text stays there until the terminal has it, so the end of the process loses none.
type pipeDiversion struct {
	originals map[int]int // copies of the standard descriptors that were the terminal
	r, w      *os.File
	keeper    *keeper
	waker     *waker // of collect, or of a forwarder
	done      chan struct{}

	mu     sync.Mutex
	spool  *os.File
	taken  int64 // of the spool
	closed bool
}

// newDiversion returns nil if there can be no keeper, since last words matter more than a tidy
// screen. The terminal must not yet be raw. arrived is called whenever there is more to take.
func newDiversion(arrived func()) diversion {
	if !canBeOutlived(true) {
		return nil
	}
	originals, err := copyStreams()
	if err != nil {
		return nil
	}
	d := stopForwarder()
	if d == nil {
		d = new(pipeDiversion)
		if d.open(originals) != nil {
			closeCopies(originals)
			d.closeFiles()
			return nil
		}
	}
	d.originals, d.done, d.closed = originals, make(chan struct{}), false
	go d.collect(arrived)
	return d
}

// copyStreams copies the standard descriptors that are the terminal.
func copyStreams() (map[int]int, error) {
	copies := map[int]int{}
	for _, fd := range []int{unix.Stdout, unix.Stderr} {
		if isControlling(fd) {
			copied, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 3)
			if err != nil {
				closeCopies(copies)
				return nil, err
			}
			copies[fd] = copied
		}
	}
	return copies, nil
}

func closeCopies(copies map[int]int) {
	for _, copied := range copies {
		closeAll(copied)
	}
}

func (d *pipeDiversion) open(originals map[int]int) error {
	terminal, err := openTerminal(0)
	if err != nil {
		return err
	}
	defer closeAll(terminal)
	terminal = cmp.Or(originals[unix.Stderr], originals[unix.Stdout], terminal)
	settings, err := unix.IoctlGetTermios(terminal, getTermios)
	if err != nil {
		return err
	}
	if d.r, d.w, err = newStrayPipe(); err != nil {
		return err
	}
	if d.spool, err = newSpool(); err != nil {
		return err
	}
	if d.waker, err = newWaker(); err != nil {
		return err
	}
	d.keeper, err = startKeeper(terminal, d.spool, d.r, settings)
	return err
}

// collect empties the pipe, also while the loop cannot: Update itself may be the writer.
func (d *pipeDiversion) collect(arrived func()) {
	defer close(d.done)
	for room := true; ; {
		_, err := await(int(d.r.Fd()), room, false, d.waker.fd, -1)
		if lasting(err) != nil || d.waker.reset() != nil {
			return
		}
		d.mu.Lock()
		closed := d.closed
		if !closed && d.size() < maxSpool {
			moveToSpool(d.r, d.spool, d.size())
		}
		room = d.size() < maxSpool
		news := d.size() > d.taken || !room
		d.mu.Unlock()
		if closed {
			return
		}
		if news {
			arrived()
		}
	}
}

// size asks the system, since the keeper may add to the spool of a process that is stopped.
func (d *pipeDiversion) size() int64 {
	var stat unix.Stat_t
	_ = unix.Fstat(int(d.spool.Fd()), &stat)
	return stat.Size
}

func (d *pipeDiversion) untaken() []byte {
	text := make([]byte, max(d.size()-d.taken, 0))
	n, _ := d.spool.ReadAt(text, d.taken)
	return text[:n]
}

func (d *pipeDiversion) begin() {
	d.keeper.hold(nil)
	for fd := range d.originals {
		_ = unix.Dup2(int(d.w.Fd()), fd) // both are open
	}
}

func (d *pipeDiversion) end() {
	for fd, original := range d.originals {
		_ = unix.Dup2(original, fd)
	}
	d.keeper.release()
}

func (d *pipeDiversion) onDeath(undo []byte) { d.keeper.hold(undo) }

func (d *pipeDiversion) take(all bool) (text []byte, full bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if all || d.size() < maxSpool {
		moveToSpool(d.r, d.spool, d.size())
	}
	text, full = d.untaken(), d.size() >= maxSpool
	lines := text[:bytes.LastIndexByte(text, '\n')+1]
	if endless := len(text)-len(lines) >= maxSpool; !all && !endless {
		text = lines
	}
	d.taken += int64(len(text))
	return text, full
}

func (d *pipeDiversion) shown() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.taken > 0 {
		d.dropTaken()
		d.waker.wake()
	}
}

func (d *pipeDiversion) dropTaken() {
	n, _ := d.spool.WriteAt(d.untaken(), 0) // over space that the file has already
	_ = d.spool.Truncate(int64(n))
	d.taken = 0
}

func (d *pipeDiversion) close(undo []byte) {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	d.waker.wake()
	<-d.done
	closeCopies(d.originals)
	if len(undo) > 0 || !d.startForwarder() {
		d.dismiss(undo)
	}
}

func (d *pipeDiversion) dismiss(undo []byte) {
	d.keeper.dismiss(undo)
	d.closeFiles()
}

func (d *pipeDiversion) closeFiles() {
	for _, file := range []*os.File{d.r, d.w, d.spool} {
		_ = file.Close() // it may be nil, or closed already
	}
	if d.waker != nil {
		_ = d.waker.close()
	}
}
