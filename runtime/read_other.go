//go:build unix && !linux

package runtime

import "syscall"

func readNonblocking(fd int, p []byte) (int, error) { return syscall.Read(fd, p) }
