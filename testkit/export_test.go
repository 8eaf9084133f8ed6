package testkit

import "github.com/flipbook/flipbook/tui"

// Disturb writes to the terminal of a driver in wire mode, behind the renderer's back.
func Disturb[M tui.App[M]](d *TestDriver[M], bytes string) { _, _ = d.wire.terminal.WriteString(bytes) }
