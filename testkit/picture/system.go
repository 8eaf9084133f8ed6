package picture

import (
	"cmp"
	"image"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/text/unicode/norm"
)

const (
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
)

// A systemFont is read from its file when a glyph first needs it.
type systemFont struct {
	fontscan.Footprint
	load func() (*font.Font, error)
}

// systemFonts lists the machine's fonts, once. Without any, glyphs are drawn as boxes.
var systemFonts = sync.OnceValue(func() []*systemFont {
	// The library insists on storing its index. A scan is quick, so nothing is left behind.
	dir, err := os.MkdirTemp("", "flipbook-fonts-")
	if err != nil {
		return nil
	}
	defer func() { _ = os.RemoveAll(dir) }()
	footprints, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), dir)
	var fonts []*systemFont
	for _, f := range footprints {
		if !strings.Contains(f.Family, "lastresort") { // macOS's own boxes
			fonts = append(fonts, &systemFont{f, sync.OnceValues(func() (*font.Font, error) { return loadFont(f.Location) })})
		}
	}
	return fonts
})

func loadFont(at fontscan.Location) (*font.Font, error) {
	file, err := os.Open(at.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	loaders, err := opentype.NewLoaders(file)
	if err != nil || int(at.Index) >= len(loaders) {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	return font.NewFont(loaders[at.Index])
}

// A fallback draws the glyphs of one picture that the built-in font lacks.
type fallback struct {
	shaper
	faces map[*systemFont]*font.Face
}

func newFallback() *fallback { return &fallback{faces: map[*systemFont]*font.Face{}} }

// draw returns g in the best font that has all of it, or nil.
func (f *fallback) draw(g glyph) image.Image {
	text := []rune(norm.NFC.String(g.text))
	for _, candidate := range candidates(systemFonts(), text, g) {
		if f.faces[candidate] == nil {
			loaded, err := candidate.load()
			if err != nil {
				continue
			}
			f.faces[candidate] = font.NewFace(loaded)
		}
		if drawn := f.render(f.faces[candidate], text, g.bounds()); drawn != nil {
			return drawn
		}
	}
	return nil
}

// candidates returns the fonts that have a cluster's characters, best first.
func candidates(fonts []*systemFont, text []rune, g glyph) []*systemFont {
	var found []*systemFont
	for _, f := range fonts {
		if !slices.ContainsFunc(text, func(r rune) bool { return !f.Runes.Contains(r) && !isInvisible(r) }) {
			found = append(found, f)
		}
	}
	weight, emoji := font.WeightNormal, isEmoji(text, g.width)
	if g.bold {
		weight = font.WeightBold
	}
	misfit := func(f *systemFont) []int {
		has := func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(f.Family, word) })
		}
		return []int{
			penalty(has("emoji") == emoji),
			penalty(!emoji || has("color")),
			penalty(has("mono", "menlo", "consolas")),
			penalty(has("sans", "gothic", "hei")),
			penalty((f.Aspect.Style == font.StyleItalic) == g.italic),
			int(math.Abs(float64(f.Aspect.Weight - weight))),
			penalty(f.Aspect.Stretch == font.StretchNormal),
		}
	}
	slices.SortStableFunc(found, func(a, b *systemFont) int { return slices.Compare(misfit(a), misfit(b)) })
	return found
}

func penalty(fits bool) int {
	if fits {
		return 0
	}
	return 1
}

// isInvisible reports whether r only joins or selects other characters, so that a font need not have it.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Variation_Selector, unicode.Join_Control) || r >= '\U000e0020' && r <= '\U000e007f'
}

// isEmoji reports whether a cluster should be in colour. Those that are so by default are the wide ones.
func isEmoji(text []rune, width int) bool {
	return slices.Contains(text, emojiSelector) || width == 2 && !slices.Contains(text, textSelector) && unicode.IsSymbol(text[0])
}
