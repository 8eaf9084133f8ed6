// Package docs holds the manual to the code.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// files returns the text of the module's files that have an extension, by path.
func files(t *testing.T, ext string) map[string]string {
	root, texts := os.DirFS(".."), map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case path.Ext(name) == ext:
			text, err := fs.ReadFile(root, name)
			texts[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
			return err
		}
		return nil
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("found %d %s files, and the error %v", len(texts), ext, err)
	}
	return texts
}

var (
	goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")
	link    = regexp.MustCompile(`\]\(([^)#:\s]+)(#[^)]*)?\)`)
	code    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
)

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestCodeIsCompiled(t *testing.T) {
	var source strings.Builder
	for _, text := range files(t, ".go") {
		source.WriteString(squeeze(text) + "\n")
	}
	for page, text := range files(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(source.String(), squeeze(block[1])) {
				t.Errorf("%s has code that is in no Go file:\n%s", page, block[1])
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for page, text := range files(t, ".md") {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(path.Join("..", path.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
