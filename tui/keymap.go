package tui

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/internal/stage"
)

// A KeyMap gives actions other keys, within a [Keyed] node. An entry replaces the keys of the action
// that it names, and an empty one turns them off. Among the keys, "default" stands for those that the
// action would have otherwise. For one widget alone, put its ID and a slash before the name:
//
//	tui.KeyMap{"nav.first": {"default", "g g"}, "files/nav.search": {}}
//
// It loads with encoding/json, which checks it, and with any decoder that knows
// encoding.TextUnmarshaler, after which call [KeyMap.Check].
type KeyMap map[string][]Chord

// A Chord is a key, or several with spaces between them, spelt as for [ParseKey].
type Chord string

// parse returns the keys of c, or nil for "default".
func (c Chord) parse() ([]stage.Key, error) {
	if strings.EqualFold(strings.TrimSpace(string(c)), "default") {
		return nil, nil
	}
	return parseChord(string(c))
}

// UnmarshalText implements encoding.TextUnmarshaler, to refuse a misspelt key.
func (c *Chord) UnmarshalText(text []byte) error {
	if _, err := Chord(text).parse(); err != nil {
		return err
	}
	*c = Chord(text)
	return nil
}

func chordOf(keys []stage.Key) Chord {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = Key(key).String()
	}
	return Chord(strings.Join(names, " "))
}

// DefaultKeys returns every action that the program has defined with its default keys, as a start
// for a user's config.
func DefaultKeys() KeyMap {
	m := KeyMap{}
	for _, a := range stage.Actions() {
		m[a.Name] = []Chord{}
		for _, chord := range a.Chords {
			m[a.Name] = append(m[a.Name], chordOf(chord))
		}
	}
	return m
}

// UnmarshalJSON implements json.Unmarshaler. It lays the entries over those of m, and leaves m as it
// was if [KeyMap.Check] finds fault with the result. One chord may stand in place of a list.
func (m *KeyMap) UnmarshalJSON(data []byte) error {
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		return fmt.Errorf("key map: want an object of actions and their keys: %w", err)
	}
	merged := KeyMap{}
	maps.Copy(merged, *m)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		list := entries[name]
		if list[0] == '"' {
			list = slices.Concat([]byte("["), list, []byte("]"))
		}
		var chords []Chord
		if err := json.Unmarshal(list, &chords); err != nil {
			return fmt.Errorf("key map: %s: %w", name, err)
		}
		maps.DeleteFunc(merged, func(old string, _ []Chord) bool { return entries[old] == nil && strings.EqualFold(old, name) })
		merged[name] = chords
	}
	if err := merged.Check(); err != nil {
		return err
	}
	*m = merged
	return nil
}

// Check returns an error that names each unknown action, misspelt key, and key that two actions of
// one widget would have.
func (m KeyMap) Check() error {
	_, err := m.read(nil, "")
	return err
}

// read returns the entries that are sound, for a node in a scope, and what is wrong with the others.
func (m KeyMap) read(outer *stage.KeyMap, scope string) (*stage.KeyMap, error) {
	var problems []error
	read, actions := &stage.KeyMap{Outer: outer, Entries: map[stage.Target][][]stage.Key{}}, stage.Actions()
	var targets []stage.Target
	for _, name := range slices.Sorted(maps.Keys(m)) {
		target, chords, err := readEntry(name, m[name], scope, actions)
		if _, taken := read.Entries[target]; taken {
			err = errors.New("the action is given twice")
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("key map: %s: %w", name, err))
			continue
		}
		read.Entries[target], targets = chords, append(targets, target)
	}
	reported := map[string]bool{}
	for _, target := range targets {
		for _, rival := range actions {
			if clash := clashOf(read, target, rival); clash != "" && !reported[clash] {
				reported[clash], problems = true, append(problems, fmt.Errorf("key map: %s", clash))
			}
		}
	}
	return read, errors.Join(problems...)
}

func readEntry(name string, keys []Chord, scope string, actions []*stage.Action) (target stage.Target, chords [][]stage.Key, err error) {
	if slash := strings.LastIndexByte(name, '/'); slash >= 0 {
		target.Widget, name = stage.Path(scope, name[:slash]), name[slash+1:]
	}
	name = strings.ToLower(strings.TrimSpace(name))
	at := slices.IndexFunc(actions, func(a *stage.Action) bool { return a.Name == name })
	if at < 0 {
		return target, nil, unknownAction(name, actions)
	}
	target.Action = actions[at]
	for _, chord := range keys {
		parsed, err := chord.parse()
		if err != nil {
			return target, nil, err
		}
		chords = append(chords, parsed)
	}
	return target, chords, nil
}

// unknownAction lists what may have been meant: the actions of the same group, or else the groups.
func unknownAction(name string, actions []*stage.Action) error {
	var siblings, groups []string
	group := (&stage.Action{Name: name}).Group()
	for _, a := range actions {
		if a.Group() == group {
			siblings = append(siblings, a.Name)
		}
		if a.Group() != "" {
			groups = append(groups, a.Group()+".…")
		}
	}
	if siblings == nil {
		siblings = slices.Compact(groups)
	}
	return fmt.Errorf("no such action; there are %s", strings.Join(siblings, ", "))
}

// clashOf describes a key that an entry's action has in common with a rival, or returns "". Some
// have one by default, where the widget's state decides between them.
func clashOf(m *stage.KeyMap, target stage.Target, rival *stage.Action) string {
	a := target.Action
	if !stage.Implies(a, rival) && (target.Widget != "" || !stage.Implies(rival, a)) {
		return ""
	}
	for _, chord := range m.Chords(target.Widget, a) {
		has := func(chords [][]stage.Key) bool {
			return slices.ContainsFunc(chords, func(other []stage.Key) bool { return slices.Equal(chord, other) })
		}
		if has(m.Chords(target.Widget, rival)) && (!has(a.Chords) || !has(rival.Chords)) {
			return fmt.Sprintf("%q is a key of both %s and %s", chordOf(chord), min(a.Name, rival.Name), max(a.Name, rival.Name))
		}
	}
	return ""
}
