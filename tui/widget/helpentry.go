package widget

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A helpEntry is a binding as help lists it.
type helpEntry struct {
	keys     []string
	text     string
	detail   bool
	ofWidget bool
}

var focusKeys = []tui.Binding{tui.On(nil, "tab").Help("next"), tui.On(nil, "shift+tab").Detail("previous")}

// helpEntries returns what is worth listing in order of precedence, with the details last.
func helpEntries(layout tui.Layout) []helpEntry {
	bindings, stops := layout.Bindings(), 0
	for _, zone := range layout.Zones() {
		if zone.Focusable && !zone.Blocked {
			stops++
		}
	}
	builtIn := 0
	if stops > 1 {
		bindings, builtIn = append(bindings, focusKeys...), len(focusKeys)
	}
	keys := workingKeys(layout, bindings)
	var entries, details []helpEntry
	for i, b := range bindings {
		entry := helpEntry{keys: keys[i], text: b.HelpText(), detail: b.IsDetail(), ofWidget: i >= len(bindings)-builtIn || isWidgets(b)}
		switch {
		case entry.text == "" || entry.keys == nil:
		case entry.detail:
			details = append(details, entry)
		default:
			entries = append(entries, entry)
		}
	}
	return append(entries, details...)
}

// workingKeys names the keys of each of bindings that neither an earlier one nor a text input takes.
func workingKeys(layout tui.Layout, bindings []tui.Binding) [][]string {
	focus, _ := layout.Zone(layout.Focus())
	keys, taken := make([][]string, len(bindings)), make(map[string]bool)
	for i, b := range bindings {
		if b.IsEveryKey() {
			break
		}
		for _, chord := range b.Keys() {
			name := chordName(chord)
			if typed := focus.TextInput && chord[0].Text() != "" && !b.IsOverride(); !taken[name] && !typed {
				keys[i] = append(keys[i], name)
			}
			taken[name] = true
		}
	}
	return keys
}

var arrows = map[tui.Key]string{tui.KeyUp: "↑", tui.KeyDown: "↓", tui.KeyLeft: "←", tui.KeyRight: "→"}

func chordName(chord []tui.Key) string {
	names := make([]string, len(chord))
	for i, key := range chord {
		names[i] = key.String()
		if arrow, ok := arrows[key.Base()]; ok {
			names[i] = strings.TrimSuffix(names[i], key.Base().String()) + arrow
		}
	}
	return strings.Join(names, " ")
}

func isWidgets(b tui.Binding) bool {
	return slices.ContainsFunc(b.Actions(), func(a tui.Action) bool { return widgetActions[a] })
}

// chordEntries returns the keys that have been typed of a chord, and then those that can follow.
func chordEntries(layout tui.Layout) []helpEntry {
	typed := layout.Chord()
	entries := []helpEntry{{keys: []string{chordName(typed)}, text: "…"}}
	for _, b := range layout.Bindings() {
		entry := helpEntry{text: b.HelpText()}
		for _, chord := range b.Keys() {
			if len(chord) > len(typed) && slices.Equal(chord[:len(typed)], typed) {
				entry.keys = append(entry.keys, chordName(chord[len(typed):]))
			}
		}
		if entry.text != "" && entry.keys != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// keysFor returns the keys of an action that is active, or nil.
func keysFor(layout tui.Layout, action tui.Action) (names []string) {
	for _, b := range layout.Bindings() {
		if b.IsEveryKey() {
			break
		}
		if slices.Equal(b.Actions(), []tui.Action{action}) {
			for _, chord := range b.Keys() {
				names = append(names, chordName(chord))
			}
			break
		}
	}
	return names
}
