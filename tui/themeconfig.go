package tui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// UnmarshalJSON implements json.Unmarshaler. It takes the name of one of [Themes], or an object whose
// fields change those of t, or of the theme that its field "extends" names:
//
//	{"extends": "dusk", "accent": "#ff87d7 bold", "glyphs": {"box": "double"}}
//
// An unknown field, a bad colour or a bad glyph is an error that names it, and leaves t as it was.
func (t *Theme) UnmarshalJSON(data []byte) error {
	var (
		fields map[string]json.RawMessage
		theme  = *t
	)
	if bytes.HasPrefix(data, []byte(`"`)) {
		fields = map[string]json.RawMessage{"extends": data}
	} else if err := json.Unmarshal(data, &fields); err != nil {
		return fmt.Errorf("theme: want a name or an object: %w", err)
	}
	for name, value := range fields {
		if strings.EqualFold(name, "extends") {
			delete(fields, name)
			if err := theme.extend(value); err != nil {
				return fmt.Errorf("theme: %w", err)
			}
		}
	}
	// One field at a time, since encoding/json does not say in which an UnmarshalText failed.
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		field, _ := json.Marshal(map[string]json.RawMessage{name: fields[name]}) // it has just been parsed
		decoder := json.NewDecoder(bytes.NewReader(field))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode((*themeFields)(&theme)); err != nil {
			return fmt.Errorf("theme: %s: %w", name, err)
		}
	}
	if theme.Backdrop < 0 || theme.Backdrop > 1 {
		return fmt.Errorf("theme: backdrop: want a number from 0 to 1, not %v", theme.Backdrop)
	}
	*t = theme
	return nil
}

type themeFields Theme

func (t *Theme) extend(quotedName []byte) error {
	var name string
	if err := json.Unmarshal(quotedName, &name); err != nil {
		return fmt.Errorf("extends: %w", err)
	}
	all := Themes()
	theme, ok := all[strings.ToLower(strings.TrimSpace(name))]
	if !ok {
		return fmt.Errorf("there is no theme %q; there are %s", name, strings.Join(slices.Sorted(maps.Keys(all)), ", "))
	}
	*t = theme
	return nil
}
