//go:build linux || darwin

package child

import (
	"io"
	"os/exec"
	"testing"
)

func TestTheExitIsKnownAtTheEndOfOutput(t *testing.T) {
	p, err := Start(exec.Command("sh", "-c", "exec <&- >&- 2>&-; sleep 0.05; exit 3"), Options{Size: Size{Width: 9, Height: 2}})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	p.slave.Close() // so the terminal ends before the program, as it does on macOS
	if _, err := io.ReadAll(p); err != nil || p.State() == nil || ExitCode(p.State()) != 3 {
		t.Errorf("got %v and the state %v", err, p.State())
	}
}
