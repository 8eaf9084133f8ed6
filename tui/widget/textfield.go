package widget

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A TextField edits one line, with readline's keys, selection and undo. It sends [Changed] for
// each edit and [Submitted] for Enter. Line breaks and tabs in what it is given become spaces.
//
// Text that is pasted or set also loses its escape sequences, its control characters and the line
// breaks around it.
//
// It moves and erases by grapheme cluster, but in scripts where each mark has its own key, such as
// Thai, Devanagari and Arabic, Backspace takes one mark. Words are Unicode's (UAX #29): "isn't" and
// "3.14" are one each. There is no dictionary, so in Chinese, Thai and Hiragana each character is a
// word. Undo has no limit, and takes back a word at a time.
type TextField struct {
	ID          string
	Prompt      string // drawn before the text, such as "> "
	Placeholder string // drawn while there is no text
	Initial     string // the text that it starts with
	Width       int    // in columns, with the prompt; 0 to fill
	Limit       int    // the most characters that can be typed or pasted; 0 for any number
	Disabled    bool

	// Masked hides the text, as for a password. It also keeps it out of traces, the clipboard,
	// the history, completion and whatever prints the field. For that, once the field has handled a
	// message Initial holds a stand-in, which SetValue takes for the text.
	Masked bool

	// Validate, if set, refuses Enter while it returns an error. The error is drawn under the
	// text once the user has pressed Enter or left the field, and goes as soon as it is mended.
	Validate func(text string) error

	// History is earlier entries, oldest first, which Up and Down recall.
	History []string
	// Remember makes Enter add the text to History.
	Remember bool

	// Complete, if set, gives whole texts to suggest after each edit. They drop down in a list:
	// Up and Down pick one, Tab or Enter takes it, and Esc closes the list.
	Complete func(text string) []string

	enterHelp string // of a field inside another widget, which gives Enter its meaning

	buf     buffer
	started bool
	initial hidden[string] // of a masked field
	focusState
	judged bool // the user has had a go, so an error is fair to show
	err    error
	left   int // the offset of the first byte that shows

	recalled int            // how far back in History the text is from; 0 if it is new
	draft    hidden[string] // the new text, while another is recalled

	suggestions completion
}

// start loads the initial text, and keeps the buffer in step with the exported fields.
func (f *TextField) start() {
	if !f.started {
		f.started = true
		f.buf.reset(singleLine(f.revealed(f.Initial)))
	}
	f.hideInitial()
	if f.buf.secret = f.Masked; f.Masked {
		f.suggestions = completion{}
	}
}

// Value returns the text.
func (f TextField) Value() string {
	f.start()
	return f.buf.value()
}

// SetValue replaces the text and puts the cursor at its end. It clears the error and cannot be undone.
func (f *TextField) SetValue(text string) {
	f.started, f.judged, f.err, f.left, f.recalled, f.draft = true, false, nil, 0, 0, hidden[string]{}
	f.buf.reset(singleLine(f.revealed(text)))
	f.hideInitial()
	f.suggestions = completion{}
}

// SelectAll selects the text, so that typing replaces it.
func (f *TextField) SelectAll() {
	f.start()
	f.buf.selectAll()
}

// Check runs Validate now, and shows and returns its error.
func (f *TextField) Check() error {
	f.judged, f.err = true, nil
	if f.Validate != nil {
		f.err = f.Validate(f.Value())
	}
	return f.err
}

// Err returns the error that is showing, or nil.
func (f TextField) Err() error { return f.err }

// IsDisabled returns Disabled, for a [Form].
func (f TextField) IsDisabled() bool { return f.Disabled }

// Clone implements [Input].
func (f TextField) Clone() Input { return &f }

// ZoneID implements tui.Widget.
func (f TextField) ZoneID() string { return f.ID }

// Handle implements tui.Widget.
func (f *TextField) Handle(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	f.start()
	switch msg := msg.(type) {
	case tui.Focus:
		if f.focused && msg.ID != f.ID && !f.buf.text.empty() {
			_ = f.Check()
		}
		if f.focused = msg.ID == f.ID; !f.focused {
			f.suggestions = completion{}
		}
	case tui.Key, tui.Action, tui.Paste, tui.Mouse:
		if !f.Disabled {
			return f.handleInput(ctx, msg)
		}
	}
	return nil, false
}

func (f *TextField) handleInput(ctx tui.Ctx, msg tui.Msg) (cmd tui.Cmd, consumed bool) {
	width := zoneRect(ctx, f.ID).Width
	view := f.view(width)
	f.left = view.left
	before, recalled := f.buf, f.recalled
	taken, suggesting := f.suggestions.handle(ctx, msg, f.ID)
	if taken != "" {
		f.buf.setText(singleLine(taken))
	}
	if consumed = suggesting; !suggesting {
		cmd, consumed = f.edit(ctx, msg, view)
	}
	if f.buf.revision != before.revision {
		f.enforceLimit(before)
	}
	if f.buf.revision != before.revision {
		cmd = tui.Batch(cmd, tui.Send(Changed{f.ID}))
		if f.judged {
			f.judged = f.Check() != nil
		}
		if !suggesting && f.recalled == recalled {
			f.suggest()
		}
	}
	f.left = f.view(width).left
	return cmd, consumed
}

func (f *TextField) edit(ctx tui.Ctx, msg tui.Msg, view fieldView) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case tui.Key, tui.Action:
		return f.handleKey(press{ctx, f.ID, msg})
	case tui.Paste:
		f.buf.insert(singleLine(msg.Text), otherEdit)
		return nil, true
	case tui.Mouse:
		if isPointing(msg) {
			f.buf.point(msg, textPos{at: view.offsetAt(msg.LocalCol)}, ctx.Clock().Now())
			return nil, true
		}
	}
	return nil, false
}

func (f *TextField) suggest() {
	f.suggestions = completion{}
	if text := f.buf.value(); f.Complete != nil && !f.Masked && text != "" {
		f.suggestions.offer(f.Complete(text), text)
	}
}

func (f *TextField) handleKey(p press) (tui.Cmd, bool) {
	switch {
	case p.is(fieldSubmit):
		return f.submit(), true
	case f.hasHistory() && p.is(fieldOlder):
		f.recall(f.recalled + 1)
	case f.hasHistory() && p.is(fieldNewer):
		f.recall(f.recalled - 1)
	default:
		return f.buf.handleKey(p)
	}
	return nil, true
}

func (f *TextField) submit() tui.Cmd {
	if f.Check() != nil {
		return nil
	}
	text, n := f.Value(), len(f.History)
	if f.Remember && !f.Masked && strings.TrimSpace(text) != "" && (n == 0 || f.History[n-1] != text) {
		f.History = append(slices.Clip(f.History), text)
	}
	f.recalled = 0
	return tui.Send(Submitted{f.ID})
}

func (f *TextField) hasHistory() bool { return len(f.History) > 0 && !f.Masked }

// recall shows the entry that is back steps from the end of the history, or for 0 the draft.
func (f *TextField) recall(back int) {
	if back = min(max(back, 0), len(f.History)); back == f.recalled {
		return
	}
	if f.recalled == 0 {
		f.draft = hide(f.buf.value())
	}
	text := f.draft.get()
	if f.recalled = back; back > 0 {
		text = singleLine(f.History[len(f.History)-back])
	}
	f.buf.setText(text)
}

// enforceLimit redoes the edit since before with as much of its text as fits. Text from code may
// be over the limit already, and then only cannot grow.
func (f *TextField) enforceLimit(before buffer) {
	if f.Limit <= 0 || f.buf.redos.isSet() {
		return
	}
	over := countClusters(f.buf.value()) - max(f.Limit, countClusters(before.value()))
	switch edit := f.buf.undos.get(); {
	case over <= 0 || edit.inserted == "":
	case f.buf.last == typing:
		f.buf = before
	default:
		fits := edit.inserted[:skipClusters(edit.inserted, countClusters(edit.inserted)-over)]
		f.buf = before
		f.buf.replace(edit.at, edit.at.past(edit.removed), fits, otherEdit)
	}
}

var spacesForBreaks = strings.NewReplacer("\n", " ", "\t", " ")

// singleLine drops the line breaks around text, as a copied line has, and makes the rest spaces.
func singleLine(text string) string {
	return spacesForBreaks.Replace(strings.Trim(plainText(text), "\n"))
}
