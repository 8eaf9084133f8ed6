package runtime

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// A forwarder passes on what children write to the pipe of a Run that has ended, until they close it or
// the next Run takes the diversion over. The keeper's cat could not be stopped without losing lines.
type forwarder struct {
	waker    *waker
	kept     chan *pipeDiversion // closed if the diversion has been
	unwanted chan struct{}       // closed when nobody waits for kept any more
}

// forwarding is guarded by controllingInUse.
var forwarding *forwarder

// startForwarder closes the process's own end of the pipe, and reports whether a forwarder now has d.
func (d *pipeDiversion) startForwarder() bool {
	setAsync(d.r, false) // a crash dump now goes to the terminal, so the keeper need not hear of writes
	_ = d.w.Close()
	if isSpent(d.r) || d.waker.reset() != nil {
		return false
	}
	terminal, err := openTerminal(0) // only a write that blocks keeps other writers out of its lines
	if err != nil {
		return false
	}
	f := &forwarder{waker: d.waker, kept: make(chan *pipeDiversion), unwanted: make(chan struct{})}
	forwarding = f
	go func() {
		defer close(f.kept)
		defer closeAll(terminal)
		if d.passOn(terminal) && d.reopen() == nil {
			select {
			case f.kept <- d:
				return
			case <-f.unwanted:
			}
		}
		d.dismiss(nil)
	}()
	return true
}

// stopForwarder returns the diversion of an earlier Run. That is nil if no child holds its pipe, or if
// the forwarder is stuck on a stalled terminal, and then leaves the pipe to its keeper.
func stopForwarder() *pipeDiversion {
	f := forwarding
	if f == nil {
		return nil
	}
	forwarding = nil
	defer close(f.unwanted)
	f.waker.wake()
	select {
	case d := <-f.kept:
		return d
	case <-time.After(outputPatience):
		return nil
	}
}

// passOn copies the pipe to the terminal through the spool, and reports whether the waker ended that.
// The system moves the spool's offset as the terminal takes the text, and the keeper starts from that
// offset, so the end of the process neither loses nor repeats any.
func (d *pipeDiversion) passOn(terminal int) (woken bool) {
	buf := make([]byte, 4<<10)
	for !d.waker.woken.Load() {
		var err error
		switch n := d.nextLines(buf); {
		case n > 0:
			_, err = unix.Sendfile(terminal, int(d.spool.Fd()), nil, n)
		case isSpent(d.r):
			return false
		default:
			d.dropSent()
			_, err = await(int(d.r.Fd()), true, false, d.waker.fd, -1)
			moveToSpool(d.r, d.spool, d.size())
		}
		if lasting(err) != nil {
			return false
		}
	}
	d.dropSent()
	return true
}

func (d *pipeDiversion) sent() int64 {
	offset, _ := d.spool.Seek(0, io.SeekCurrent)
	return offset
}

// nextLines returns how much to send: no more than fits buf, and no part of a line if that can be helped.
func (d *pipeDiversion) nextLines(buf []byte) int {
	n, _ := d.spool.ReadAt(buf, d.sent())
	return cmp.Or(bytes.LastIndexByte(buf[:n], '\n')+1, n)
}

// dropSent takes what passOn has sent out of the spool.
func (d *pipeDiversion) dropSent() {
	d.taken = d.sent()
	d.dropTaken()
	_, _ = d.spool.Seek(0, io.SeekStart)
}

// reopen gives the process an end of the pipe again.
func (d *pipeDiversion) reopen() error {
	fd, err := unix.Open("/proc/self/fd/"+strconv.Itoa(int(d.r.Fd())), unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err == nil {
		d.w = os.NewFile(uintptr(fd), "pipe")
		setAsync(d.r, true)
	}
	return err
}

// isSpent reports whether a pipe is empty and has no writer.
func isSpent(pipe *os.File) bool {
	fds := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	_, _ = unix.Poll(fds, 0)
	return fds[0].Revents == unix.POLLHUP
}
