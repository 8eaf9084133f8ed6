package code

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// A lineKind is what a line of a diff is.
type lineKind uint8

const (
	unchanged lineKind = iota // or any line that is not of a diff
	added
	removed
	fileHeader
	fileDetail
	hunkHeader
	lineKinds
)

// A diffLine is a line of a diff with its numbers in the old and the new file, each 0 for none.
type diffLine struct {
	kind     lineKind
	old, new int32
}

func (d diffLine) isCode() bool { return d.old+d.new > 0 }

var hunkPattern = regexp.MustCompile(`^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@`)

// A hunk counts off the lines that its header has promised, so that "--- a" inside it is a removal.
type hunk struct{ old, new, oldLeft, newLeft int32 }

func parseHunk(line string) (h hunk, ok bool) {
	if !strings.HasPrefix(line, "@@ -") {
		return h, false
	}
	m := hunkPattern.FindStringSubmatch(line)
	if m == nil {
		return h, false
	}
	number := func(digits string) int32 {
		n, err := strconv.Atoi(digits)
		if err != nil {
			return 1 // a count that is left out
		}
		return int32(n)
	}
	return hunk{number(m[1]), number(m[3]), number(m[2]), number(m[4])}, true
}

// take returns what a line is to the hunk, if it is one of its own. An editor may have stripped the
// space from a blank line.
func (h *hunk) take(line string) (d diffLine, ok bool) {
	isContext := line == "" || line[0] == ' '
	inOld, inNew := isContext || line[0] == '-', isContext || line[0] == '+'
	if !inOld && !inNew || inOld && h.oldLeft == 0 || inNew && h.newLeft == 0 {
		return d, false
	}
	if inOld {
		d.kind, d.old, h.old, h.oldLeft = removed, h.old, h.old+1, h.oldLeft-1
	}
	if inNew {
		d.kind, d.new, h.new, h.newLeft = added, h.new, h.new+1, h.newLeft-1
	}
	if isContext {
		d.kind = unchanged
	}
	return d, true
}

// parseDiff tells what each line of a unified diff is. Text around the files, such as a commit's
// message, is left as it is.
func parseDiff(count int, lineAt func(int) string) []diffLine {
	var (
		h        hunk
		inHeader bool // of a file
	)
	parsed := make([]diffLine, count)
	for i := range parsed {
		line := lineAt(i)
		if d, ok := h.take(line); ok {
			parsed[i] = d
			continue
		}
		switch next, isHunk := parseHunk(line); {
		case isHunk:
			h, inHeader, parsed[i].kind = next, false, hunkHeader
		case strings.HasPrefix(line, `\`): // as in "\ No newline at end of file"
			parsed[i].kind = fileDetail
		case strings.HasPrefix(line, "diff "), !inHeader && strings.HasPrefix(line, "--- "):
			h, inHeader, parsed[i].kind = hunk{}, true, fileHeader
		case inHeader && line != "":
			parsed[i].kind = fileDetail
		default:
			h, inHeader = hunk{}, false
		}
	}
	return parsed
}

// fileOf returns the name in a "--- " or "+++ " line, if it has one.
func fileOf(line string) (name string, ok bool) {
	if !strings.HasPrefix(line, "--- ") && !strings.HasPrefix(line, "+++ ") {
		return "", false
	}
	name, _, _ = strings.Cut(line[4:], "\t")
	return strings.Trim(name, `" `), name != "/dev/null"
}

// maxHunk is how many lines of a hunk are lexed together, so that a huge one is coloured as it goes.
const maxHunk = 2000

// lexDiff yields the spans of each line of a diff, without its sign. The two sides of a hunk are
// lexed apart, in the language of its file.
func lexDiff(lineAt func(int) string, parsed []diffLine) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		language := ""
		for at := 0; at < len(parsed); {
			lines := []string{lineAt(at)}
			if parsed[at].isCode() {
				for _, d := range parsed[at+1 : min(at+maxHunk, len(parsed))] {
					if !d.isCode() && d.kind != fileDetail {
						break
					}
					lines = append(lines, lineAt(at+len(lines)))
				}
			} else if name, ok := fileOf(lines[0]); ok && parsed[at].kind != unchanged {
				language = name
			}
			for _, spans := range lexHunk(lines, parsed[at:at+len(lines)], language) {
				if !yield(spans) {
					return
				}
			}
			at += len(lines)
		}
	}
}

func withoutSign(line string) string { return line[min(len(line), 1):] }

func lexHunk(lines []string, parsed []diffLine, language string) [][]span {
	spans := make([][]span, len(lines))
	for _, side := range []lineKind{removed, added} {
		var (
			own   []int
			texts []string
		)
		for i, d := range parsed {
			if d.kind == side || d.kind == unchanged && d.new > 0 {
				own, texts = append(own, i), append(texts, withoutSign(lines[i]))
			}
		}
		if own != nil {
			for line := range lexText(strings.Join(texts, "\n"), language) {
				spans[own[0]], own = line, own[1:]
			}
		}
	}
	for at := 0; at < len(parsed); at++ {
		runOf := func(kind lineKind) (from, to int) {
			for from = at; at < len(parsed) && parsed[at].kind == kind; {
				at++
			}
			return from, at
		}
		oldFrom, oldTo := runOf(removed)
		runOf(fileDetail) // "\ No newline at end of file"
		newFrom, newTo := runOf(added)
		markWords(lines[oldFrom:oldTo], lines[newFrom:newTo], spans[oldFrom:oldTo], spans[newFrom:newTo])
		if newTo > oldFrom {
			at--
		}
	}
	return spans
}
