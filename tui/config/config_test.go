package config_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/config"
)

var _ = tui.NewAction("greet", "g")

type settings struct {
	Name  string
	Keys  tui.KeyMap
	Theme tui.Theme
}

func save(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFileLoadsHoweverItWasSaved(t *testing.T) {
	const clean = "{\n\"theme\": \"ember\",\n\"keys\": {\"greet\": \"n\"}\n}\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
		got := settings{Name: "default"}
		err := config.Load("app", save(t, filepath.Join(t.TempDir(), "a.json"), text), &got)
		if err != nil || got.Name != "default" || got.Theme != tui.EmberTheme() || len(got.Keys["greet"]) != 1 {
			t.Errorf("%q: got %q and %v, with %v", text, got.Name, got.Keys, err)
		}
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\r\n\"name\": \"a\",\r\n}":    "line 3: invalid character '}'",
		"{}\n{}":                        "line 2: invalid character '{'",
		"{":                             "line 1: unexpected end",
		"[]":                            "want an object",
		`{"them": "dusk"}`:              `unknown field "them"`,
		`{"theme": "dust"}`:             `no theme "dust"`,
		`{"keys": {"nav.dawn": ["n"]}}`: "nav.dawn",
	} {
		path := save(t, filepath.Join(t.TempDir(), "a.json"), text)
		if err := config.Load("app", path, new(settings)); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyTheUsualFileMayBeMissing(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	folder, _ := os.UserConfigDir()
	var got settings
	path := filepath.Join(folder, "app", "config.json")
	if err := config.Load("app", path, &got); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a named file: got %v", err)
	}
	if err := config.Load("app", "", &got); err != nil {
		t.Error(err)
	}
	for _, text := range []string{" \n", `{"name": "found"}`} {
		save(t, path, text)
		if err := config.Load("app", "", &got); err != nil {
			t.Error(err)
		}
	}
	if got.Name != "found" {
		t.Errorf("got %q", got.Name)
	}
}
