package widget

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui"
)

// A paletteEntry is a command or a binding as a palette lists it.
type paletteEntry struct {
	label, note, keys string
	cmd               tui.Cmd
}

func commandEntries(commands []PaletteCommand) []paletteEntry {
	entries := make([]paletteEntry, len(commands))
	for i, c := range commands {
		entries[i] = paletteEntry{label: plainLine(c.Label), note: plainLine(c.Note), cmd: tui.Send(c.Msg)}
	}
	return entries
}

// boundEntries returns the active bindings that are worth running by name, the app's before the widgets'.
func boundEntries(layout tui.Layout) []paletteEntry {
	bindings := layout.Bindings()
	working, listed := workingKeys(layout, bindings), map[string]bool{}
	var apps, widgets []paletteEntry
	for i, b := range bindings {
		keys := working[i]
		entry := paletteEntry{label: capitalised(plainLine(b.HelpText())), keys: strings.Join(keys[:min(len(keys), 2)], ", "), cmd: b.Cmd()}
		if entry.label == "" || entry.cmd == nil || slices.ContainsFunc(b.Actions(), isChore) {
			continue
		}
		// Without a key that works, an entry is of no use if it repeats another or would only press that key.
		pressed, _ := entry.cmd.(tui.PressCmd)
		if _, isKey := pressed.Input.(tui.Key); keys == nil && (isKey || listed[entry.label]) {
			continue
		}
		if listed[entry.label] = true; isWidgets(b) {
			widgets = append(widgets, entry)
		} else {
			apps = append(apps, entry)
		}
	}
	return append(apps, widgets...)
}

// isChore reports whether a is one of the widgets' ways to move, type or press, which nobody looks up.
func isChore(a tui.Action) bool {
	switch a.String() {
	case "nav.search", "edit.undo", "edit.redo", "edit.select-all", "edit.copy", "edit.cut":
		return false
	}
	switch group, _, _ := strings.Cut(a.String(), "."); group {
	case "nav", "choice", "edit", "editor", "field", "form", "button", "checkbox", "radio", "select", "menu", "palette":
		return widgetActions[a]
	}
	return false
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToTitle(first)) + text[size:]
}
