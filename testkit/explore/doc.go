// Package explore finds bugs in an app by using it at random, under the test driver.
//
// [Run] presses keys, types, pastes, clicks, drags, resizes, moves the clock, and finishes or fails
// tasks in any order. After each step it checks for a panic, a call that never returns, a chain of
// messages that never settles, a View that is not repeatable, a cursor that is off the screen, a frame
// that a terminal would show differently, and each [Invariant]. A failure is shrunk to a few steps, and
// printed as a test that calls [Replay]. [Fuzz] lets go test -fuzz steer the same walk, and [RunTarget]
// makes it in anything that takes input and gives frames.
//
// A run is seeded, so it does the same every time, and it writes no file. No task, source or child
// program of a flipbook app runs for real unless the test says so with [Allow].
//
// # How it searches
//
// Where there are no bindings it uses the usual navigation and editing keys, and those that the screen
// names, as in "↑/k up" or "^X Exit". It uses the mouse only if the view takes it, and clicks with the
// right button, Shift and Ctrl too.
//
// It tells states apart coarsely: by their zones, styles and size, how much text shows, and what is
// next to the cursor. It favours inputs that have an effect and are new to a state, retraces the
// shortest way to states that it has seen little of, and there tries each key and zone in turn. Each
// run has its own mix of inputs, and a step that quits the app is taken back. Some steps come in
// bursts, because what one breaks shows only when the next uses it: a selection and then an edit,
// several ways of erasing, undo and redo, a visit to another size, a held key, or clicks on several
// rows.
package explore
