//go:build !unix

package jobcontrol

import "errors"

// Supported is whether [Suspend] can work on this system.
const Supported = false

// Suspend returns errors.ErrUnsupported.
func Suspend() error { return errors.ErrUnsupported }
