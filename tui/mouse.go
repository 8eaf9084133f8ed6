package tui

import "fmt"

// MouseAction is what the mouse did.
type MouseAction uint8

// The mouse actions.
const (
	MousePress   MouseAction = iota
	MouseRelease             // legacy terminals report it with NoButton
	MouseDrag                // motion with a button held
	MouseMove                // motion with none held
	MouseScroll              // one tick of a wheel
)

// String returns "press", "release", "drag", "move" or "scroll".
func (a MouseAction) String() string {
	return [...]string{"press", "release", "drag", "move", "scroll"}[min(a, MouseScroll)]
}

// MouseButton is a button, or the direction of a wheel.
type MouseButton uint8

// The buttons and wheel directions.
const (
	NoButton MouseButton = iota
	LeftButton
	MiddleButton
	RightButton
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
	BackButton
	ForwardButton
)

// String returns a name such as "left" or "wheel-up".
func (b MouseButton) String() string {
	names := [...]string{"none", "left", "middle", "right", "wheel-up", "wheel-down", "wheel-left", "wheel-right", "back", "forward"}
	return names[min(b, ForwardButton)]
}

// Mouse is the message for a mouse event.
type Mouse struct {
	Action   MouseAction
	Button   MouseButton
	Mod      Mod
	Col, Row int // on the screen

	// Zone is the ID of the innermost zone under the pointer, or "" for none. From a
	// press to its release it is the zone that was pressed, wherever the pointer is.
	Zone string
	// LocalCol and LocalRow are the position relative to Zone's top left corner.
	LocalCol, LocalRow int
}

// String returns text such as "ctrl+press left at col 3, row 4".
func (m Mouse) String() string {
	s := m.Action.String()
	if m.Mod != 0 {
		s = m.Mod.String() + "+" + s
	}
	if m.Button != NoButton {
		s += " " + m.Button.String()
	}
	return fmt.Sprintf("%s at col %d, row %d", s, m.Col, m.Row)
}
