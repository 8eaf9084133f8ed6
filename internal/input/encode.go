package input

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/keyboard"
	"github.com/flipbook/flipbook/tui"
)

// Tracking is how much of the mouse a terminal reports.
type Tracking uint8

// Each level of tracking includes those before it.
const (
	TrackNothing Tracking = iota
	TrackPresses          // mode 9, which has no modifiers
	TrackClicks           // mode 1000: also releases and the wheel
	TrackDrags            // mode 1002
	TrackMotion           // mode 1003
)

// The flags of the kitty keyboard protocol that change how a press is sent.
const (
	KittyDisambiguate  = 1
	KittyAlternateKeys = 4
	KittyAllKeys       = 8
)

// Modes holds the terminal's modes that shape its input. The zero value is a legacy
// terminal as it starts.
type Modes struct {
	AppCursorKeys   bool // mode 1
	ModifyOtherKeys int  // xterm's level: 0, 1 or 2
	Kitty           int  // the kitty keyboard flags
	Mouse           Tracking
	SGRMouse        bool // mode 1006
	BracketedPaste  bool // mode 2004
	Focus           bool // mode 1004
}

// An UnsendableError says that a terminal sends nothing for a message.
type UnsendableError struct {
	Msg    tui.Msg
	Reason string
}

func (e *UnsendableError) Error() string {
	return fmt.Sprintf("cannot send %s: %s", describe(e.Msg), e.Reason)
}

// An AlteredError says that a terminal sends the same bytes for a message as for something else.
type AlteredError struct {
	Msg     tui.Msg
	Arrives []tui.Msg
}

func (e *AlteredError) Error() string {
	const shown = 4
	var names []string
	for _, msg := range e.Arrives[:min(len(e.Arrives), shown)] {
		names = append(names, describe(msg))
	}
	if len(e.Arrives) > shown {
		names = append(names, "…")
	}
	return fmt.Sprintf("%s arrives as %s in this terminal's modes", describe(e.Msg), strings.Join(names, ", "))
}

func describe(msg tui.Msg) string {
	switch msg := msg.(type) {
	case tui.Key, tui.Mouse:
		return fmt.Sprint(msg)
	case tui.Paste:
		return fmt.Sprintf("the paste %.40q", msg.Text)
	}
	return fmt.Sprintf("%T%+v", msg, msg)
}

// Encode returns the bytes that a terminal in the given modes sends for a tui.Key, tui.Mouse,
// tui.Paste or tui.WindowFocus, or an [*UnsendableError]. Like a terminal, it sends the
// nearest thing that it can: see [Check].
func Encode(msg tui.Msg, modes Modes) ([]byte, error) {
	var p []byte
	var whyNot string
	switch msg := msg.(type) {
	case tui.Key:
		p, whyNot = encodeKey(msg, modes), "it is not a key"
	case tui.Mouse:
		p, whyNot = encodeMouse(msg, modes)
	case tui.Paste:
		p = encodePaste(msg, modes)
	case tui.WindowFocus:
		switch {
		case !modes.Focus:
			whyNot = "focus reporting is off"
		case msg.Focused:
			p = []byte("\x1b[I")
		default:
			p = []byte("\x1b[O")
		}
	default:
		whyNot = "a terminal sends only keys, mouse events, pastes and changes of focus"
	}
	if p == nil {
		return nil, &UnsendableError{Msg: msg, Reason: whyNot}
	}
	return p, nil
}

// Check returns nil if msg comes through a terminal in the given modes unchanged, and
// otherwise an [*UnsendableError] or an [*AlteredError].
func Check(msg tui.Msg, modes Modes) error {
	p, err := Encode(msg, modes)
	if err != nil {
		return err
	}
	if m, ok := msg.(tui.Mouse); ok {
		m.Zone, m.LocalCol, m.LocalRow = "", 0, 0 // the engine's to fill in
		msg = m
	}
	if arrives := Decode(p); len(arrives) != 1 || !sameInput(arrives[0], msg) {
		return &AlteredError{Msg: msg, Arrives: arrives}
	}
	return nil
}

// sameInput counts two spellings of one shortcut as the same, since bindings do.
func sameInput(a, b tui.Msg) bool {
	aKey, aIsKey := a.(tui.Key)
	bKey, bIsKey := b.(tui.Key)
	return a == b || aIsKey && bIsKey && keyboard.OnUS(aKey) == keyboard.OnUS(bKey)
}

func encodePaste(paste tui.Paste, modes Modes) []byte {
	text := strings.ReplaceAll(PasteOf(paste.Text).Text, "\n", "\r")
	if !modes.BracketedPaste {
		return append([]byte{}, text...)
	}
	// A space for the ESC of an end mark keeps the rest of the text from being typed.
	return []byte(pasteStart + strings.ReplaceAll(text, pasteEnd, " "+pasteEnd[1:]) + pasteEnd)
}

var (
	keyLetters = sync.OnceValue(func() map[tui.Key]byte { return invert(letterKeys) })
	keyNumbers = sync.OnceValue(func() map[tui.Key]int { return invert(numberKeys()) })
	keyBytes   = map[tui.Key]rune{tui.KeyEnter: '\r', tui.KeyTab: '\t', tui.KeyEscape: esc, tui.KeyBackspace: del}
)

func invert[K, V comparable](m map[K]V) map[V]K {
	inverse := make(map[V]K, len(m))
	for k, v := range m {
		inverse[v] = k
	}
	return inverse
}

func encodeKey(k tui.Key, modes Modes) []byte {
	base, mod := k.Base(), k.Mod()
	kitty := modes.Kitty&(KittyDisambiguate|KittyAllKeys) != 0
	r, named := keyBytes[base]
	if !named {
		if r = rune(base); !isCharacter(int(r)) {
			return encodeFunctionKey(base, mod, kitty, modes.AppCursorKeys)
		}
	}
	switch {
	case kitty && (modes.Kitty&KittyAllKeys != 0 || base == tui.KeyEscape || mod&^tui.Shift != 0 || named && mod != 0):
		if lower := unicode.ToLower(r); lower != r && tui.Key(lower).With(tui.Shift) == base {
			r, mod = lower, mod|tui.Shift
		}
		return encodeKittyKey(r, mod, modes.Kitty&KittyAlternateKeys != 0)
	case k == tui.KeyTab.With(tui.Shift):
		return []byte("\x1b[Z")
	case needsOtherKeys(r, mod, named, modes.ModifyOtherKeys):
		return fmt.Appendf(nil, "\x1b[27;%d;%d~", mod+1, shift(r, mod))
	}
	return encodeLegacyKey(r, mod)
}

func encodeKittyKey(r rune, mod tui.Mod, alternates bool) []byte {
	p := fmt.Appendf(nil, "\x1b[%d", r)
	if shifted, us := shift(r, mod), keyboard.USKey(r); alternates && (shifted != r || us != 0) {
		p = append(p, ':')
		if shifted != r {
			p = fmt.Appendf(p, "%d", shifted)
		}
		if us != 0 {
			p = fmt.Appendf(p, ":%d", us)
		}
	}
	if mod != 0 {
		p = fmt.Appendf(p, ";%d", mod+1)
	}
	return append(p, 'u')
}

// needsOtherKeys reports whether xterm uses CSI 27 ~ for a key. Level 1 leaves alone the
// combinations that have a traditional byte.
func needsOtherKeys(r rune, mod tui.Mod, named bool, level int) bool {
	if level == 0 || mod == 0 {
		return false
	}
	if level == 1 {
		_, traditional := controlByte(r)
		return named && r != del && r != esc && mod != tui.Alt || !named && mod&tui.Ctrl != 0 && !traditional
	}
	return named || r == ' ' || mod != tui.Shift
}

func shift(r rune, mod tui.Mod) rune {
	if mod&tui.Shift == 0 {
		return r
	}
	if r < del && !unicode.IsLetter(r) { // a sign in a shortcut, taken to be on a US keyboard
		return rune(keyboard.OnUS(tui.Key(r).With(mod)).Base())
	}
	return rune(tui.Key(r).With(tui.Shift).Base())
}

func encodeLegacyKey(r rune, mod tui.Mod) []byte {
	var p []byte
	if mod&tui.Alt != 0 {
		p = append(p, esc)
	}
	if r == '\t' && mod&tui.Shift != 0 {
		return append(p, "\x1b[Z"...)
	}
	if b, ok := controlByte(cmp.Or(keyboard.USKey(r), r)); ok && mod&tui.Ctrl != 0 {
		return append(p, b)
	}
	return utf8.AppendRune(p, shift(r, mod))
}

// controlByte returns what Ctrl makes of a character in xterm.
func controlByte(r rune) (byte, bool) {
	switch {
	case r >= '@' && r <= '~':
		return byte(r) & 0x1f, true
	case r == ' ' || r == '2':
		return 0, true
	case r >= '3' && r <= '7':
		return esc + byte(r-'3'), true
	case r == '/':
		return 0x1f, true
	case r == '8' || r == '?':
		return del, true
	case r == del:
		return '\b', true
	}
	return 0, false
}

func encodeFunctionKey(k tui.Key, mod tui.Mod, kitty, appCursor bool) []byte {
	letter, lettered := keyLetters()[k]
	number, known := keyNumbers()[k]
	switch {
	case kitty && known && k > tui.KeyF12:
		return numbered(kittyF13+int(k-tui.KeyF12-1), mod, 'u')
	case known && (!lettered || kitty && k == tui.KeyF3): // CSI R could be a cursor position
		return numbered(number, mod, '~')
	case !lettered:
		return nil
	case mod != 0:
		return numbered(1, mod, letter)
	case !kitty && (appCursor || k >= tui.KeyF1):
		return []byte{esc, 'O', letter}
	}
	return []byte{esc, '[', letter}
}

func numbered(number int, mod tui.Mod, final byte) []byte {
	if mod == 0 {
		return fmt.Appendf(nil, "\x1b[%d%c", number, final)
	}
	return fmt.Appendf(nil, "\x1b[%d;%d%c", number, mod+1, final)
}
