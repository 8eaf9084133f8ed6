package runtime

import (
	"errors"
	"fmt"
	"sync/atomic"
)

// controllingInUse keeps two apps from sharing the one controlling terminal.
var controllingInUse atomic.Bool

// controlling is the controlling terminal, for as long as it is claimed.
type controlling struct{ port }

func openControlling(resized func()) (port, error) {
	if controllingInUse.Swap(true) {
		return nil, errors.New("flipbook: another Run is using the controlling terminal")
	}
	p, err := openDevice(resized)
	if err != nil {
		controllingInUse.Store(false)
		return nil, fmt.Errorf("%w: %w", ErrNoTerminal, err)
	}
	return controlling{p}, nil
}

func (c controlling) close() error {
	defer controllingInUse.Store(false)
	return c.port.close()
}
