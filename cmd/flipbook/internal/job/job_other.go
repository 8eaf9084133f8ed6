//go:build !linux && !darwin

package job

import (
	"os"
	"os/exec"

	"github.com/flipbook/flipbook/internal/child"
)

// Stopped is never sent.
var Stopped os.Signal

// Start returns [child.ErrUnsupported].
func Start(*exec.Cmd, child.Options) (*child.Process, error) { return nil, child.ErrUnsupported }

// Lead returns a failing status.
func Lead([]string) int { return 1 }
