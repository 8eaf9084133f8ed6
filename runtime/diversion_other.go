//go:build !linux && !darwin

package runtime

// newDiversion returns nil: with no keeper, last words are safe only on the terminal itself.
func newDiversion(func()) diversion { return nil }
