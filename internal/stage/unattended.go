package stage

// An Unattended widget has work to do even if it never gets the focus, and so is of no use outside Route.
// It says so by embedding [UnattendedMark].
type Unattended interface{ unattended() }

// UnattendedMark implements [Unattended].
type UnattendedMark struct{}

func (UnattendedMark) unattended() {}
