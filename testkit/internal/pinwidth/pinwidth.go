// Package pinwidth keeps the locale out of the widths that go-runewidth, x/ansi and tcell give to
// characters such as "─" and "…".
//
// They read the environment as they are initialised. This package comes before them all, because it
// imports nothing but syscall and sorts before "os".
package pinwidth

import "syscall"

func init() { _ = syscall.Setenv("RUNEWIDTH_EASTASIAN", "0") }
