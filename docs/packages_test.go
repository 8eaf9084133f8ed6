package docs

import (
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/flipbook/flipbook/"

// order returns the patterns in the first column of the architecture's table of packages.
func order(t *testing.T) (patterns []string) {
	_, section, _ := strings.Cut(files(t, ".md")["docs/architecture.md"], "\n## Packages\n")
	for _, cell := range regexp.MustCompile(`(?m)^\| ([^|]*)`).FindAllString(section, -1) {
		for _, name := range code.FindAllString(cell, -1) {
			patterns = append(patterns, strings.Trim(name, "`"))
		}
	}
	return patterns
}

// rank returns the place of a package in the order, or -1. All that a pattern covers have one place.
func rank(patterns []string, pkg string) int {
	return slices.IndexFunc(patterns, func(pattern string) bool {
		tree, isTree := strings.CutSuffix(pattern, "...")
		return pkg == pattern || isTree && strings.HasPrefix(pkg+"/", tree)
	})
}

// sources returns the imports of the module's own packages, on any system and without their tests.
func sources(t *testing.T) map[string][]string {
	imports, modules := map[string][]string{}, files(t, ".mod")
	for name, text := range files(t, ".go") {
		top, _, _ := strings.Cut(name, "/")
		if strings.HasSuffix(name, "_test.go") || modules[top+"/go.mod"] != "" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		list := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			list = append(list, imported)
		}
		imports[path.Dir(name)] = list
	}
	return imports
}

func TestPackagesImportOnlyThoseBeforeThem(t *testing.T) {
	patterns, packages := order(t), sources(t)
	for pkg, imports := range packages {
		if rank(patterns, pkg) < 0 {
			t.Errorf("docs/architecture.md does not show %s", pkg)
			continue
		}
		for _, imported := range imports {
			if own, ok := strings.CutPrefix(imported, module); ok && rank(patterns, own) > rank(patterns, pkg) {
				t.Errorf("%s imports %s, which comes after it", pkg, own)
			}
		}
	}
	for _, pattern := range patterns {
		if _, exists := packages[pattern]; !exists && !strings.HasSuffix(pattern, "...") {
			t.Errorf("docs/architecture.md shows %s, which is no package", pattern)
		}
	}
}

func TestAnAppLinksOnlyWhatItNeeds(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	const (
		testLibraries  = `^testing$|/testkit|rapid|goldie|teatest|bubbletea`
		heavyLibraries = `goldmark|chroma|typesetting`
	)
	for packages, unwanted := range map[string]string{
		"./runtime ./sixel ./clock ./tui/...":                                                                 testLibraries,
		"./runtime ./sixel ./tui/widget ./tui/gloss ./tui/timetravel":                                         heavyLibraries,
		"./testkit ./testkit/golden ./testkit/goldiekit ./testkit/report ./testkit/ptytest ./testkit/explore": `typesetting|x/image|/testkit/picture`,
		"./testkit/teakit":  `charmbracelet/bubbletea`,
		"./testkit/teakit1": `charm\.land`,
		"./testkit/tcellkit ./testkit/explore ./testkit/golden ./cmd/flipbook": `bubbletea|ultraviolet`,
	} {
		list := exec.Command("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...)
		list.Dir = ".."
		linked, err := list.Output()
		if err != nil || !strings.Contains(string(linked), module+"internal/engine\n") {
			t.Fatalf("%v: %v\n%s", list, err, linked)
		}
		if found := regexp.MustCompile(`(?m)^.*(`+unwanted+`).*$`).FindAllString(string(linked), -1); found != nil {
			t.Errorf("an app that imports %s links %s", packages, found)
		}
	}
}
