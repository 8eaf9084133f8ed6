package cell

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/flipbook/flipbook/internal/grid"
)

// BreakLine splits line where it wraps at width columns: first is a prefix of line and
// rest a suffix, with only spaces between them. It breaks at the last space or other
// Unicode line-break opportunity that fits, and inside a word only if that is too long
// for a row. rest is always shorter than a non-empty line, even if nothing fits. A line
// with an escape sequence in its first row is split as if it had none anywhere.
func BreakLine(line string, width int) (first, rest string) {
	line, cut := fit(line, width)
	if cut == len(line) {
		return line, ""
	}
	if cut == 0 {
		cluster, _ := grid.NextCluster(line)
		cut = len(cluster)
	} else if line[cut] != ' ' {
		word := strings.LastIndexAny(line[:cut], " \t") + 1
		// Indentation alone is no row, and a space that carries a mark is no gap.
		if at := word + lastBreak(line[word:], cut-word); strings.TrimLeft(line[:at], " \t") != "" && startsCluster(line, at) {
			cut = at
		}
	}
	first, rest = strings.TrimRight(line[:cut], " "), strings.TrimLeft(line[cut:], " ")
	if at := len(line) - len(rest); at > cut && !startsCluster(line, at) {
		rest = line[at-1:]
	}
	return first, rest
}

// lookahead is how many bytes after a break can decide it.
const lookahead = 16

// startsCluster reports whether a cluster starts at an offset that may follow a space.
func startsCluster(line string, at int) bool {
	if line[at-1] != ' ' {
		return true
	}
	cluster, _ := grid.NextCluster(line[at-1:])
	return len(cluster) == 1
}

// lastBreak returns the last break opportunity in word at or before the offset limit,
// or 0 if there is none.
func lastBreak(word string, limit int) int {
	// Letters and digits never break, and asking uniseg costs far more than this.
	if !strings.ContainsFunc(word[:limit+1], func(r rune) bool {
		return r >= utf8.RuneSelf || strings.ContainsRune("-/|!?}\t", r)
	}) {
		return 0
	}
	rest, state := word[:min(limit+lookahead, len(word))], -1
	last := 0
	for at := 0; rest != ""; {
		var segment string
		segment, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if at += len(segment); at > limit {
			break
		}
		last = at
	}
	// uniseg's clusters are not quite ours; fall back to the boundary before.
	at := 0
	for at < last {
		cluster, _ := grid.NextCluster(word[at:])
		if at+len(cluster) > last {
			break
		}
		at += len(cluster)
	}
	return at
}
