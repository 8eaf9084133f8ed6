package runtime

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These calls lie between a key and its answer, and never wait. They are raw because Go takes a
// thread that has just left a long poll for a stuck one, and would hand its work over during each.

func readNow(fd int, p []byte) (int, error) { return transferNow(unix.SYS_READ, fd, p) }

func writeNow(fd int, p []byte) (int, error) { return transferNow(unix.SYS_WRITE, fd, p) }

func transferNow(call uintptr, fd int, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

func sizeNow(fd int, ws *unix.Winsize) error {
	if _, _, errno := syscall.RawSyscall(unix.SYS_IOCTL, uintptr(fd), unix.TIOCGWINSZ, uintptr(unsafe.Pointer(ws))); errno != 0 {
		return errno
	}
	return nil
}
