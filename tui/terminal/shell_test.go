//go:build unix

package terminal_test

import (
	"slices"
	"testing"

	"github.com/flipbook/flipbook/tui/terminal"
)

func TestShell(t *testing.T) {
	for set, want := range map[string]string{"": "/bin/sh", "/my shells/fish": "/my shells/fish"} {
		t.Setenv("SHELL", set)
		if got := terminal.Shell(); !slices.Equal(got, []string{want}) {
			t.Errorf("SHELL=%s: got %q", set, got)
		}
	}
}
