package runtime

import (
	"errors"

	"golang.org/x/sys/unix"
)

// hasBlockedReader relies on the lock that Linux gives a read for as long as it waits.
func (d *device) hasBlockedReader() bool {
	_, err := unix.Read(d.fd, nil)
	return errors.Is(err, unix.EAGAIN)
}

func (d *device) signalCtrlC() error {
	settings, err := unix.IoctlGetTermios(d.fd, unix.TCGETS)
	if err != nil {
		return err
	}
	settings.Lflag |= unix.ISIG | unix.NOFLSH
	settings.Cc[unix.VINTR], settings.Cc[unix.VQUIT], settings.Cc[unix.VSUSP] = 'C'&0x1f, 0, 0
	return unix.IoctlSetTermios(d.fd, unix.TCSETS, settings)
}
