// The tests that this builds would be the same under the race detector.
//go:build !race

package explore_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// goTest runs the tests in testdata/buggy with more source pasted into their file.
func goTest(t *testing.T, pasted string, args ...string) string {
	t.Helper()
	const file = "testdata/buggy/buggy_test.go"
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	changed, overlay := filepath.Join(t.TempDir(), "changed.go"), filepath.Join(t.TempDir(), "overlay.json")
	for path, text := range map[string]string{changed: string(source) + pasted, overlay: `{"Replace": {"` + file + `": ` + strconv.Quote(changed) + `}}`} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.Command("go", append([]string{"test", "-overlay", overlay, "./testdata/buggy"}, args...)...).CombinedOutput()
	if err == nil {
		t.Fatalf("the tests passed:\n%s", out)
	}
	return string(out)
}

func TestPrintedTestsCompileAndFail(t *testing.T) {
	if testing.Short() {
		t.Skip("builds two test binaries")
	}
	t.Parallel()
	found := goTest(t, "", "-run", "Locals|Subtests|Target|Tea|Tcell|Counter/seed#0")
	var pasted string
	for _, after := range strings.Split(found, "Paste this test into buggy_test.go:")[1:] {
		pasted += after[:regexp.MustCompile(`(?m)^(--- )?FAIL`).FindStringIndex(after)[0]]
	}
	replayed := goTest(t, pasted, "-run", "Replay")
	names := []string{"Locals", "Subtests", "Counter", "Target", "Tea", "TeaOne", "Tcell"}
	for _, name := range names {
		if !strings.Contains(replayed, "--- FAIL: Test"+name+"Replay") {
			t.Errorf("the test printed by %s did not fail", name)
		}
	}
	if strings.Count(replayed, "the replay failed at step") != len(names) || strings.Count(replayed, "planted") != len(names) {
		t.Errorf("want each replay to meet its bug.\nFound:\n%s\nReplayed:\n%s", found, replayed)
	}
	if left, err := os.ReadDir("testdata/buggy"); err != nil || len(left) != 1 {
		t.Errorf("the failures left files behind: %v, %v", left, err)
	}
}
