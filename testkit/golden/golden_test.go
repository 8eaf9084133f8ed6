package golden_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func TestCounter(t *testing.T) {
	frame := testkit.Render(tui.Box(tui.Text("count: 1").Fg(tui.Green)), 14, 3)

	golden.Assert(t, frame, "counter")
}

func ExampleAssert() {
	// In a test:
	_ = func(t *testing.T, frame tui.Frame) {
		golden.Assert(t, frame, "initial")                            // goldens/<package>/initial.txt
		golden.Assert(t, frame, "initial", golden.Suite("checkout"))  // goldens/checkout/initial.txt
		golden.Assert(t, frame, "initial", golden.Dir("testdata"))    // <package>/testdata/initial.txt
		golden.Assert(t, frame, "initial", golden.Path("screen.txt")) // <package>/screen.txt
	}
}

func ExampleTolerant() {
	// In a test:
	_ = func(t *testing.T, frame tui.Frame) {
		golden.Assert(t, frame, "photo", golden.Tolerant())
	}
}

// spy collects failures rather than failing.
type spy struct {
	testing.TB
	failures string
}

func (s *spy) Error(args ...any)                 { s.failures += fmt.Sprintln(args...) }
func (s *spy) Errorf(format string, args ...any) { s.Error(fmt.Sprintf(format, args...)) }

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("UPDATE_GOLDENS", "1")
	t.Setenv("FLIPBOOK_REPORT_DIR", t.TempDir())
	golden.Assert(t, testkit.Render(tui.Text("a"), 1, 1), "taken", golden.Dir(dir))
	for name, want := range map[string]string{"taken": "different frame by TestRefusals", "Taken": "letter case", "../out": "inside its folder"} {
		s := &spy{TB: t}
		if golden.Assert(s, testkit.Render(tui.Text("b"), 1, 1), name, golden.Dir(dir)); !strings.Contains(s.failures, want) {
			t.Errorf("%s: got %q, want %q", name, s.failures, want)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

// plot returns a terminal that shows an 800×440 gradient, with a curve one pixel thick or without.
func plot(t *testing.T, curve bool) tui.Frame {
	img := image.NewNRGBA(image.Rect(0, 0, 800, 440))
	for x := range 800 {
		for y := range 440 {
			img.SetNRGBA(x, y, color.NRGBA{uint8(x * 255 / 800), uint8(y * 255 / 440), 128, 255})
		}
		if curve {
			img.SetNRGBA(x, 20+x/2, color.NRGBA{128, 128, 128, 255})
		}
	}
	terminal := vt.New(80, 24)
	if err := sixel.Encode(terminal, img, nil); err != nil {
		t.Fatal(err)
	}
	return terminal.Frame()
}

func TestAPlotThatLosesItsCurve(t *testing.T) {
	t.Setenv("FLIPBOOK_REPORT_DIR", t.TempDir())
	t.Setenv("UPDATE_GOLDENS", "")
	path := filepath.Join(t.TempDir(), "plot.txt")
	write(t, path, string(goldenfile.Encode(plot(t, true))))
	bare := plot(t, false)

	s := &spy{TB: t}
	golden.Assert(s, bare, "", golden.Path(path))
	if !strings.Contains(s.failures, "800x440 pixels") {
		t.Errorf("by default the failure is %q", s.failures)
	}
	golden.Assert(t, bare, "", golden.Path(path), golden.Tolerant())

	t.Setenv("UPDATE_GOLDENS", "1")
	golden.Assert(t, bare, "", golden.Path(path), golden.Tolerant())
	if read(t, path) != string(goldenfile.Encode(bare)) {
		t.Error("the update left the old file")
	}
}

func TestImportingDefinesNoFlag(t *testing.T) {
	flag.VisitAll(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") {
			t.Errorf("-%s is defined", f.Name)
		}
	})
}

// earlyPackage defines -update as teatest does, and is initialised before flipbook's packages.
const earlyPackage = `package early

import "flag"

var _ = flag.Bool("update", false, "theirs")
`

const usersTest = `package ui

import (
	"flag"
	"fmt"
	"os"
	"testing"

	_ "example.com/app/early"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/tui"
)

var _ = flag.Bool("clean", false, "mine")

func TestScreen(t *testing.T) {
	text := tui.Text("<b>hello").Fg(tui.Green)
	if os.Getenv("BROKEN") != "" {
		text = text.Fg(tui.Red)
	}
	frame := testkit.Render(text, 10, 1)
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			golden.Assert(t, frame, "shared")
		})
	}
}

func TestElsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	frame := testkit.Render(nil, 1, 1)
	golden.Assert(t, frame, "a/b", golden.Suite("suite"))
	golden.Assert(t, frame, "c", golden.Dir("testdata"))
	golden.Assert(t, frame, "", golden.Path("d.golden"))
}
`

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestFailUpdatePassInAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("runs go test")
	}
	const module = "github.com/flipbook/flipbook"
	dir, reports := t.TempDir(), t.TempDir()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "go.mod"), strings.Replace(read(t, root, "go.mod"), module, "example.com/app", 1)+
		fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", module, root))
	write(t, filepath.Join(dir, "go.sum"), read(t, root, "go.sum"))
	write(t, filepath.Join(dir, "ui", "ui_test.go"), usersTest)
	write(t, filepath.Join(dir, "early", "early.go"), earlyPackage)
	write(t, filepath.Join(dir, "goldens", "ui", "notes.txt"), "mine")

	run := func(cmd *exec.Cmd, in string, pass bool, env []string, wants ...string) string {
		t.Helper()
		cmd.Dir, cmd.Env = in, append(append(os.Environ(), "UPDATE_GOLDENS=", "GOWORK=off", "FLIPBOOK_REPORT_DIR="+reports), env...)
		out, err := cmd.CombinedOutput()
		if (err == nil) != pass {
			t.Fatalf("%v with %v: %v\n%s", cmd.Args, env, err, out)
		}
		for _, want := range wants {
			if !strings.Contains(string(out), want) {
				t.Errorf("%v with %v: the output lacks %q:\n%s", cmd.Args, env, want, out)
			}
		}
		return string(out)
	}
	goTest := func(pass bool, env []string, wants ...string) {
		t.Helper()
		run(exec.Command("go", "test", "-vet=off", "./..."), dir, pass, env, wants...)
	}
	goTest(false, nil, "shared.txt does not exist", "UPDATE_GOLDENS=1", "|<b>hello  |")
	goTest(true, []string{"UPDATE_GOLDENS=1"})
	run(exec.Command("go", "test", "-vet=off", "-o", "ui.exe", "./ui"), dir, true, nil)
	for _, path := range []string{"goldens/suite/a/b.txt", "ui/testdata/c.txt", "ui/d.golden"} {
		read(t, dir, path)
	}

	// The rest needs no build.
	again := func(pass bool, env []string, flags ...string) string {
		t.Helper()
		return run(exec.Command(filepath.Join(dir, "ui.exe"), flags...), filepath.Join(dir, "ui"), pass, env)
	}
	shared := filepath.Join(dir, "goldens", "ui", "shared.txt")
	write(t, shared, "\ufeff"+strings.ReplaceAll(read(t, shared), "\n", "\r\n"))
	again(true, nil)

	out := again(false, []string{"BROKEN=1"})
	path := regexp.MustCompile(`Report: (.*)`).FindStringSubmatch(out)
	if !strings.Contains(out, "cols 0-7, row 0: fg green → red") || !strings.Contains(out, "^^^^^^^^\n") || path == nil {
		t.Fatalf("the failure is:\n%s", out)
	}
	if page := read(t, path[1]); !strings.Contains(page, "Differing cells") || !strings.Contains(page, "&lt;b&gt;hello") {
		t.Errorf("the report is:\n%s", page)
	}

	again(true, []string{"BROKEN=1"}, "-update", "-clean")
	again(true, []string{"BROKEN=1"})
	again(true, nil, "-update")
	if !strings.Contains(read(t, shared), "fg=green") || read(t, dir, "goldens", "ui", "notes.txt") != "mine" {
		t.Errorf("after the updates the golden is:\n%s", read(t, shared))
	}
}
