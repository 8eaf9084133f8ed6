// Package config reads an app's settings, such as a tui.KeyMap and a tui.Theme, from a user's JSON file.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load decodes the file at path into settings, which points to a struct that holds the defaults. With
// an empty path it reads app/config.json in [os.UserConfigDir], if there is one.
//
// The file may be blank, have any line endings, and be UTF-8 or, after a byte-order mark, UTF-16. An error
// names the file and the cause, such as an unknown field or the line of bad JSON.
func Load(app, path string, settings any) error {
	optional := path == ""
	if optional {
		folder, err := os.UserConfigDir()
		if err != nil {
			return nil // a user with no home has no settings
		}
		path = filepath.Join(folder, app, "config.json")
	}
	data, err := os.ReadFile(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := decode(data, settings); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func decode(data []byte, settings any) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	// A Decoder would overlook what follows the first value.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), syntax)
	}
	if bytes.TrimSpace(data)[0] != '{' {
		return errors.New("want an object, in { and }")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(settings)
}
