//go:build linux || darwin

package teakit1_test

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestImportAsksTheTerminalNothing(t *testing.T) {
	cmd := exec.Command(os.Args[0], "-test.run=TestInputTimeAndColour")
	cmd.Env = []string{"TERM=xterm", "NO_COLOR=1"}
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	output, _ := io.ReadAll(terminal) // which ends with an error, as the program does
	if err := cmd.Wait(); err != nil || strings.Contains(string(output), "\x1b") {
		t.Errorf("the test ended with %v, and wrote %q", err, output)
	}
}
