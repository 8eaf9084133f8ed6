package widget

import (
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// firstCluster returns the first grapheme cluster of s and its width. An escape sequence counts as one.
func firstCluster(s string) (string, int) {
	if n := ansi.SequenceLen(s); n > 0 || s == "" {
		return s[:n], 0
	}
	return grid.NextCluster(s)
}

func countClusters(s string) int {
	count := 0
	for at := 0; at < len(s); at += skipClusters(s[at:], 1) {
		count++
	}
	return count
}

// skipClusters returns the offset after the first n clusters of s, or its length.
func skipClusters(s string, n int) int {
	at := 0
	for ; n > 0 && at < len(s); n-- {
		cluster, _ := firstCluster(s[at:])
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
		cluster, _ := grid.NextCluster(line[end:])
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
func offsetAtColumn(line string, col int) int {
	size, _ := grid.Fit(line, 0, max(col, 0))
	return size
}
