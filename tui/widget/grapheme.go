package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/tui/cell"
)

// firstCluster returns the first grapheme cluster of s and its width.
func firstCluster(s string) (string, int) {
	for cluster, width := range cell.Graphemes(s) {
		return cluster, width
	}
	return "", 0
}

func countClusters(s string) int {
	count := 0
	for range cell.Graphemes(s) {
		count++
	}
	return count
}

// skipClusters returns the offset after the first n clusters of s, or its length.
func skipClusters(s string, n int) int {
	at := 0
	for cluster := range cell.Graphemes(s) {
		if n--; n < 0 {
			break
		}
		at += len(cluster)
	}
	return at
}

// clusterAround returns the bounds of the cluster that holds the byte at an offset of line.
// It reads only as far back as it must, so that a long line costs no more than a short one.
func clusterAround(line string, at int) (start, end int) {
	for end = at; end > 0 && !surelyStartsCluster(line, end); {
		end--
	}
	for start = end; end <= at && end < len(line); {
		cluster, _ := firstCluster(line[end:])
		start, end = end, end+len(cluster)
	}
	return start, end
}

// surelyStartsCluster reports whether a cluster starts at an offset, whatever comes earlier.
// Only a mark or a joiner makes the rules look further back than one character.
func surelyStartsCluster(line string, at int) bool {
	if line[at-1] < utf8.RuneSelf && line[at] < utf8.RuneSelf {
		return true
	}
	if !utf8.RuneStart(line[at]) {
		return false
	}
	_, before := utf8.DecodeLastRuneInString(line[:at])
	_, after := utf8.DecodeRuneInString(line[at:])
	return countClusters("a"+line[at-before:at+after]) == 3
}

// clusterFloor returns the cluster boundary at or before an offset.
func clusterFloor(line string, at int) int {
	if at >= len(line) {
		return len(line)
	}
	start, _ := clusterAround(line, at)
	return start
}

// clusterCeil returns the cluster boundary at or after an offset.
func clusterCeil(line string, at int) int {
	if at <= 0 {
		return 0
	}
	_, end := clusterAround(line, at-1)
	return end
}

// offsetAtColumn returns the start of the cluster that is drawn at a column, or the end of line.
func offsetAtColumn(line string, col int) int { return len(cell.Truncate(line, max(col, 0), "")) }

func isWordRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || unicode.Is(unicode.So, r)
}

func isNotSpace(r rune) bool { return !unicode.IsSpace(r) }

// wordStart returns the start of the word that ends at or before an offset.
func wordStart(line string, at int, inWord func(rune) bool) int {
	before := strings.TrimRightFunc(line[:at], func(r rune) bool { return !inWord(r) })
	return clusterFloor(line, len(strings.TrimRightFunc(before, inWord)))
}

// wordEnd returns the end of the word that starts at or after an offset.
func wordEnd(line string, at int, inWord func(rune) bool) int {
	after := strings.TrimLeftFunc(line[at:], func(r rune) bool { return !inWord(r) })
	return clusterCeil(line, len(line)-len(strings.TrimLeftFunc(after, inWord)))
}
