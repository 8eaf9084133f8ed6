package ansi

import (
	"strings"

	"github.com/flipbook/flipbook/internal/grid"
)

// ParseLink returns the target in the data of an OSC 8, which is empty at the end of
// a link. It reports false for any other OSC.
func ParseLink(data string) (url string, ok bool) {
	rest, ok := strings.CutPrefix(data, "8;")
	if !ok {
		return "", false
	}
	_, url, ok = strings.Cut(rest, ";")
	return url, ok
}

// AppendLink appends the OSC 8 that starts a link to url, less any control characters
// in it, or that ends a link if url is empty.
func AppendLink(dst []byte, url string) []byte {
	return append(append(append(dst, "\x1b]8;;"...), grid.StripControls(url)...), "\x1b\\"...)
}
