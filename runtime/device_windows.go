package runtime

import (
	"errors"
	"os"

	"github.com/gdamore/tcell/v2"
)

var resizeSignals, resumeSignals []os.Signal

// A console is the process's console.
type console struct{ *ttyPort }

func openDevice(resized func()) (port, error) {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, err
	}
	return console{newTtyPort(newUserTty(tty), resized)}, nil
}

func (c console) close() error { return errors.Join(c.ttyPort.close(), c.tty.Close()) }

func (console) streams() (in, out *os.File, done func(), err error) {
	if in, err = os.OpenFile("CONIN$", os.O_RDWR, 0); err != nil {
		return nil, nil, nil, err
	}
	if out, err = os.OpenFile("CONOUT$", os.O_RDWR, 0); err != nil {
		return nil, nil, nil, errors.Join(err, in.Close())
	}
	return in, out, func() { _, _ = in.Close(), out.Close() }, nil
}
