package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// create makes a repository from input for git fast-import, which takes names that a file system would not.
func create(t *testing.T, history string, config ...string) git {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GIT_") { // a hook's would name the checkout
			t.Setenv(name, "")
			_ = os.Unsetenv(name)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	folder := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(folder))
	commands := []string{"init -b main", "-c core.protectNTFS=false fast-import"}
	for _, setting := range config {
		commands = append(commands, "config "+setting)
	}
	for _, command := range commands {
		cmd := exec.Command("git", strings.Fields(command)...)
		cmd.Dir, cmd.Stdin = folder, strings.NewReader(history)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
	return must(open(t.Context(), folder))
}

func commitOf(branch, message string, commands ...string) string {
	return fmt.Sprintf("commit refs/heads/%s\ncommitter Maintainer <> 1700000000 +0000\ndata %d\n%s\n%s\n", branch, len(message), message, strings.Join(commands, ""))
}

func put(name, text string) string {
	return fmt.Sprintf("M 644 inline %s\ndata %d\n%s\n", name, len(text), text)
}

func TestGitReadsOddNamesAndChangesNothing(t *testing.T) {
	repo := create(t, commitOf("main", "First", put("old", "the same\n"))+
		commitOf("main", "--help \x1b[31mred\n\nA body.\n", "R old sub/new\n", put("--output=made", "dash\n"), put("*", "star\n"), put(`"a\tb\nc"`, "\x00")),
		"diff.external false", "color.ui always", "log.showSignature true", "i18n.logOutputEncoding UTF-16", "diff.relative true")
	state := func() map[string]string {
		files, root := map[string]string{}, os.DirFS(string(repo))
		_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, _ error) error {
			data, _ := fs.ReadFile(root, name) // a folder has none
			files[name] = string(data)
			return nil
		})
		return files
	}
	ctx, before := t.Context(), state()
	hash := must(repo.head(ctx)).hash

	commits := must(repo.log(ctx, hash, 0, 5))
	if c := commits[0]; len(commits) != 2 || c.subject != "--help \x1b[31mred" || c.body != "A body." || c.refs != "HEAD -> main" || c.time.Unix() != 1700000000 {
		t.Errorf("got %+v", commits)
	}
	if rest := must(repo.log(ctx, hash, 1, 1)); len(rest) != 1 || rest[0] != commits[1] {
		t.Errorf("the second page is %+v", rest)
	}
	changes := must(repo.changes(ctx, hash))
	if want := []change{{[]string{"*"}, 1, 0}, {[]string{"--output=made"}, 1, 0}, {[]string{"a\tb\nc"}, 0, 0}, {[]string{"old", "sub/new"}, 0, 0}}; !reflect.DeepEqual(changes, want) {
		t.Fatalf("got %+v", changes)
	}
	for i, want := range []string{"\n+star\n", "\n+dash\n", "Binary files", "rename to sub/new"} {
		if diff := must(repo.diff(ctx, hash, changes[i].paths...)); !strings.Contains(diff, want) || strings.Count(diff, "diff --git") != 1 {
			t.Errorf("%v: got %q", changes[i], diff)
		}
	}
	s := start(t, workbench{repo: repo}, 120, 30)
	testkit.AssertContains(t, s.Frame(), "--help red")
	testkit.AssertContains(t, s.do(keysim.Down), "+the same")
	testkit.AssertContains(t, s.do(keysim.Type("2/output\n")), "dash")
	if !maps.Equal(before, state()) {
		t.Error("the repository has changed")
	}
}

func TestAMergeIsComparedWithItsFirstParent(t *testing.T) {
	repo := create(t, commitOf("main", "Root", put("a", "a\n"))+commitOf("side", "Side", "from refs/heads/main\n", put("b", "b\n"))+
		commitOf("main", "Main", put("c", "c\n"))+commitOf("main", "Merge", "merge refs/heads/side\n", put("b", "b\n")))
	if got := must(repo.changes(t.Context(), "main")); !reflect.DeepEqual(got, []change{{[]string{"b"}, 1, 0}}) {
		t.Errorf("got %+v", got)
	}
}

func TestOutputHasALimit(t *testing.T) {
	repo := create(t, commitOf("main", "Large", put("large", strings.Repeat("a", maxOutput+1<<20))))
	if _, err := repo.read(t.Context(), "main:large"); err == nil || err.Error() != "too large to show: over 32 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestAnEmptyRepositoryASubfolderAndAFolderThatIsNone(t *testing.T) {
	repo := create(t, "")
	s := start(t, workbench{repo: repo}, 80, 24)
	testkit.Assert(t, s.do(keysim.Type("myb")), testkit.Shows("No commits yet"), testkit.Shows("on main"))
	testkit.AssertContains(t, s.do(keysim.Type("2my")), "No files")

	if got := must(open(t.Context(), must(os.MkdirTemp(string(repo), "")))); got != repo {
		t.Errorf("a subfolder opens %s, not %s", got, repo)
	}
	none := t.TempDir()
	if _, err := open(t.Context(), none); err == nil || !strings.HasPrefix(err.Error(), none+": ") {
		t.Errorf("got %v", err)
	}
}
