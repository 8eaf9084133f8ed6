package ansi

import "strings"

// IsSixel reports whether the data of a DCS is that of a Sixel image.
func IsSixel(data string) bool { return strings.HasPrefix(strings.TrimLeft(data, "0123456789;"), "q") }
