package tcellkit

import (
	"os"
	"sync"

	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/flipbook/flipbook/tui"
)

// overrides are the variables that tcell reads while a screen runs, with the values that a driver needs.
var overrides = map[string]string{"LC_ALL": "C.UTF-8", "NO_COLOR": "", "TCELL_TRUECOLOR": "", "TCELL_ALTSCREEN": ""}

var environment struct {
	sync.Mutex
	calls   int // that are under way, in any test
	restore []func() error
}

// overrideEnvironment lasts until every call of it has been undone.
func overrideEnvironment() (undo func()) {
	e := &environment
	e.Lock()
	defer e.Unlock()
	e.calls++
	for name, value := range overrides {
		switch old, set := os.LookupEnv(name); {
		case old == value:
			continue
		case set:
			e.restore = append(e.restore, func() error { return os.Setenv(name, old) })
		default:
			e.restore = append(e.restore, func() error { return os.Unsetenv(name) })
		}
		_ = os.Setenv(name, value) // which fails only for a bad name
	}
	return func() {
		e.Lock()
		defer e.Unlock()
		if e.calls--; e.calls == 0 {
			for _, restore := range e.restore {
				_ = restore()
			}
			e.restore = nil
		}
	}
}

// xterm is copied once, because looking it up writes to tcell's own entry.
var xterm = sync.OnceValue(func() terminfo.Terminfo {
	entry, err := terminfo.LookupTerminfo("xterm-256color")
	if err != nil {
		panic("testkit: tcell was built without xterm-256color: " + err.Error())
	}
	return *entry
})

// describeTerminal returns an xterm with the given colours, whatever COLORTERM says.
func describeTerminal(depth tui.ColorDepth) *terminfo.Terminfo {
	entry := xterm()
	entry.SetFgRGB, entry.SetBgRGB, entry.SetFgBgRGB = "", "", ""
	switch depth {
	case tui.NoColor:
		entry.Colors = 0
	case tui.Colors16:
		entry.Colors = 16
	case tui.TrueColor:
		entry.SetFgRGB, entry.SetBgRGB = "\x1b[38;2;%p1%d;%p2%d;%p3%dm", "\x1b[48;2;%p1%d;%p2%d;%p3%dm"
	}
	return &entry
}
