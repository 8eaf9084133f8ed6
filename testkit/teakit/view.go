package teakit

import (
	"reflect"
	"strings"

	tea "charm.land/bubbletea/v2"
	xansi "github.com/charmbracelet/x/ansi"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/testkit/internal/tealoop"
)

func (a *app) View() tealoop.View {
	v := a.model.View()
	a.onMouse = v.OnMouse
	view := tealoop.View{Content: v.Content, KeepsTopRow: v.AltScreen, Modes: tealoop.Modes{
		AltScreen: v.AltScreen,
		Paste:     !v.DisableBracketedPasteMode,
		Focus:     v.ReportFocus,
		Keyboard:  kittyFlags(v.KeyboardEnhancements),
		Title:     v.WindowTitle,
	}}
	switch v.MouseMode {
	case tea.MouseModeCellMotion:
		view.Mouse = tealoop.CellMotion
	case tea.MouseModeAllMotion:
		view.Mouse = tealoop.AllMotion
	}
	if c := v.Cursor; c != nil {
		view.Cursor = tealoop.Cursor{Visible: true, Placed: true, Col: c.X, Row: c.Y, Style: 2*int(c.Shape) + 2}
		if c.Blink {
			view.Cursor.Style--
		}
	}
	return view
}

// kittyFlags goes by the names of the fields, since older releases lack some.
func kittyFlags(asked tea.KeyboardEnhancements) int {
	flags := 1
	if asked == (tea.KeyboardEnhancements{}) {
		return flags
	}
	for i, name := range []string{"ReportEventTypes", "ReportAlternateKeys", "ReportAllKeysAsEscapeCodes", "ReportAssociatedText"} {
		if field := reflect.ValueOf(asked).FieldByName(name); field.IsValid() && field.Bool() {
			flags |= 2 << i
		}
	}
	return flags
}

// fit keeps what the renderer's cells would: text, styles and links, and a return to the first column.
func fit(line string, width int) string {
	parts := strings.Split(line, "\r")
	for i, part := range parts {
		var kept strings.Builder
		for text, sequence := range ansi.Split(part) {
			kept.WriteString(grid.StripControls(text))
			if strings.HasPrefix(sequence, "\x1b[") && strings.HasSuffix(sequence, "m") || strings.HasPrefix(sequence, "\x1b]8;") {
				kept.WriteString(sequence)
			}
		}
		parts[i] = xansi.Truncate(kept.String(), width, "")
	}
	return strings.Join(parts, "\r")
}
