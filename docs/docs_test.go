// Package docs holds the manual to the code.
package docs

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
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
	link    = regexp.MustCompile(`\]\(([^)#:\s]*)(#[^)]*)?\)`)
	code    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")

	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

	lineStart = regexp.MustCompile(`(?m)^.`)
	flushLeft = regexp.MustCompile(`(?m)^\S`)
)

// maxDepth is deeper than any code that the manual shows is nested.
const maxDepth = 8

// excerpt reports whether block is whole lines of source, with the same tabs taken from the start of
// each, and as many as can be. The source is held to gofmt, so the block is too.
func excerpt(source, block string) bool {
	if !flushLeft.MatchString(block) {
		return false
	}
	for depth := range maxDepth {
		if strings.Contains(source, "\n"+lineStart.ReplaceAllString(block, strings.Repeat("\t", depth)+"$0")) {
			return true
		}
	}
	return false
}

func TestExcerpt(t *testing.T) {
	const source = "\nfunc f() {\n\tif a {\n\n\t\tb()\n\t}\n}\n"
	for block, want := range map[string]bool{
		"if a {\n\n\tb()\n}\n":       true,
		"b()\n":                      true,
		"if a {\n\nb()\n}\n":         false,
		"if a {\n\n    b()\n}\n":     false,
		"if a {\n\n\t\tb()\n\t}\n":   false,
		"\tif a {\n\n\t\tb()\n\t}\n": false,
	} {
		if got := excerpt(source, block); got != want {
			t.Errorf("%q: got %v", block, got)
		}
	}
}

func TestCodeIsCompiled(t *testing.T) {
	source := "\n" + strings.Join(slices.Collect(maps.Values(files(t, ".go"))), "\n")
	for page, text := range files(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			if !excerpt(source, block[1]) {
				t.Errorf("%s has code that is in no Go file, or is indented or spaced otherwise there:\n%s", page, block[1])
			}
		}
	}
}

// anchors returns the fragments that lead to a page's headings, as GitHub spells them.
func anchors(text string) (fragments []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		fragments = append(fragments, "#"+strings.ReplaceAll(words, " ", "-"))
	}
	return fragments
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := files(t, ".md")
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, fragment := page, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := os.Stat(path.Join("..", target)); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if fragment != "" && !slices.Contains(anchors(pages[target]), fragment) {
				t.Errorf("%s: %s has no heading for %s", page, target, fragment)
			}
		}
	}
}
