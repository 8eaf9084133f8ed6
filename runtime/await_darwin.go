package runtime

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// await waits until fd can be read or written, as asked, or waker can be read, and reports
// whether that is so. A negative timeout is none. On macOS only select works with /dev/tty.
func await(fd int, read, write bool, waker int, timeout time.Duration) (bool, error) {
	count := max(fd, waker) + 1
	if count > unix.FD_SETSIZE {
		return false, os.NewSyscallError("select", unix.EMFILE)
	}
	var reads, writes unix.FdSet
	reads.Set(waker)
	if read {
		reads.Set(fd)
	}
	if write {
		writes.Set(fd)
	}
	var limit *unix.Timeval
	if timeout >= 0 {
		limit = new(unix.NsecToTimeval(timeout.Nanoseconds()))
	}
	n, err := unix.Select(count, &reads, &writes, nil, limit)
	return n > 0, os.NewSyscallError("select", err)
}
