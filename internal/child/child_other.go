//go:build !linux && !darwin

package child

import (
	"os"
	"os/exec"
)

type settings struct{}

// Signals holds the signals that a script can send, by name. Here none is ever sent, but a script that
// names one is as valid as anywhere.
var Signals = map[string]os.Signal{
	"HUP": nil, "INT": nil, "QUIT": nil, "KILL": nil, "TERM": nil, "USR1": nil, "USR2": nil, "STOP": nil, "CONT": nil, "WINCH": nil,
}

// SizeOf returns ErrUnsupported.
func SizeOf(*os.File) (Size, error) { return Size{}, ErrUnsupported }

// Start returns ErrUnsupported, so no method of a Process is ever called.
func Start(*exec.Cmd, Options) (*Process, error) { return nil, ErrUnsupported }

// Read returns ErrUnsupported.
func (p *Process) Read([]byte) (int, error) { return 0, ErrUnsupported }

// Resize returns ErrUnsupported.
func (p *Process) Resize(Size) error { return ErrUnsupported }

// HasUnreadInput returns false.
func (p *Process) HasUnreadInput() bool { return false }

// ChangedSettings returns ErrUnsupported.
func (p *Process) ChangedSettings() ([]string, error) { return nil, ErrUnsupported }

// Echoes returns false.
func (p *Process) Echoes() bool { return false }

// Interrupts returns false.
func (p *Process) Interrupts() bool { return false }

// DiscardInput does nothing.
func (p *Process) DiscardInput() {}

// HoldsPartialLine returns false.
func (p *Process) HoldsPartialLine() bool { return false }
