package runtime

import (
	"os"
	"time"
)

// A port is a terminal whose reads and writes never wait, so that one goroutine can serve it
// and the app. Only wake may be called from another.
type port interface {
	start() error // enters raw mode
	stop() error  // leaves it, if it was entered
	close() error
	size() (WindowSize, error)

	read(p []byte) (int, error)
	// write reports how much of p the terminal has taken. The next call must begin with the rest.
	write(p []byte) (int, error)
	// wait returns when a read or write that is asked for can make progress, when wake has been
	// called since the last wait, or at the deadline unless that is zero. It may return sooner.
	wait(deadline time.Time, read, write bool) error
	wake()

	// streams returns the terminal as a child's standard streams, which are valid until done.
	streams() (in, out *os.File, done func(), err error)
}

// A contestedPort is a terminal that the app's code, or its child, may be reading too.
type contestedPort interface {
	hasBlockedReader() bool
	// signalCtrlC makes that key send SIGINT, whoever reads, until the next start or stop.
	signalCtrlC() error
}

// A jobPort is a terminal that a shell can take from the process.
type jobPort interface{ descriptor() int }
