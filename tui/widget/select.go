package widget

import (
	"time"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Select shows the chosen one of its options, and drops down the rest for Enter, Space or a
// click. Typing an option's first letters goes to it. It sends [Changed].
type Select struct {
	ID          string
	Options     []string
	Initial     string // the option that is chosen at first; empty for none
	Placeholder string // drawn while none is
	Width       int    // in columns; 0 to fit the options
	Disabled    bool

	chosen choice
	list   dropdown
	seen   bookmark // of the cursor in list
	ahead  typeAhead
	focusState
}

// Index returns the index of the chosen option, or -1.
func (s Select) Index() int { return s.chosen.in(s.Options, s.Initial) }

// Select chooses an option, or none if index is out of range.
func (s *Select) Select(index int) { s.chosen = choiceOf(s.Options, index) }

// Value returns the chosen option, or "".
func (s Select) Value() string { return s.chosen.value(s.Options, s.Initial) }

// IsDisabled returns Disabled, for a [Form].
func (s Select) IsDisabled() bool { return s.Disabled }

// Open drops the list down, as Enter does. It stays open only while the select has the focus, so
// call it for the select's tui.Focus message.
func (s *Select) Open() {
	s.list.show(s.chosen.cursor(s.Options, s.Initial))
	s.seen = bookmarkText(s.Options, s.list.cursor)
}

// Clone implements [Input].
func (s Select) Clone() Input { return &s }

// ZoneID implements tui.Widget.
func (s Select) ZoneID() string { return s.ID }

// Handle implements tui.Widget.
func (s *Select) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	s.chosen.hold(s.Options, s.Initial)
	s.followOptions()
	cmd, consumed := s.handle(ctx, msg)
	if s.list.open {
		s.seen = bookmarkText(s.Options, s.list.cursor)
	}
	return cmd, consumed
}

// followOptions keeps the cursor of the open list on its option when Options changes.
func (s *Select) followOptions() {
	if s.list.open {
		s.list.cursor = s.seen.findText(s.Options)
	}
}

func (s *Select) handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if focus, ok := msg.(tui.Focus); ok {
		s.focused = focus.ID == s.ID
	}
	if s.Disabled || !s.focused || len(s.Options) == 0 {
		s.list.open = false
		return nil, false
	}
	opens := false
	switch m := msg.(type) {
	case tui.Key, tui.Action:
		p, now := press{ctx, s.ID, m}, ctx.Clock().Now()
		opens = p.is(selectOpen)
		own := opens || s.list.open && p.is(choiceUp, choiceDown)
		if char := p.text(); char != "" && (!own || char == " " && s.ahead.typing(now)) {
			s.seek(char, now)
			return nil, true
		}
		s.ahead = typeAhead{}
		if opens { // what opens the list also chooses from it
			msg = navOpen
		}
	case tui.Mouse:
		opens = isClick(m)
	}
	if !s.list.open {
		if opens {
			s.Open()
		}
		return nil, opens
	}
	g := s.list.handle(ctx, msg, s.ID, len(s.Options))
	if g != gestureActivate {
		return nil, g != gestureNone
	}
	s.list.open = false
	return s.chosen.pick(s.ID, s.Options, s.Initial, s.list.cursor), true
}

// seek opens the list at the option that a typed character leads to.
func (s *Select) seek(char string, now time.Time) {
	from := s.list.cursor
	if !s.list.open {
		from = s.Index()
		s.list.show(from)
	}
	s.list.moveTo(s.ahead.find(s.Options, from, char, now))
}

// selectTrim is the room after the text, for the arrow.
const selectTrim = 3

// Measure implements tui.Node.
func (s Select) Measure(tui.Space) tui.Size {
	if s.Width > 0 {
		return tui.Size{Width: s.Width, Height: 1}
	}
	return tui.Size{Width: max(widest(s.Options), cell.Width(s.Placeholder)) + selectTrim, Height: 1}
}

var (
	selectKeys     = []tui.Binding{tui.OnAction(nil, selectOpen).Help("open")}
	openSelectKeys = []tui.Binding{tui.OnAction(nil, choiceUp, choiceDown).Help("move"), tui.OnAction(nil, navOpen).Help("choose"), closeKey}
)

// Draw implements tui.Node. The select keeps its size in a larger rectangle.
func (s Select) Draw(c tui.Canvas) {
	c = c.Sub(tui.Rect{Width: s.Measure(c.Space()).Width, Height: 1}.Intersect(c.Bounds()))
	keys, theme := selectKeys, c.Theme()
	if s.list.open {
		keys = openSelectKeys
	}
	c = inputZone(c, s.ID, s.focused, s.Disabled, keys...)
	c.MarkTextInput()
	text, style := s.Value(), theme.Field
	switch {
	case s.Disabled:
		style = theme.Muted
	case s.focused && !s.list.open:
		style = theme.Selection
	case s.Index() < 0:
		style = theme.Muted.Over(style)
	}
	if s.Index() < 0 {
		text = s.Placeholder
	}
	fillField(c, c.Bounds(), style)
	c.Text(0, 0, cell.Truncate(text, c.Width()-selectTrim, "…"), style)
	c.Set(c.Width()-2, 0, rune(c.Theme().Glyphs.Open), style)
	s.followOptions()
	s.list.popupTexts(c, s.ID, c.Bounds(), s.Options)
}
