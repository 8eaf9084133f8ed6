package runtime

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// await waits until fd can be read or written, as asked, or bell can be read, which it
// reports. A negative timeout is none. On macOS only select works with /dev/tty.
func await(fd int, read, write bool, bell int, timeout time.Duration) (rung bool, err error) {
	count := max(fd, bell) + 1
	if count > unix.FD_SETSIZE {
		return false, os.NewSyscallError("select", unix.EMFILE)
	}
	var reads, writes unix.FdSet
	reads.Set(bell)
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
	_, err = unix.Select(count, &reads, &writes, nil, limit)
	return err == nil && reads.IsSet(bell), os.NewSyscallError("select", err)
}
