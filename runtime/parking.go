//go:build unix

package runtime

import (
	"errors"
	"os"
	goruntime "runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// canPark is whether Go's poller is known to work with a terminal. On macOS it does not.
	canPark = goruntime.GOOS == "linux"
	// timeSlice is just short of how long Go lets a goroutine run.
	timeSlice = 9 * time.Millisecond
)

// idle is a wait for input that may be long. Go takes a goroutine that waits in system calls for
// one that runs all along, and would preempt it in the middle of a frame. So idle waits that
// way, the cheaper one, only until the time slice ends, and gets the next while nothing is due.
func (d *device) idle(deadline time.Time) error {
	now, unused := time.Now(), d.sliceEnd.IsZero()
	if unused {
		d.sliceEnd = now.Add(timeSlice)
	}
	left := max(d.sliceEnd.Sub(now), 0).Truncate(time.Millisecond)
	if ready, err := await(d.fd, true, false, d.bellFd, left); ready || err != nil {
		return err
	}
	d.sliceEnd = time.Time{}
	if !unused {
		goruntime.Gosched() // more may follow what came during this slice
		return nil
	}
	failure := d.parking.park(d.fd, deadline, func() bool {
		ready, err := await(d.fd, true, false, d.bellFd, 0)
		return ready || err != nil
	})
	d.noParking = failure != nil
	return nil
}

// A parking waits for input in Go's poller, from which a goroutine returns with a new time slice.
type parking struct {
	file atomic.Pointer[os.File] // opened on first use, since the poller takes long to start
	conn syscall.RawConn
}

// park returns when fd has new input, at the deadline, or after an interrupt. It does not
// wait if ready, which it calls once all of those would be noticed.
func (p *parking) park(fd int, deadline time.Time, ready func() bool) error {
	if p.file.Load() == nil {
		if err := p.open(fd); err != nil {
			return err
		}
	}
	if err := p.file.Load().SetReadDeadline(deadline); err != nil {
		return err
	}
	parked := false
	err := p.conn.Read(func(uintptr) bool {
		woken := parked
		parked = true
		return woken || ready()
	})
	if err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		return nil
	}
	return err
}

func (p *parking) open(fd int) error {
	dup, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("fcntl", err)
	}
	file := os.NewFile(uintptr(dup), devicePath)
	p.file.Store(file)
	p.conn, err = file.SyscallConn()
	return err
}

// interrupt may be called from any goroutine.
func (p *parking) interrupt() {
	if file := p.file.Load(); file != nil {
		_ = file.SetReadDeadline(atOnce) // fails only once the file is closed
	}
}

func (p *parking) close() error {
	if file := p.file.Swap(nil); file != nil {
		return file.Close()
	}
	return nil
}
