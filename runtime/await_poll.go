//go:build unix && !darwin

package runtime

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// await waits until fd can be read or written, as asked, or waker can be read, and reports
// whether that is so. A negative timeout is none.
func await(fd int, read, write bool, waker int, timeout time.Duration) (bool, error) {
	fds := [2]unix.PollFd{{Fd: int32(fd)}, {Fd: int32(waker), Events: unix.POLLIN}}
	if read {
		fds[0].Events |= unix.POLLIN
	}
	if write {
		fds[0].Events |= unix.POLLOUT
	}
	millis := -1
	if timeout >= 0 {
		millis = int((timeout + time.Millisecond - 1) / time.Millisecond)
	}
	n, err := unix.Poll(fds[:], millis)
	return n > 0, os.NewSyscallError("poll", err)
}
