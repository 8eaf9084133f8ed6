package runtime_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

func TestLipglossIsPinnedOnlyWhileARunLasts(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	cmd := exec.Command("go", "run", "./testdata/lipgloss")
	cmd.Env = append(os.Environ(), "CLICOLOR_FORCE=")
	out, err := cmd.CombinedOutput()
	const want = `"before"
"\x1b[38;2;255;0;0mtwo\x1b[0m"
"\x1b[38;2;255;0;0mone\x1b[0m"
"after"
"\x1b[38;2;0;0;255mlight\x1b[0m"
`
	if err != nil || string(out) != want {
		t.Errorf("got %v and\n%s", err, out)
	}
}

// The hardest case: the package sorts first, and only its external test imports the testkit.
func TestTheTestkitPinsLipglossBeforeAnAppsVariables(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":  "module a.example/app\ngo 1.26.0\n",
		"go.work": "go 1.26.0\nuse .\nuse " + strconv.Quote(root) + "\n",
		"app.go": `package app
			import ("github.com/charmbracelet/lipgloss"; _ "github.com/flipbook/flipbook/tui")
			var Title = lipgloss.NewStyle().Bold(true).Render("title")`,
		"app_test.go": `package app_test
			import ("testing"; "a.example/app"; _ "github.com/flipbook/flipbook/testkit")
			func Test(t *testing.T) { if app.Title == "title" { t.Error("no style") } }`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "test", "-vet=off")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=", "GOFLAGS=", "CLICOLOR_FORCE=")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
