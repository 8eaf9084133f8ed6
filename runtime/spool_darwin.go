package runtime

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const getTermios = unix.TIOCGETA

func newSpool() (*os.File, error) {
	file, err := os.CreateTemp("", "flipbook-stray-output")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// newStrayPipe returns sockets, since those can be read without taking anything.
func newStrayPipe() (r, w *os.File, err error) {
	ends, err := socketPair()
	if err != nil {
		return nil, nil, err
	}
	_ = unix.SetsockoptInt(ends[0], unix.SOL_SOCKET, unix.SO_RCVBUF, pipeSize) // a smaller one works too
	_ = unix.SetsockoptInt(ends[1], unix.SOL_SOCKET, unix.SO_SNDBUF, pipeSize)
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}

// moveToSpool moves what waits in pipe to offset in spool. If the process ends meanwhile, each
// byte is in at least one of the two.
func moveToSpool(pipe, spool *os.File, offset int64) {
	var buf [32 << 10]byte
	for end := offset + pipeSize; offset < end; {
		n, _, _ := unix.Recvfrom(int(pipe.Fd()), buf[:], unix.MSG_PEEK|unix.MSG_DONTWAIT)
		if n <= 0 {
			return
		}
		written, _ := spool.WriteAt(buf[:n], offset)
		_, _ = pipe.Read(buf[:n]) // on a full disk, losing it is better than blocking every writer
		if offset += int64(written); written < n {
			return
		}
	}
}

func signalWrites(*os.File, int) {}

func delayExit(bool) []int { return nil }
