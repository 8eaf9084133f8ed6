//go:build !linux && !darwin

package child

import "os/exec"

type settings struct{}

// Start returns ErrUnsupported, so no method of a Process is ever called.
func Start(*exec.Cmd, Size, Leftovers) (*Process, error) { return nil, ErrUnsupported }

// Read returns ErrUnsupported.
func (p *Process) Read([]byte) (int, error) { return 0, ErrUnsupported }

// Resize returns ErrUnsupported.
func (p *Process) Resize(Size) error { return ErrUnsupported }

// HasUnreadInput returns false.
func (p *Process) HasUnreadInput() bool { return false }

// ChangedSettings returns ErrUnsupported.
func (p *Process) ChangedSettings() ([]string, error) { return nil, ErrUnsupported }
