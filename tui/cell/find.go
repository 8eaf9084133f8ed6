package cell

import "github.com/flipbook/flipbook/internal/grid"

// Contains reports whether text is on the screen, as [Frame.Find] looks for it.
func (f Frame) Contains(text string) bool {
	_, ok := f.Find(text)
	return ok
}

// Find returns the cells of the first place, in reading order, that shows text. A
// match is made of whole cells. Text with several lines matches where they stand one
// below the other, starting in the same column. Empty text matches nowhere.
// What looks the same matches: an accent however it is encoded, a space or hyphen that does not
// break, and an emoji with or without its variation selector.
//
// Where a terminal has wrapped a line, text matches across the wrap, and the cells
// returned are those before it.
func (f Frame) Find(text string) (Rect, bool) {
	for match := range f.screen().Matches(text) {
		return startOf(match), true
	}
	return Rect{}, false
}

// FindAll returns every place that [Frame.Find] could, without those that overlap an
// earlier one on the same line.
func (f Frame) FindAll(text string) []Rect {
	var found []Rect
	for match := range f.screen().Matches(text) {
		found = append(found, startOf(match))
	}
	return found
}

func startOf(m grid.Match) Rect { return Rect{m[0].Min.X, m[0].Min.Y, m[0].Dx(), m[0].Dy()} }
