package widget

import (
	"strings"
	"time"
	"unicode"

	"github.com/flipbook/flipbook/tui"
)

// A buffer is text being edited, with its cursor, selection and undo history. Nothing that it
// points to ever changes, so a copy is independent of the original. All of its text is
// hidden from fmt, since it may be a secret.
type buffer struct {
	text           rope
	cursor, anchor textPos // the selection lies between them
	undos, redos   hidden[textChange]
	killed         hidden[string] // what Ctrl+Y brings back
	last           editKind
	revision       int // counts the changes

	secret    bool // words and the clipboard must not give the text away
	readOnly  bool
	clickedAt time.Time
}

// A textChange is one step of the undo history, and links to the step before it.
type textChange struct {
	at                textPos
	removed, inserted string
	cursor, anchor    textPos // before the change
	next              hidden[textChange]
}

// editKind says what the last command was, since a run of some kinds acts as one.
type editKind uint8

const (
	otherEdit editKind = iota
	typing
	erasing
	killing
	clicking
	climbing
)

// maxTypingStep bounds a step of undo, in bytes, for scripts without spaces.
const maxTypingStep = 64

// reset replaces the text, puts the cursor at its end and forgets the history.
func (b *buffer) reset(text string) {
	*b = buffer{text: rope(nil).replace(textPos{}, textPos{}, text), revision: b.revision + 1, secret: b.secret, readOnly: b.readOnly}
	b.moveTo(b.text.end(), false)
}

func (b *buffer) value() string      { return b.text.slice(textPos{}, b.text.end()) }
func (b *buffer) hasSelection() bool { return b.cursor != b.anchor }
func (b *buffer) selected() string   { return b.text.slice(b.selection()) }

func (b *buffer) selection() (from, to textPos) {
	if b.cursor.before(b.anchor) {
		return b.cursor, b.anchor
	}
	return b.anchor, b.cursor
}

// caret returns the cursor on a cluster boundary. Typing may leave it inside a cluster: a flag
// or a joined emoji arrives as several keys, and its first parts can bond with the text after them.
func (b *buffer) caret() textPos {
	return textPos{b.cursor.line, clusterCeil(b.text.line(b.cursor.line), b.cursor.at)}
}

// settle moves the cursor to the caret, as every command but typing needs.
func (b *buffer) settle() {
	if !b.hasSelection() {
		b.cursor = b.caret()
		b.anchor = b.cursor
	}
}

func (b *buffer) moveTo(p textPos, extend bool) {
	b.cursor, b.last = b.outside(p), otherEdit
	if !extend {
		b.anchor = b.cursor
	}
}

func (b *buffer) selectAll() {
	b.anchor = textPos{}
	b.moveTo(b.text.end(), true)
}

// insert puts text in place of the selection.
func (b *buffer) insert(text string, kind editKind) {
	from, to := b.selection()
	if from == to {
		from = b.insertionPoint(from, text)
		to = from
	}
	b.replace(from, to, text, kind)
}

// setText replaces all of the text as one step of undo.
func (b *buffer) setText(text string) { b.replace(textPos{}, b.text.end(), text, otherEdit) }

func (b *buffer) replace(from, to textPos, text string, kind editKind) {
	if b.readOnly || from == to && text == "" {
		return
	}
	// A copy, or the history would keep every version of a long line alive.
	change := textChange{from, strings.Clone(b.text.slice(from, to)), text, b.cursor, b.anchor, b.undos}
	if kind == b.last && b.undos.isSet() && !b.hasSelection() {
		change = b.undos.get().extended(change, kind)
	}
	b.undos, b.redos = hide(change), hidden[textChange]{}
	b.apply(from, to, text)
	b.last = kind
}

func (b *buffer) apply(from, to textPos, text string) {
	b.text = b.text.replace(from, to, text)
	b.revision++
	b.moveTo(from.past(text), false)
}

// extended returns c joined with the change that follows it, if the two make one step of undo:
// a typed word with the space after it, or a run of erasures. Otherwise it returns the later one.
func (c textChange) extended(later textChange, kind editKind) textChange {
	switch {
	case kind == typing && len(c.inserted) < maxTypingStep && (later.inserted == " " || !strings.HasSuffix(c.inserted, " ")):
		c.inserted += later.inserted
	case kind != erasing || len(c.removed) >= maxTypingStep:
		return later
	case later.at == c.at:
		c.removed += later.removed
	case later.at.past(later.removed) == c.at:
		c.at, c.removed = later.at, later.removed+c.removed
	default:
		return later
	}
	return c
}

func (b *buffer) undo() {
	if !b.undos.isSet() || b.readOnly {
		return
	}
	c := b.undos.get()
	b.undos, c.next = c.next, b.redos
	b.redos = hide(c)
	b.apply(c.at, c.at.past(c.inserted), c.removed)
	b.cursor, b.anchor = c.cursor, c.anchor
}

func (b *buffer) redo() {
	if !b.redos.isSet() || b.readOnly {
		return
	}
	c := b.redos.get()
	b.redos, c.next = c.next, b.undos
	b.undos = hide(c)
	b.apply(c.at, c.at.past(c.removed), c.inserted)
}

// reach returns the selection, or if there is none what a motion passes over.
func (b *buffer) reach(move textMotion) (from, to textPos) {
	reached := *b
	if !b.hasSelection() {
		reached.cursor = b.outside(move(b))
	}
	return reached.selection()
}

func (b *buffer) erase(move textMotion) {
	from, to := b.reach(move)
	b.replace(from, to, "", erasing)
}

// kill erases text and keeps it for a yank. As in readline, a run of kills is kept as one.
func (b *buffer) kill(move textMotion) {
	from, to := b.reach(move)
	switch text := b.text.slice(from, to); {
	case text == "" || b.readOnly:
	case b.last != killing:
		b.killed = hide(text)
	case from == b.cursor:
		b.killed = hide(b.killed.get() + text)
	default:
		b.killed = hide(text + b.killed.get())
	}
	b.replace(from, to, "", killing)
}

// copySelection keeps the selection for a yank, and sends it to the terminal's clipboard.
func (b *buffer) copySelection() tui.Cmd {
	b.killed = hide(b.selected())
	return tui.SetClipboard(b.killed.get())
}

// transpose swaps the clusters around the cursor, or the last two of a line.
func (b *buffer) transpose() {
	n, line := b.cursor.line, b.text.line(b.cursor.line)
	middle, _ := sequenceAround(line, min(b.cursor.at, clusterFloor(line, max(len(line)-1, 0))))
	if middle > 0 {
		from, _ := sequenceAround(line, clusterFloor(line, middle-1))
		_, to := sequenceAround(line, clusterCeil(line, middle+1))
		b.replace(textPos{n, from}, textPos{n, to}, line[middle:to]+line[from:middle], otherEdit)
	}
}

// point handles the left button at p: a press places the cursor, a drag or Shift selects, and a
// double click selects a word.
func (b *buffer) point(m tui.Mouse, p textPos, now time.Time) {
	b.settle()
	if m.Action == tui.MouseDrag || m.Mod&tui.Shift != 0 {
		b.moveTo(p, true)
		return
	}
	if b.last == clicking && p == b.cursor && now.Sub(b.clickedAt) < doubleClickTime {
		if b.secret {
			b.selectAll()
			return
		}
		b.anchor.at, p.at = wordAround(inert(b.text.line(p.line)), p.at)
		b.moveTo(p, true)
		return
	}
	b.moveTo(p, false)
	b.last, b.clickedAt = clicking, now
}

// isPointing reports whether m is for [buffer.point].
func isPointing(m tui.Mouse) bool {
	return m.Button == tui.LeftButton && (m.Action == tui.MousePress || m.Action == tui.MouseDrag)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plainText returns pasted text with "\n" for line ends, and without the characters that would
// hide in it: a byte-order mark, escape sequences, and controls other than tabs.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, tui.StripANSI(lineEnds.Replace(strings.TrimPrefix(text, byteOrderMark))))
}

const byteOrderMark = "\uFEFF"
