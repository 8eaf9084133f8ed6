//go:build unix && !linux

package runtime

import "golang.org/x/sys/unix"

func readNow(fd int, p []byte) (int, error) { return unix.Read(fd, p) }

func writeNow(fd int, p []byte) (int, error) { return unix.Write(fd, p) }

func sizeNow(fd int, ws *unix.Winsize) error {
	got, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
	if err == nil {
		*ws = *got
	}
	return err
}
