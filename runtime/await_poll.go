//go:build unix && !darwin

package runtime

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// await waits until fd can be read or written, as asked, or bell can be read, which it
// reports. A negative timeout is none.
func await(fd int, read, write bool, bell int, timeout time.Duration) (rung bool, err error) {
	fds := [2]unix.PollFd{{Fd: int32(fd)}, {Fd: int32(bell), Events: unix.POLLIN}}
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
	_, err = unix.Poll(fds[:], millis)
	return err == nil && fds[1].Revents != 0, os.NewSyscallError("poll", err)
}
