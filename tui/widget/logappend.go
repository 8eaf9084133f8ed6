package widget

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/flipbook/flipbook/internal/lazy"
)

// appendedLines is the memory behind Lines after an Append. Copies of a log share it, and only the
// first to append after the copy may do so in place.
type appendedLines struct {
	source     Source[string]
	lines      []string
	unfinished []byte // the line after those, which Write can still change
	appends    int64
	latest     *atomic.Int64 // the appends of the log that holds the end of the array
}

// Append adds text as one or more whole lines, and drops the oldest beyond Limit. A line break at
// its end adds no empty line, and styles end with each line.
func (l *Log) Append(text string) {
	if len(l.appended.unfinished) > 0 && l.appended.source == l.Lines {
		l.write("\n")
	}
	l.write(strings.TrimSuffix(text, "\n") + "\n")
}

// Write is Append for output that comes in pieces, cut anywhere: it goes on with the last line
// until a line break ends that. It never fails. Like any change to a model, it belongs in Update.
func (l *Log) Write(output []byte) (int, error) {
	l.write(string(output))
	return len(output), nil
}

func (l *Log) write(text string) {
	a := l.ownLines()
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\n") {
			a.endLine(string(a.unfinished) + line)
		} else if cut := strings.LastIndexByte(line, '\r'); cut >= 0 && payloadStart(string(a.unfinished)+line) < 0 {
			a.unfinished = []byte(overprint(string(a.unfinished)+line[:cut]) + line[cut:]) // or it would grow with every report
		} else {
			a.unfinished = append(a.unfinished, line...)
		}
	}
	count := len(a.lines) + min(len(a.unfinished), 1)
	if drop := count - l.Limit; l.Limit > 0 && drop > 0 {
		a.lines, count = a.lines[drop:], l.Limit
		l.firstLine += drop
		l.dropped(drop)
	}
	lines, unfinished := a.lines, a.unfinished
	a.source = Lazy(count, func(i int) string {
		if i == len(lines) {
			return string(unfinished)
		}
		return lines[i]
	})
	l.Lines = a.source
}

// The data of a picture or a clipboard may have line breaks in it, but no spaces. A line with any
// shows that the sequence was cut short.
var (
	openPayload = lazy.Regexp(`^(\x1b(?:P[\d;]*q|\]52;|\]1337;|_G))[!-~\r\n]*$`)
	payloadEnd  = lazy.Regexp(`^[!-~]*(\a|\x1b\\)`)
)

// payloadStart returns where the data of a sequence that text leaves open begins, or -1.
func payloadStart(text string) int {
	if !strings.Contains(text, "\x1b") { // faster than the search backwards
		return -1
	}
	if at := strings.LastIndexByte(text, '\x1b'); !strings.HasPrefix(text[at+1:], "[") {
		if match := openPayload().FindStringSubmatchIndex(text[at:]); match != nil {
			return at + match[3]
		}
	}
	return -1
}

// endLine takes the unfinished line, now that it has a line break.
func (a *appendedLines) endLine(text string) {
	if start := payloadStart(text); start >= 0 {
		a.unfinished = []byte(text[:start] + "\n")
		return
	}
	line, rest, _ := strings.Cut(text, "\n")
	if rest != "" && payloadEnd().MatchString(rest) {
		line, rest = line+rest, ""
	}
	a.lines, a.unfinished = append(a.lines, overprint(strings.TrimRight(line, "\r\n"))), nil
	if rest != "" {
		a.endLine(rest)
	}
}

// splitLines leaves overprinting to the lines that are drawn, unless a sequence spans several.
func splitLines(text string) Source[string] {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	if !slices.ContainsFunc(lines, func(line string) bool { return payloadStart(line) >= 0 }) {
		return Items(lines...)
	}
	var joined Log
	joined.Append(text)
	return joined.Lines
}

// ownLines returns the log's lines in memory that it may append to.
func (l *Log) ownLines() *appendedLines {
	a := &l.appended
	switch {
	case a.latest == nil || a.source != l.Lines:
		*a = appendedLines{lines: make([]string, l.Lines.Len()), latest: new(atomic.Int64)}
		for i := range a.lines {
			a.lines[i] = l.Lines.At(i)
		}
	case a.latest.CompareAndSwap(a.appends, a.appends+1):
		a.appends++
	default:
		*a = appendedLines{lines: slices.Clip(a.lines), unfinished: slices.Clip(a.unfinished), latest: new(atomic.Int64)}
	}
	return a
}

// dropped keeps the window and the search on their lines when some have gone from the start.
func (l *Log) dropped(lines int) {
	l.foundWent = l.foundWent || l.found > 0 && l.found <= lines
	l.found = max(l.found-lines, 0)
	l.seek.line, l.seek.above = max(l.seek.line-lines, 0), max(l.seek.above-lines, 0)
	l.top.line -= lines
	if l.top.line < 0 {
		l.top = textRow{}
	}
}
