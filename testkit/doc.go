// Package testkit runs an app frame by frame, with no terminal, goroutines or sleeps.
//
// A [TestDriver] runs the same message loop as a real terminal does, on a ManualClock. Time
// moves, tasks finish and sources speak only when the test says so, and every method returns
// once the app has settled and been drawn. Packages keysim and mousesim make its input, and
// package golden compares its frames with files.
//
// Misuse, such as a Send after the app has exited or an unknown task, is refused by name: it fails
// the test that the option [Test] gave, and panics if there is none.
package testkit
