package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/child"
)

const asCommand = "FLIPBOOK_TEST_AS_COMMAND"

// TestMain lets the tests run this binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

// A folder is where a test runs the command.
type folder struct {
	*testing.T
	dir string
}

// newFolder takes pairs of a file's name and its contents.
func newFolder(t *testing.T, files ...string) folder {
	t.Parallel()
	f := folder{t, t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		f.write(files[i], files[i+1])
	}
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.Helper()
	if err := os.WriteFile(f.path(name), []byte(text), 0o600); err != nil {
		f.Fatal(err)
	}
}

func (f folder) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(f.path(name))
	if err != nil {
		f.Fatal(err)
	}
	return string(data)
}

func (f folder) flipbook(args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		f.Fatal(err)
	}
	cmd := exec.Command(self, args...)
	cmd.Dir = f.dir
	cmd.Env = append(os.Environ(), asCommand+"=1", "FLIPBOOK="+self, "UPDATE_GOLDENS=", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// expect runs cmd, checks its status and that its output or errors have each text, and returns its output.
func (f folder) expect(cmd *exec.Cmd, status int, texts ...string) string {
	f.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	all := stdout.String() + stderr.String()
	if cmd.ProcessState.ExitCode() != status {
		f.Errorf("%q: got %v, want the status %d:\n%s", cmd.Args[1:], err, status, all)
	}
	for _, text := range texts {
		if !strings.Contains(all, text) {
			f.Errorf("%q: the output lacks %q:\n%s", cmd.Args[1:], text, all)
		}
	}
	return stdout.String()
}

func needPTY(t *testing.T) {
	if !child.Supported {
		t.Skip(child.ErrUnsupported)
	}
}

func TestHelpAndUsageErrors(t *testing.T) {
	f := newFolder(t, "a.ansi", "a", "bad.cast", `{"version":2,"width":9,"height":2}`+"\n[1,]")
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"--help", 0, "snapshot  Write the final screen"},
		{"help record", 0, "-o FILE"},
		{"snapshot a.ansi -h", 0, "--size COLSxROWS"},
		{"test --help", 0, "wait-gone TEXT, wait-images [COUNT]"},
		{"--version", 0, "flipbook "},
		{"", 2, "Usage:"},
		{"snap", 2, `unknown command "snap"`},
		{"snapshot", 2, "either one FILE or -- CMD"},
		{"snapshot a.ansi -- ls", 2, "either one FILE or -- CMD"},
		{"snapshot a.ansi --frmat json", 2, "frmat"},
		{"snapshot a.ansi --format yaml", 2, `unknown format "yaml"`},
		{"snapshot a.ansi --size 0x5", 2, "the size 0x5"},
		{"snapshot a.ansi --wait x", 2, "need a program"},
		{"snapshot --timeout 5 -- ls", 2, "with its unit"},
		{"snapshot missing.ansi", 1, "missing.ansi"},
		{"snapshot bad.cast", 1, "line 2"},
		{"replay bad.cast", 1, "line 2"},
		{"replay a.ansi --speed 0", 2, "from 0.01 up"},
		{"record -- ls", 2, "-o FILE"},
		{"view", 2, "either one FILE"},
		{"test", 2, "one SCRIPT"},
	} {
		f.expect(f.flipbook(strings.Fields(c.args)...), c.status, c.want)
	}
}

func TestCommandLinksNoTestLibrary(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for dep := range strings.FieldsSeq(string(out)) {
		if dep == "testing" || strings.Contains(dep, "goldie") {
			t.Errorf("it links %s", dep)
		}
	}
}
