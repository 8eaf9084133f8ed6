//go:build !unix

package jobcontrol

import (
	"context"
	"errors"
)

// Supported is whether [Suspend] can work on this system.
const Supported = false

// Suspend returns errors.ErrUnsupported.
func Suspend() error { return errors.ErrUnsupported }

// InBackground reports false.
func InBackground(int) bool { return false }

// AwaitForeground returns at once.
func AwaitForeground(context.Context, int) error { return nil }

// FailReadsInBackground does nothing.
func FailReadsInBackground() {}
