// Package vt is a headless terminal that follows xterm. Write a program's output to
// a [Terminal], and it yields the [cell.Frame] that a person would see.
//
// [Replay] reads a recording into a Terminal. [Terminal.State] saves a Terminal as
// escape sequences, and [Load] rebuilds it from them.
package vt
