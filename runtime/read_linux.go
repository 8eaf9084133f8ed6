package runtime

import (
	"syscall"
	"unsafe"
)

// readNonblocking is syscall.Read without telling Go's scheduler, which would first wake its
// monitor thread. The size check that follows any input does that, before the app's code runs.
// The answer to a key after a pause then comes about 5 µs sooner.
func readNonblocking(fd int, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(syscall.SYS_READ, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if errno != 0 {
		return -1, errno
	}
	return int(n), nil
}
