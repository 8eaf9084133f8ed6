package script

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

const maxTicks = 10_000

func send(msgs ...tui.Msg) action {
	return func(r *runner) error { return r.session.Send(r.Timeout, msgs...) }
}

func parseType(arg string) (action, error) {
	text, err := parseText(arg)
	untypable := func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsControl(r) }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, untypable) {
		return nil, fmt.Errorf("no keys type %q", text)
	}
	return send(keysim.Type(text)), err
}

func parsePaste(arg string) (action, error) {
	text, err := parseText(arg)
	return send(keysim.Paste(text)), err
}

func parsePress(arg string) (action, error) {
	first, rest := cutWord(arg) // which may be the key #
	if first == "" {
		return nil, errors.New("the key is missing")
	}
	var keys []tui.Msg
	for _, name := range append([]string{first}, words(rest)...) {
		key, err := tui.ParseKey(name)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return send(keys), nil
}

var mouseOptions = map[string]mousesim.Option{
	"left": mousesim.LeftButton, "middle": mousesim.MiddleButton, "right": mousesim.RightButton,
	"back": mousesim.BackButton, "forward": mousesim.ForwardButton,
	"ctrl": mousesim.Ctrl, "alt": mousesim.Alt, "shift": mousesim.Shift,
}

// parseButton reads words such as "right" or "ctrl+left".
func parseButton(names []string) ([]mousesim.Option, error) {
	var options []mousesim.Option
	for name := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(names, " "), "+", " ")) {
		option, ok := mouseOptions[strings.ToLower(name)]
		if !ok {
			return nil, fmt.Errorf("unknown button %q: want left, middle, right, back or forward, perhaps after ctrl+, alt+ or shift+", name)
		}
		options = append(options, option)
	}
	return options, nil
}

// cutPosition reads a column and a row, with or without a comma between them.
func cutPosition(arg string) (col, row int, rest []string, err error) {
	fields := words(strings.Replace(arg, ",", " ", 1))
	if len(fields) < 2 {
		return 0, 0, nil, errors.New("the column and row are missing")
	}
	if col, err = parseNumber(fields[0], emulator.MaxSize); err == nil {
		row, err = parseNumber(fields[1], emulator.MaxSize)
	}
	return col, row, fields[2:], err
}

func sendAt(col, row int, msgs []tui.Msg) action {
	return func(r *runner) error {
		if col >= r.Width || row >= r.Height {
			return fmt.Errorf("col %d, row %d is outside the %dx%d screen: positions count from 0", col, row, r.Width, r.Height)
		}
		return send(msgs)(r)
	}
}

func parseClick(arg string) (action, error) {
	if col, row, rest, err := cutPosition(arg); err == nil {
		options, err := parseButton(rest)
		return sendAt(col, row, mousesim.ClickPair(col, row, options...)), err
	}
	text, rest, err := cutText(arg)
	if err != nil {
		return nil, err
	}
	options, err := parseButton(words(rest))
	return func(r *runner) error {
		frame, err := r.session.WaitText(text, r.Timeout)
		if err != nil {
			return err
		}
		at, _ := frame.Find(text)
		return send(mousesim.ClickPair(at.Col, at.Row, options...))(r)
	}, err
}

var directions = map[string]mousesim.Direction{"up": mousesim.Up, "down": mousesim.Down, "left": mousesim.Left, "right": mousesim.Right}

func parseScroll(arg string) (action, error) {
	col, row, rest, err := cutPosition(arg)
	if err != nil {
		return nil, err
	}
	name, count := cutWord(strings.Join(rest, " "))
	direction, ok := directions[strings.ToLower(name)]
	if !ok {
		return nil, fmt.Errorf("%q is not a direction", name)
	}
	ticks := 1
	if count != "" {
		ticks, err = parseNumber(count, maxTicks)
	}
	return func(r *runner) error { return sendAt(col, row, mousesim.Scroll(col, row, direction, ticks))(r) }, err
}
