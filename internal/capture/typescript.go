package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/flipbook/flipbook/internal/lazy"
)

// The util-linux script translates its first words, but not the fields in brackets,
// where a command may span lines. The BSD script has no fields.
var (
	typescriptHeader = lazy.Regexp(`^(?:` +
		`[^\x00-\x1f]*\d\d:\d\d:\d\d[^\x00-\x1f\[]*\[(?:(?s:COMMAND=".*?" )??(?:TERM="[^\n]*|TTY="[^\n]*|COLUMNS="[^\n]*|<not executed on terminal>))\]\r?\n|` +
		`Script started on [^\n]*\n(?:Command: [^\n]*\n)?)`)
	typescriptTrailer = lazy.Regexp(`^\n(?:Command exit status: \d+\r?\n)?` +
		`(?:Script done on [^\n]*|[^\x00-\x1f]*\[COMMAND_EXIT_CODE="\d+"\])\s*`)
	typescriptFields = lazy.Regexp(`COLUMNS="(\d+)" LINES="(\d+)"\]\s*$`)
)

// seamBytes is the most that a trailer and the header after it may take.
const seamBytes = 16 << 10

// One of these is in the first line of every header and trailer. They spare most lines the patterns.
var seamClues = [][]byte{
	[]byte("Script "), []byte("Command exit"), []byte("[COMMAND"), []byte("[TERM="), []byte("[TTY="), []byte("[COLUMNS="), []byte("[<not exec"),
}

// findHeader returns the header that data begins with. Its command may span lines, but not a session.
func findHeader(data []byte) []byte {
	session, _, _ := bytes.Cut(data, []byte("[COMMAND_EXIT_CODE="))
	return typescriptHeader().Find(session)
}

func typescriptSize(header []byte) Size {
	fields := typescriptFields().FindSubmatch(header)
	if fields == nil {
		return Size{}
	}
	size, _ := parseSize(string(fields[1]) + "x" + string(fields[2]))
	return size
}

// A typescript holds one session, or several if script -a has added to it.
type typescript struct {
	w          *Writer
	addReturns bool // Git or an editor has removed every CR
	crlf       bool // or has added one to the lines that script itself wrote
	midLine    bool
}

// readTypescript reads what follows the first header.
func readTypescript(r *bufio.Reader, header []byte, out *emitter) error {
	start, _ := r.Peek(r.Buffered())
	t := typescript{
		w:          NewWriter(out, typescriptSize(header)),
		addReturns: bytes.IndexByte(start, '\r') < 0, // the tty that script listens to ends lines with CRLF
		crlf:       bytes.HasSuffix(header, []byte("\r\n")),
	}
	for {
		data, err := r.Peek(sniffBytes)
		last := errors.Is(err, io.EOF)
		switch {
		case err != nil && !last:
			return err
		case len(data) == 0:
			return t.w.Close()
		}
		from, to, header := t.findSeam(data, last)
		if err := t.write(data[:from]); err != nil {
			return err
		}
		if header != nil {
			if err := t.beginSession(header); err != nil {
				return err
			}
		}
		_, _ = r.Discard(to) // which is buffered
	}
}

// findSeam returns the first part of data that script wrote itself, and the header in it, if any. With
// no such part, from and to are both as far as it could tell.
func (t *typescript) findSeam(data []byte, last bool) (from, to int, header []byte) {
	limit := len(data)
	if !last {
		limit -= seamBytes
	}
	at := 0
	for line := range bytes.Lines(data) {
		if at > limit {
			break
		}
		if hasClue(line) {
			if at > 0 {
				if trailer := typescriptTrailer().Find(data[at-1:]); trailer != nil {
					end := at - 1 + len(trailer)
					if header = t.headerAt(data, end); header != nil || last && end == len(data) {
						return at - 1, end + len(header), header
					}
				}
			}
			// A session that was killed has no trailer, and may stop in the middle of a line.
			from = at + max(bytes.Index(line, []byte("Script started on ")), 0)
			if header = t.headerAt(data, from); header != nil {
				return from, from + len(header), header
			}
		}
		at += len(line)
	}
	return limit, limit, nil
}

func hasClue(line []byte) bool {
	return slices.ContainsFunc(seamClues, func(clue []byte) bool { return bytes.Contains(line, clue) })
}

// headerAt takes no header that a program printed, which has come through the tty and ends in CRLF.
func (t *typescript) headerAt(data []byte, at int) []byte {
	header := findHeader(data[at:min(at+seamBytes, len(data))])
	if !t.crlf && bytes.HasSuffix(header, []byte("\r\n")) {
		return nil
	}
	return header
}

func (t *typescript) beginSession(header []byte) error {
	if t.midLine {
		t.midLine = false
		_, _ = io.WriteString(t.w, "\r\n") // Resize returns the error too
	}
	return t.w.Resize(typescriptSize(header))
}

func (t *typescript) write(output []byte) error {
	if text := bytes.TrimRight(output, "\r"); len(text) > 0 {
		t.midLine = text[len(text)-1] != '\n'
	}
	if t.addReturns {
		output = bytes.ReplaceAll(output, []byte("\n"), []byte("\r\n"))
	}
	_, err := t.w.Write(output)
	return err
}
