package stage

import "github.com/flipbook/flipbook/internal/selection"

// An Order is how a view is to be drawn.
type Order struct {
	Width, Height int    // an inline view is as tall as it measures, and Height rows of it show
	Focus         string // the path of the zone that has it
	Care          Care

	Selection selection.Selection
	WantsText bool // of the selection
	Whole     bool // all the rows of an inline view are drawn, however many are out of sight
}

// Care is how much of the work that a drawing can skip is done all the same.
type Care uint8

// The degrees of care. Each includes those before it.
const (
	Usual    Care = iota
	Thorough      // what is out of sight is drawn, unless it is certain to add nothing
	Verify        // each Memo is built again, and compared with what it had
	Uncached      // nothing is recalled or skipped; for testing the other degrees against
)

// A Drawing is the record of a whole view. The next drawing overwrites it.
type Drawing struct {
	Record
	Widgets   []Drawn
	Mistakes  []error // that the engine has yet to report
	Guessed   bool    // Thorough would have drawn more
	StaleMemo string  // describes a Memo that Verify found to be out of date

	Selection    selection.Selection // as the drawing has left it
	SelectedText string              // if the order wants it
}

// Drawn is a widget as the view held it.
type Drawn struct {
	Scope string
	Widget
}
