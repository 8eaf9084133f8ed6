package runtime

import (
	"errors"
	"fmt"
	"sync/atomic"
)

// controllingInUse keeps two apps from sharing the one controlling terminal.
var controllingInUse atomic.Bool

func openControlling(resized func()) (port, error) {
	if controllingInUse.Swap(true) {
		return nil, errors.New("flipbook: another Run is using the controlling terminal")
	}
	p, err := openDevice(resized)
	if err != nil {
		controllingInUse.Store(false)
		return nil, fmt.Errorf("%w: %w", ErrNoTerminal, err)
	}
	return p, nil
}

// closePort closes the terminal, and frees it for another Run if it is the controlling one.
func (s *session) closePort() error {
	if s.tty == nil {
		defer controllingInUse.Store(false)
	}
	s.closeDiversion()
	return s.port.close()
}
