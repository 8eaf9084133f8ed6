package markdown_test

import (
	"image"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui/markdown"
)

func TestLoadImagesAsksOnlyForFilesInTheTree(t *testing.T) {
	document := markdown.New("# ![a](a.png)\n\n> ![b](./my%20b.png?raw=true) ![again](x/../a.png)\n\n|t|\n|-|\n|![c][c]|\n\n" +
		"![d](../../../d.png) ![far](https://example.com/e.png) ![far](//example.com/f.png) ![none](#top)\n\n[c]: /c.png\n")
	var asked []string
	node := document.LoadImages("docs", func(name string) image.Image {
		asked = append(asked, name)
		if name == "docs/my b.png" {
			return image.NewGray(image.Rect(0, 0, 20, 20))
		}
		return nil
	})
	if want := []string{"docs/a.png", "docs/my b.png", "c.png", "d.png"}; !slices.Equal(asked, want) {
		t.Errorf("asked for %q, want %q", asked, want)
	}
	testkit.Assert(t, testkit.Render(node, 40, 20), sixel.ImageCount(1), testkit.Shows("[again]"), testkit.Lacks("[b]"))
}

func TestLoadImagesStopsAtItsLimit(t *testing.T) {
	calls := 0
	for _, text := range []string{"", "![](a) ![](b) ![](c)"} {
		markdown.New(text).LoadImages(".", func(string) image.Image {
			calls++
			return image.Rect(0, 0, 10_000, 10_000)
		})
	}
	if calls != 2 {
		t.Errorf("it loaded %d", calls)
	}
}
