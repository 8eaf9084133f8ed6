// Package emulator is the state machine of a terminal that follows xterm. Package
// testkit/vt is its public face, and docs/terminal.md describes what it does.
package emulator
