package cell

import (
	"iter"
	"math"
	"strings"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// Width returns the number of columns that one line of text takes. Tabs go to a stop
// every eight columns, and other control characters and escape sequences take none. The
// result does not depend on the locale: East Asian ambiguous characters are narrow.
func Width(line string) int {
	_, width := grid.Fit(ansi.Strip(line), 0, math.MaxInt)
	return width
}

// Truncate cuts line to at most width columns, never inside a grapheme cluster. A line
// that was cut ends in tail, such as "…", if there is room for it. Escape sequences are left out.
func Truncate(line string, width int, tail string) string {
	if len(line) <= width && strings.IndexByte(line, '\t') < 0 { // only a tab is wider than its bytes
		return ansi.Strip(line)
	}
	line, size := fit(line, width)
	if size == len(line) {
		return line
	}
	room := width - Width(tail)
	if room < 0 {
		return line[:size]
	}
	size, _ = grid.Fit(line, 0, room)
	return line[:size] + tail
}

// fit returns how many bytes of line fit in width columns. If it meets an escape sequence it
// strips the line first. It does not look for one further on, as a line may be very long.
func fit(line string, width int) (plain string, size int) {
	size, _ = grid.Fit(line, 0, width)
	if ansi.Has(line[:min(size+lookahead, len(line))]) {
		line = ansi.Strip(line)
		size, _ = grid.Fit(line, 0, width)
	}
	return line, size
}

// Graphemes yields each grapheme cluster of s with its width: 1 or 2, or 0 for a
// control character, a whole escape sequence or an invisible cluster, which no cell holds.
func Graphemes(s string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest := s; rest != ""; {
			cluster, width := grid.NextCluster(rest)
			if width == 0 {
				cluster = rest[:max(len(cluster), ansi.SequenceLen(rest))]
			}
			if !yield(cluster, width) {
				return
			}
			rest = rest[len(cluster):]
		}
	}
}
