package cell

// CursorShape is how the terminal draws the text cursor.
type CursorShape uint8

// The cursor shapes. CursorDefault is the one that the user has configured.
const (
	CursorDefault CursorShape = iota
	CursorBlinkingBlock
	CursorBlock
	CursorBlinkingUnderline
	CursorUnderline
	CursorBlinkingBar
	CursorBar
)

// String returns a name such as "bar" or "blinking-block".
func (s CursorShape) String() string {
	names := [...]string{"default", "blinking-block", "block", "blinking-underline", "underline", "blinking-bar", "bar"}
	return names[min(s, CursorBar)]
}

// Cursor is the state of the text cursor.
type Cursor struct {
	Col, Row int
	Visible  bool
	Shape    CursorShape
}
