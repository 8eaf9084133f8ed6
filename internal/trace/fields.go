package trace

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

const blanks = " \t"

// fields reads a line from left to right, and keeps the first error.
type fields struct {
	rest string
	err  error
}

func (f *fields) want(what, got string) {
	if f.err == nil {
		f.err = fmt.Errorf("want %s, not %.40q", what, got)
	}
}

func (f *fields) end() error {
	if f.rest != "" {
		f.want("the end of the line", f.rest)
	}
	return f.err
}

func (f *fields) take(n int) string {
	field := f.rest[:n]
	f.rest = strings.TrimLeft(f.rest[n:], blanks)
	return field
}

// word returns the next field in lower case.
func (f *fields) word() string {
	end := strings.IndexAny(f.rest, blanks)
	if end < 0 {
		end = len(f.rest)
	}
	return strings.ToLower(f.take(end))
}

func (f *fields) oneOf(names ...string) int { return f.indexOf(f.word(), names) }

func (f *fields) indexOf(word string, names []string) int {
	i := slices.Index(names, word)
	if i < 0 {
		f.want(strings.Join(names, " or "), word)
	}
	return max(i, 0)
}

func (f *fields) flag(names []string) bool { return f.oneOf(names...) == 1 }

func (f *fields) number(low, high int) int {
	word := f.word()
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		f.want(fmt.Sprintf("a number from %d to %d", low, high), word)
	}
	return n
}

func (f *fields) anyNumber() int { return f.number(math.MinInt32, math.MaxInt32) }

func (f *fields) sum() uint32 {
	word := f.word()
	n, err := strconv.ParseUint(word, 16, 32)
	if err != nil || len(word) != 8 {
		f.want("8 hexadecimal digits", word)
	}
	return uint32(n)
}

func (f *fields) quoted() string {
	literal, err := strconv.QuotedPrefix(f.rest)
	if err != nil || literal[0] != '"' {
		f.want("text in double quotes", f.rest)
		return ""
	}
	text, _ := strconv.Unquote(f.take(len(literal))) // QuotedPrefix has checked it
	return text
}

func (f *fields) text() Text {
	if strings.HasPrefix(f.rest, "?") {
		f.take(1)
		return Text{Withheld: true}
	}
	return Text{Value: f.quoted()}
}

func (f *fields) offset() time.Duration {
	word := f.word()
	d, err := time.ParseDuration(word + "s")
	if err != nil || strings.TrimLeft(word, "0123456789.") != "" {
		f.want("a time in seconds", word)
	}
	return d.Truncate(time.Microsecond)
}

func (f *fields) instant() time.Time {
	word := f.word()
	t, err := time.Parse(time.RFC3339Nano, strings.ToUpper(word))
	if err != nil {
		f.want("a time as in RFC 3339", word)
	}
	_, offset := t.Zone()
	return t.In(time.FixedZone(f.quoted(), offset))
}

func (f *fields) happening() Happening {
	verb := f.word()
	switch verb {
	case "key":
		key, err := tui.ParseKey(f.quoted())
		if f.err == nil {
			f.err = err
		}
		return Input{key}
	case "paste":
		return Input{tui.Paste{Text: f.quoted()}}
	case "mouse":
		return Input{f.mouse()}
	case "size":
		size := tui.Resize{Width: f.number(0, grid.MaxSize), Height: f.number(0, grid.MaxSize)}
		f.oneOf("cells")
		return Input{size}
	case "window":
		return Input{tui.WindowFocus{Focused: f.flag(windowNames)}}
	case "terminal":
		return Input{tui.Capabilities{
			CellWidth: f.number(0, math.MaxUint16), CellHeight: f.number(0, math.MaxUint16), Background: f.color(),
			Colors: tui.ColorDepth(f.oneOf(depthNames...)), Sixel: f.flag(sixelNames), Images: f.images(),
			KittyKeyboard: f.flag(keyboardNames),
		}}
	case "secret-key":
		return SecretKey{}
	case "secret-paste":
		paste := SecretPaste{f.number(0, input.MaxPaste)}
		f.oneOf("characters")
		return paste
	case "message":
		return Message{f.quoted()}
	case "error":
		return Error{f.text(), f.text()}
	case "frame":
		return Frame{f.sum(), f.sum()}
	case "zones":
		return Zones{f.sum()}
	case "quit":
		return Quit{}
	}
	kind := slices.Index(kindNames, verb)
	if kind < 0 {
		f.want("an event such as key, task or frame", verb)
		return nil
	}
	work := Work{Kind: engine.Kind(kind), Serial: f.number(1, math.MaxInt), Key: f.text()}
	if hasOutcome(work.Kind) {
		work.Failed, work.Detail = f.flag(outcomeNames), f.text()
	}
	return work
}

func (f *fields) images() tui.ImageProtocol {
	ahead := *f
	name, ok := strings.CutPrefix(ahead.word(), imagesPrefix)
	if !ok {
		return tui.ImagesAuto
	}
	*f = ahead
	protocol, err := tui.ParseImageProtocol(name)
	if err != nil {
		f.want("an image protocol", name)
	}
	return protocol
}

func (f *fields) color() cell.Color {
	word := f.word()
	color, err := cell.ParseColor(word)
	if err != nil {
		f.want("a color", word)
	}
	return color
}

var (
	actionNames = namesUpTo(tui.MouseScroll)
	buttonNames = namesUpTo(tui.ForwardButton)
	modNames    = []string{"shift", "alt", "ctrl", "super"} // by bit
)

func namesUpTo[T ~uint8](last T) func() []string {
	return sync.OnceValue(func() (names []string) {
		for value := range last + 1 {
			names = append(names, fmt.Sprint(value))
		}
		return names
	})
}

func (f *fields) mouse() tui.Mouse {
	m := tui.Mouse{Col: f.anyNumber(), Row: f.anyNumber()}
	parts := strings.Split(f.word(), "+")
	for _, name := range parts[:len(parts)-1] {
		m.Mod |= 1 << f.indexOf(name, modNames)
	}
	m.Action = tui.MouseAction(f.indexOf(parts[len(parts)-1], actionNames()))
	m.Button = tui.MouseButton(f.oneOf(buttonNames()...))
	return m
}
