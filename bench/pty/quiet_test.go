//go:build linux

package pty

import (
	"errors"
	"io"
	"os"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A quietFile waits as a terminal written in C does, on one thread. It makes raw calls because
// after time.Sleep or a blocking Read, Go wakes two more threads of the harness, which then
// take turns on the cores with the program being timed.
type quietFile struct{ fd int }

// newQuietFile takes f over. Closing f takes it out of Go's poller, whose thread would otherwise
// wake whenever either side reads or writes.
func newQuietFile(f *os.File) (io.ReadWriteCloser, error) {
	fd, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	return quietFile{fd}, errors.Join(err, f.Close())
}

// sleepQuietly is time.Sleep for the thread that uses a quietFile.
func sleepQuietly(pause time.Duration) {
	// Go would preempt a goroutine that spent longer in a raw call, just as the key is sent.
	raw := min(pause, 8*time.Millisecond)
	time.Sleep(pause - raw)
	runtime.Gosched()
	for left := unix.NsecToTimespec(int64(raw)); ; {
		if _, _, errno := unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&left)), uintptr(unsafe.Pointer(&left)), 0); errno != unix.EINTR {
			return
		}
	}
}

func (f quietFile) Close() error { return unix.Close(f.fd) }

func (f quietFile) Write(p []byte) (int, error) { return f.transfer(unix.SYS_WRITE, p) }

func (f quietFile) Read(p []byte) (int, error) {
	fd, patience := unix.PollFd{Fd: int32(f.fd), Events: unix.POLLIN}, unix.NsecToTimespec(int64(time.Minute))
	for {
		ready, _, errno := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&fd)), 1, uintptr(unsafe.Pointer(&patience)), 0, 0, 0)
		switch {
		case errno == unix.EINTR:
		case errno != 0:
			return 0, errno
		case ready == 0:
			return 0, os.ErrDeadlineExceeded
		default:
			return f.transfer(unix.SYS_READ, p)
		}
	}
}

func (f quietFile) transfer(call uintptr, p []byte) (int, error) {
	n, _, errno := unix.RawSyscall(call, uintptr(f.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
