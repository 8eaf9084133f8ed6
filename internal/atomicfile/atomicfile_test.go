package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestOnlyCommitReplaces(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	must(t, Write(path, []byte("old"), 0o600))
	f, err := Create(path, 0o600)
	must(t, err)
	_, err = f.Write([]byte("half"))
	must(t, err)
	f.Discard()
	expect(t, path, "old")
	must(t, Write(path, []byte("new"), 0o600))
	expect(t, path, "new")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLinksStay(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	_ = os.Symlink("file", link)
	if _, err := os.Readlink(link); err != nil {
		t.Skip(err)
	}
	for _, text := range []string{"made", "replaced"} {
		must(t, Write(link, []byte(text), 0o600))
		expect(t, filepath.Join(dir, "file"), text)
	}
}

func TestErrorsNameThePath(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "a")} {
		if err := Write(path, nil, 0o600); err == nil || !strings.Contains(err.Error(), path+":") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
