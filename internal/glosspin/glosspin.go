// Package glosspin sets and reads lipgloss's default renderer without letting it ask the terminal.
package glosspin

import (
	"reflect"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// pin is shared by the Runs in progress.
var pin struct {
	sync.Mutex
	runs    int
	restore func()
}

// Pin sets lipgloss's default renderer to true colour, and to a dark background unless the
// program has chosen one, until the last Run has called unpin. Left alone, lipgloss strips all
// style when standard output is no terminal, and reads the app's input to learn the background.
func Pin() (unpin func()) {
	pin.Lock()
	defer pin.Unlock()
	if pin.runs++; pin.runs == 1 {
		pin.restore = pinRenderer(lipgloss.DefaultRenderer())
	}
	return func() {
		pin.Lock()
		defer pin.Unlock()
		if pin.runs--; pin.runs == 0 {
			pin.restore()
		}
	}
}

// IsLight reports whether the program has chosen a light background.
func IsLight() bool {
	r := lipgloss.DefaultRenderer()
	mu := field[sync.RWMutex](r, "mtx")
	mu.RLock()
	defer mu.RUnlock()
	return *field[bool](r, "explicitBackgroundColor") && !*field[bool](r, "hasDarkBackground")
}

// pinRenderer works on r's private fields. Styles point to r, so another renderer cannot stand in
// for it; its getters ask the terminal, and its setters cannot be undone. lipgloss v1 is frozen.
func pinRenderer(r *lipgloss.Renderer) (restore func()) {
	mu := field[sync.RWMutex](r, "mtx")
	profile, profileSet := field[termenv.Profile](r, "colorProfile"), field[bool](r, "explicitColorProfile")
	dark, darkSet := field[bool](r, "hasDarkBackground"), field[bool](r, "explicitBackgroundColor")

	mu.Lock()
	defer mu.Unlock()
	oldProfile, oldProfileSet, oldDark, oldDarkSet := *profile, *profileSet, *dark, *darkSet
	*profile, *profileSet = termenv.TrueColor, true
	*dark, *darkSet = oldDark || !oldDarkSet, true
	return func() {
		mu.Lock()
		defer mu.Unlock()
		*profile, *profileSet, *dark, *darkSet = oldProfile, oldProfileSet, oldDark, oldDarkSet
	}
}

func field[T any](r *lipgloss.Renderer, name string) *T {
	f := reflect.ValueOf(r).Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Interface().(*T)
}
