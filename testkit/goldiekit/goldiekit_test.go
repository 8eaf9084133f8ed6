package goldiekit_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/goldiekit"
	"github.com/flipbook/flipbook/tui"
)

// spy collects failures rather than failing.
type spy struct {
	testing.TB
	failures string
}

func (s *spy) Error(args ...any)                 { s.failures += fmt.Sprintln(args...) }
func (s *spy) Errorf(format string, args ...any) { s.Error(fmt.Sprintf(format, args...)) }
func (s *spy) FailNow()                          {}

func hello(color tui.Color) tui.Frame { return testkit.Render(tui.Text("hello").Fg(color), 6, 1) }

func setUpdate(t *testing.T, on bool) {
	t.Helper()
	before := flag.Lookup("update").Value.String()
	if err := flag.Set("update", strconv.FormatBool(on)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = flag.Set("update", before) })
}

func TestGoldiesFlagAndOptionsWriteTheFile(t *testing.T) {
	dir := t.TempDir()
	g := goldie.New(t, goldie.WithFixtureDir(dir), goldie.WithTestNameForDir(true), goldie.WithNameSuffix(".screen"))
	setUpdate(t, true)
	goldiekit.Assert(t, g, hello(tui.Green), "a")
	golden.Assert(t, hello(tui.Green), "b", golden.Dir(dir))

	s := &spy{TB: t}
	goldiekit.Assert(s, g, hello(tui.Red), "a")
	if !strings.Contains(s.failures, "different frame") {
		t.Errorf("a second frame under one name gave %q", s.failures)
	}
	for _, path := range []string{filepath.Join(t.Name(), "a.screen"), "b.txt"} {
		if got, err := os.ReadFile(filepath.Join(dir, path)); string(got) != string(goldenfile.Encode(hello(tui.Green))) {
			t.Errorf("%s holds %q: %v", path, got, err)
		}
	}
}

func TestTheComparisonIsOurs(t *testing.T) {
	t.Setenv("FLIPBOOK_REPORT_DIR", t.TempDir())
	setUpdate(t, false)
	g := goldie.New(t, goldie.WithFixtureDir(t.TempDir()), goldie.WithEqualFn(func(_, _ []byte) bool { return true }))
	green := string(goldenfile.Encode(hello(tui.Green)))
	for _, tt := range []struct{ name, stored, want string }{
		{"windows", "\ufeff" + strings.ReplaceAll(green, "\n", "\r\n"), ""},
		{"red", string(goldenfile.Encode(hello(tui.Red))), "cols 0-4, row 0: fg red → green"},
		{"damaged", strings.Replace(green, "6x1", "6x2", 1), "the size gives 2 rows"},
		{"missing", "", "not found"},
	} {
		if tt.stored != "" {
			if err := os.WriteFile(g.GoldenFileName(t, tt.name), []byte(tt.stored), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		s := &spy{TB: t}
		goldiekit.Assert(s, g, hello(tui.Green), tt.name)
		if !strings.Contains(s.failures, tt.want) || (s.failures == "") != (tt.want == "") {
			t.Errorf("%s: got %q, want %q", tt.name, s.failures, tt.want)
		}
	}
	g.Assert(t, "red", []byte("passes only if g has kept its own equality"))
}
