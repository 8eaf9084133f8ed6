package widget

import "unsafe"

// sameFunc reports whether two values of a function type are the same closure, so that what one
// has answered holds for the other. Go has no == for them, and reflect compares only their code,
// which closures over different values share.
func sameFunc[F any](a, b F) bool {
	return *(*unsafe.Pointer)(unsafe.Pointer(&a)) == *(*unsafe.Pointer)(unsafe.Pointer(&b))
}
