//go:build unix

package runtime

import (
	"os"
	"syscall"
)

// SIGTSTP is not listened for: Go cannot give it its default action back.
var (
	resizeSignals = []os.Signal{syscall.SIGWINCH}
	resumeSignals = []os.Signal{syscall.SIGCONT}
)
