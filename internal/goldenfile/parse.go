package goldenfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/lazy"
	"github.com/flipbook/flipbook/tui/cell"
)

// MaxBytes is the size of the largest golden file.
const MaxBytes = 64 << 20

// ErrTooLarge is the error for a golden file over MaxBytes.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)

// A parser builds the screen that a golden file describes.
type parser struct {
	screen grid.Screen
	table  *grid.Table
	images []imageEntry // by ImageID

	headers map[string]bool // those seen
	section string
	budget  int // the cells that the section's lines may still name
}

func (p *parser) frame() cell.Frame { return cell.Frame(grid.Freeze(&p.screen)) }

// Parse returns the frame in a golden file. A file holds no pixels, so its images are plain grey.
func Parse(data []byte) (cell.Frame, error) {
	p, err := parse(data)
	if err != nil {
		return cell.Frame{}, err
	}
	return p.frame(), nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parse(data []byte) (*parser, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	if !utf8.Valid(data) {
		return nil, errors.New("it is not UTF-8 text; an editor or a shell may have saved it as UTF-16 or in a code page")
	}
	p := &parser{table: grid.NewTable(), headers: map[string]bool{}}
	number := 0
	for line := range strings.Lines(lineEnds.Replace(strings.TrimPrefix(string(data), "\ufeff"))) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := p.checkGrid(); err != nil {
		return nil, err
	}
	p.screen.Refs = p.table.Refs
	return p, nil
}

func (p *parser) line(line string) error {
	lower := strings.ToLower(line)
	switch {
	case strings.HasPrefix(line, "<<<<<<<"):
		return errors.New("it holds an unresolved merge conflict")
	case !p.headers[magic]:
		p.headers[magic] = true
		return checkVersion(lower)
	case line[0] == '|':
		return p.row(line)
	case lower == "glyphs:" || lower == "styles:" || lower == "images:":
		if p.headers[lower] {
			return fmt.Errorf("%q appears twice", lower)
		}
		p.headers[lower], p.section, p.budget = true, lower, p.screen.Width*p.screen.Height
		return p.checkGrid()
	}
	key, value, ok := strings.Cut(line, ":")
	if !ok {
		return fmt.Errorf("%.40q is not a header, a row between | marks, or a place and its value", line)
	}
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	switch p.section {
	case "glyphs:":
		return p.glyph(key, value)
	case "styles:":
		return p.style(key, value)
	case "images:":
		return p.image(key, value)
	}
	return p.header(key, value)
}

func checkVersion(line string) error {
	rest, ok := strings.CutPrefix(line, magic)
	got, err := strconv.Atoi(strings.TrimSpace(rest))
	if !ok || err != nil || got < 1 {
		return fmt.Errorf("it is not a golden frame, which starts with \"%s %d\", not %+.40q", magic, version, line)
	}
	if got > version {
		return fmt.Errorf("it is in format %d, and this release of flipbook reads up to %d", got, version)
	}
	return nil
}

func (p *parser) checkGrid() error {
	switch {
	case !p.headers[magic]:
		return errors.New("it is empty")
	case !p.headers["size"] || !p.headers["cursor"]:
		return errors.New("the header needs a size and a cursor")
	case len(p.screen.Rows) != p.screen.Height:
		return fmt.Errorf("the size gives %d rows, but there are %d", p.screen.Height, len(p.screen.Rows))
	}
	return nil
}

var (
	sizePattern   = lazy.Regexp(`^(\d{1,9})x(\d{1,9})$`)
	cursorPattern = lazy.Regexp(`^col (\d{1,9}), row (\d{1,9})(?:, ([a-z-]+))?$`)
)

// number reads digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (p *parser) header(key, value string) (err error) {
	if p.headers[key] {
		return fmt.Errorf("%q appears twice", key)
	}
	p.headers[key] = true
	switch key {
	case "size":
		m := sizePattern().FindStringSubmatch(strings.ToLower(value))
		if m == nil || max(number(m[1]), number(m[2])) > grid.MaxSize {
			return fmt.Errorf("the size %.40q is not like 80x24, with sides of at most %d", value, grid.MaxSize)
		}
		p.screen.Width, p.screen.Height = number(m[1]), number(m[2])
	case "cursor":
		p.screen.Cursor, err = parseCursor(strings.ToLower(value))
	case "title":
		p.screen.Title, err = unquote(value)
	default:
		err = fmt.Errorf("unknown header %.40q", key)
	}
	return err
}

func parseCursor(text string) (grid.Cursor, error) {
	if text == "hidden" {
		return grid.Cursor{}, nil
	}
	if m := cursorPattern().FindStringSubmatch(text); m != nil {
		for shape := range cell.CursorBar + 1 {
			if m[3] == "" || m[3] == shape.String() {
				return grid.Cursor{Col: number(m[1]), Row: number(m[2]), Visible: true, Shape: uint8(shape)}, nil
			}
		}
	}
	return grid.Cursor{}, fmt.Errorf(`the cursor %.40q is neither "hidden" nor like "col 3, row 0, bar"`, text)
}

func unquote(text string) (string, error) {
	s, err := strconv.Unquote(text)
	if err != nil {
		return "", fmt.Errorf("%.40q is not a quoted string", text)
	}
	return s, nil
}

func (p *parser) row(line string) error {
	text, closed := strings.CutSuffix(line[1:], "|")
	switch width := cell.Width(text); {
	case !p.headers["size"]:
		return errors.New("a row comes before the size")
	case len(p.screen.Rows) == p.screen.Height:
		return fmt.Errorf("the size gives %d rows, but there are more", p.screen.Height)
	case !closed:
		return errors.New("the row does not end in |")
	case width != p.screen.Width:
		return fmt.Errorf("the row is %d columns wide, but the size gives %d", width, p.screen.Width)
	}
	cells := make([]grid.Cell, p.screen.Width)
	p.table.Print(cells, 0, len(cells), 0, 0, text, grid.Pen{})
	p.screen.Rows = append(p.screen.Rows, cells)
	return nil
}
