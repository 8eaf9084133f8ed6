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
package explore
