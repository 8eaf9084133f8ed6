package runtime

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/render"
)

func TestOnlyAKnownTerminalIsTakenToReflow(t *testing.T) {
	for env, want := range map[string]render.Reflow{
		"TERM=xterm-256color":                                0,
		"TERM=xterm XTERM_VERSION=379 VTE_VERSION=7000":      0,
		"TERM=st-256color TERM_PROGRAM=vscode":               0,
		"TERM=xterm-256color KONSOLE_VERSION=200800":         0,
		"TERM=xterm-256color KONSOLE_VERSION=221203":         render.Rewraps,
		"TERM=screen TMUX=/tmp/socket KONSOLE_VERSION=22120": reflowers["tmux"],
		"TERM=screen TMUX=/tmp/socket STY=1.pts":             reflowers["screen"],
		"TERM=xterm-kitty":                                   reflowers["kitty"],
	} {
		if got := reflowOf(strings.Fields(env)); got != want {
			t.Errorf("%s reflows as %b, want %b", env, got, want)
		}
	}
	if got := reflowNamed("XTerm(379)"); got != 0 {
		t.Errorf("xterm reflows as %b", got)
	}
}

func TestVTEIsKnownByItsAttributesUnlessItIsNamedOtherwise(t *testing.T) {
	for name, want := range map[string]render.Reflow{"": reflowers["vte"], "XTerm(379)": 0} {
		var p probe
		p.named(name)
		if p.recognize(input.DeviceAttributes{VTE: true}); p.reflow != want {
			t.Errorf("%q reflows as %b, want %b", name, p.reflow, want)
		}
	}
}
