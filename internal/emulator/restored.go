package emulator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// CheckRestored returns nil if the program has left the terminal as it found it, apart
// from what is on the screen and where the cursor stands. Otherwise the error lists
// everything that the next program would inherit.
func (t *Terminal) CheckRestored() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	var left []string
	note := func(found bool, format string, args ...any) {
		if found {
			left = append(left, fmt.Sprintf(format, args...))
		}
	}
	note(t.screen == t.alt, "the alternate screen showing")
	note(t.held != nil, "a synchronized update unfinished")
	for _, number := range slices.Sorted(maps.Keys(privateModes)) {
		mode := privateModes[number]
		note((t.modes &^ defaultModes).has(mode.flag), "%s on (mode %d)", mode.name, number)
		note((defaultModes &^ t.modes).has(mode.flag), "%s off (mode %d)", mode.name, number)
	}
	note(t.origin, "origin mode on (mode 6)")
	note(t.modes.has(insertMode), "insert mode on")
	note(t.modes.has(newlineMode), "newline mode on")
	note(t.modifyOtherKeys != 0, "modifyOtherKeys at level %d", t.modifyOtherKeys)
	note(t.main.kitty != 0 || len(t.main.kittyStack) > 0, "kitty keyboard flags on the main screen")
	note(t.alt.kitty != 0 || len(t.alt.kittyStack) > 0, "kitty keyboard flags on the alternate screen")
	note(t.shape != 0, "the cursor shaped as a %v", cell.CursorShape(t.shape))
	note(t.top != 0 || t.bottom != t.height, "a scrolling region of rows %d to %d", t.top, t.bottom-1)
	note(!slices.Equal(t.tabs[1:], resizeTabs(nil, t.width)[1:]), "the tab stops changed")
	note(t.pen != grid.Pen{}, "the style %v", t.style())
	note(t.protected, "protection from erasure on")
	note(t.charsets[t.shifted] != ascii, "a character set other than ASCII")
	note(len(t.colors) > 0, "the terminal's colours changed")
	note(t.title != "", "the title %q", t.title)
	note(len(t.titles) > 0, "a title pushed and not popped")
	note(t.upload != nil, "a kitty image unfinished")
	note(!t.parser.Idle(), "a sequence or character unfinished")
	if left == nil {
		return nil
	}
	return errors.New("the program left the terminal with " + strings.Join(left, ", "))
}

func (t *Terminal) style() cell.Style {
	sample := grid.Screen{Width: 1, Height: 1, Rows: [][]grid.Cell{{t.pen.Blank()}}, Refs: t.table.Refs}
	return frameOf(&sample).Cell(0, 0).Style
}
