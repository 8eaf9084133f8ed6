package goldenfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
)

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"initial":          "initial",
		"TestA/size=1#01":  "TestA/size=1#01",
		"größe 世":          "größe 世",
		`a:b*?"<>|`:        "a%3Ab%2A%3F%22%3C%3E%7C",
		`..\up`:            "%2E.%5Cup",
		"50%":              "50%25",
		"a./ b /.git":      "a%2E/%20b%20/%2Egit",
		"NUL/com1.x/conga": "%4EUL/%63om1.x/conga",
		"a\n\xff":          "a%0A%FF",
		"":                 "", "/root": "", "../up": "", "a/../../up": "", "a//b": "", "a/": "", strings.Repeat("x", 241): "",
	} {
		if got, err := goldenfile.SafeName(name); filepath.ToSlash(got) != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v, want %q", name, got, err, want)
		}
	}
}

func TestUpdateReplacesOnlyGoldens(t *testing.T) {
	frame := screen("new")
	fresh, stale := string(goldenfile.Encode(frame)), string(goldenfile.Encode(screen("old")))
	crlf := strings.ReplaceAll(fresh, "\n", "\r\n")
	for _, tt := range []struct {
		before, after string
		refused       bool
	}{
		{stale, fresh, false},
		{"", fresh, false},
		{"\ufeff" + stale, fresh, false},
		{"<<<<<<< HEAD\n" + stale, fresh, false},
		{"\xff\xfe" + strings.Join(strings.Split(stale, ""), "\x00"), fresh, false},
		{crlf, crlf, false},
		{"my notes on the flipbook golden", "my notes on the flipbook golden", true},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "a.txt")
		if err := os.WriteFile(path, []byte(tt.before), 0o600); err != nil {
			t.Fatal(err)
		}
		written, err := goldenfile.Update(path, frame)
		after, _ := os.ReadFile(path)
		files, _ := os.ReadDir(dir)
		if string(after) != tt.after || (err != nil) != tt.refused || written != (tt.before != tt.after) || len(files) != 1 {
			t.Errorf("%.30q became %.30q among %d files: %v, %v", tt.before, after, len(files), written, err)
		}
	}
}

func TestUpdateWritesThroughALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "shared.txt"), filepath.Join(t.TempDir(), "a.txt")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if _, err := os.Readlink(link); err != nil { // Wine makes none, and says nothing
		t.Skip(err)
	}
	for _, path := range []string{target, link} {
		frame := screen(filepath.Base(path))
		if _, err := goldenfile.Update(path, frame); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(target); string(got) != string(goldenfile.Encode(frame)) {
			t.Errorf("after an update of %s the file holds\n%s%v", path, got, err)
		}
	}
}

func TestUpdating(t *testing.T) {
	for value, want := range map[string]bool{"1": true, "TRUE": true, "1 ": true, "0": false, "": false} {
		t.Setenv(goldenfile.UpdateEnv, value)
		if got, err := goldenfile.Updating(); got != want || err != nil {
			t.Errorf("%q: got %v, %v", value, got, err)
		}
	}
	t.Setenv(goldenfile.UpdateEnv, "please")
	if _, err := goldenfile.Updating(); err == nil {
		t.Error("an unknown value was accepted")
	}
}

func TestClaims(t *testing.T) {
	var claims goldenfile.Claims
	for _, tt := range []struct{ path, text, want string }{
		{"menu", "a", ""}, {"menu", "a", ""}, {"other", "b", ""}, {"menu", "b", "different frame by first"}, {"Menu", "a", "letter case"},
	} {
		if err := claims.Claim(tt.path, "first", goldenfile.Encode(screen(tt.text))); (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%+v: got %v", tt, err)
		}
	}
}
