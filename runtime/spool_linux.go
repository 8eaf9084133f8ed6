package runtime

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

const getTermios = unix.TCGETS

func newSpool() (*os.File, error) {
	fd, err := unix.MemfdCreate("flipbook-stray-output", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "spool"), nil
}

func newStrayPipe() (r, w *os.File, err error) {
	if r, w, err = blockingPipe(); err == nil {
		_, _ = unix.FcntlInt(w.Fd(), unix.F_SETPIPE_SZ, pipeSize) // a smaller one works too
		setAsync(r, true)
	}
	return r, w, err
}

// moveToSpool moves what waits in pipe to offset in spool. If the process ends meanwhile, each
// byte is in one of the two.
func moveToSpool(pipe, spool *os.File, offset int64) {
	_, _ = unix.Splice(int(pipe.Fd()), nil, int(spool.Fd()), &offset, pipeSize, unix.SPLICE_F_NONBLOCK)
}

// signalWrites has each write to the pipe send SIGIO to a process group.
func signalWrites(pipe *os.File, group int) {
	_, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETOWN, -group)
}

// setAsync turns the signals of signalWrites on or off.
func setAsync(pipe *os.File, on bool) {
	flags := 0
	if on {
		flags = unix.O_ASYNC
	}
	_, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETFL, flags)
}

// delayExit returns descriptors that are slow to close, or none. Linux often takes 5 to 15 ms to drop an
// inotify watch, after it has told the keeper of our end and before it tells our parent. So the keeper
// is nearly always done when a shell reads the terminal's settings, or a parent closes the terminal.
//
// A user has only 128 inotify instances by default, so it takes one, unless the terminal may close
// with the process and a late keeper would lose the last words.
func delayExit(terminalCloses bool) (fds []int) {
	count := 1
	if terminalCloses {
		count = 5
	}
	for range count {
		fd, err := unix.InotifyInit1(unix.IN_CLOEXEC)
		if err != nil {
			break
		}
		if watchNewPipe(fd) != nil {
			closeAll(fd)
			break
		}
		fds = append(fds, fd)
	}
	return fds
}

// watchNewPipe gives an inotify instance a file that nothing else watches, since a file's last watch is the
// most likely to be slow to drop. The watch outlasts the pipe's descriptors.
func watchNewPipe(inotify int) error {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return err
	}
	defer closeAll(ends[:]...)
	_, err := unix.InotifyAddWatch(inotify, "/proc/self/fd/"+strconv.Itoa(ends[0]), unix.IN_DELETE_SELF)
	return err
}
