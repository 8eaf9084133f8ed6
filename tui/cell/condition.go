package cell

// A Condition is something to assert of a Frame, or to wait for. The same conditions
// serve the test driver, the headless terminal and a program under a PTY.
type Condition struct {
	// Want completes "waiting for ...", as in `the text "done"`.
	Want string
	// Check returns nil if the condition holds, and otherwise says what it saw instead.
	Check func(Frame) error
}
