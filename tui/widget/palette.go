package widget

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A Palette finds a command by its name and runs it. It lists its own Commands, and the bindings with
// help text that are active when it opens, with their keys. Ctrl+P opens it, even from a text input.
//
// It draws nothing while it is closed, so it can stay in the view, as in tui.Layers(page, m.palette).
// Put it before any dialog there, so that it cannot open over one.
//
// To list a command that has no key until a user gives it one, bind a tui.Action without keys.
type Palette struct {
	ID          string
	Commands    []PaletteCommand // read when it opens
	Placeholder string           // by default "Type a command"
	Matcher     Matcher          // by default [Fuzzy]

	open    bool
	field   TextField
	list    selection
	bound   []paletteEntry // from the bindings
	entries []paletteEntry // all of them
	shown   []int          // those that match, best first
}

// A PaletteCommand is an entry of a [Palette].
type PaletteCommand struct {
	Label string
	Note  string  // drawn faintly after the label, and searched if that does not match
	Msg   tui.Msg // sent when it is chosen, or run if it is a tui.Cmd
}

// paletteShown is the message that opens or closes a palette.
type paletteShown struct {
	id   string
	open bool
}

// Open shows the palette, as its key does. If it is open it reads Commands again, and the cursor
// stays on its command, or goes to a neighbour if that has gone.
func (p *Palette) Open(ctx tui.Ctx) {
	if !p.open {
		p.open, p.bound = true, boundEntries(ctx.Layout())
		p.field = TextField{ID: p.ID + ".field", Prompt: " > ", enterHelp: "run", focusState: focusState{true}}
	}
	old := *p
	p.entries = append(commandEntries(p.Commands), p.bound...)
	if p.rank(); len(old.shown) > 0 {
		p.follow(&old)
	}
}

// follow puts the cursor where it was in old. An entry goes by its label, since a note may change,
// and by its note too if labels repeat.
func (p *Palette) follow(old *Palette) {
	repeats := map[string]bool{}
	for _, entries := range [][]paletteEntry{old.entries, p.entries} {
		listed := map[string]bool{}
		for _, entry := range entries {
			repeats[entry.label] = repeats[entry.label] || listed[entry.label]
			listed[entry.label] = true
		}
	}
	names := func(p *Palette) func(int) string {
		return func(row int) string {
			entry := p.entries[p.shown[row]]
			if repeats[entry.label] {
				return entry.label + "\n" + entry.note
			}
			return entry.label
		}
	}
	p.list = old.list
	p.list.cursor, _ = newBookmark(old.list.cursor, len(old.shown), bookmarkReach, names(old)).findLabel(len(p.shown), names(p))
}

// Close hides the palette, and sends nothing.
func (p *Palette) Close() {
	p.open, p.bound, p.entries, p.shown = false, nil, nil, nil
}

// IsOpen reports whether the palette shows.
func (p Palette) IsOpen() bool { return p.open }

func (p *Palette) pattern() Pattern {
	switch query := p.field.Value(); {
	case strings.TrimSpace(query) == "":
		return Pattern{}
	case p.Matcher != nil:
		return p.Matcher(query)
	default:
		return Fuzzy(query)
	}
}

// rank lists the entries whose labels match, and after them those that need their notes to.
func (p *Palette) rank() {
	pattern, scores := p.pattern(), make([]int, len(p.entries))
	if pattern.Score == nil {
		pattern.Score = func(string) (int, bool) { return 0, true }
	}
	var byLabel, byNote []int
	for i, entry := range p.entries {
		var ok bool
		if scores[i], ok = pattern.Score(entry.label); ok {
			byLabel = append(byLabel, i)
		} else if entry.note != "" {
			if scores[i], ok = pattern.Score(entry.label + " " + entry.note); ok {
				byNote = append(byNote, i)
			}
		}
	}
	better := func(a, b int) int { return cmp.Compare(scores[b], scores[a]) }
	slices.SortStableFunc(byLabel, better)
	slices.SortStableFunc(byNote, better)
	p.shown, p.list = append(byLabel, byNote...), selection{}
}

// ZoneID implements tui.Widget.
func (p Palette) ZoneID() string { return p.ID }

// Handle implements tui.Widget.
func (p *Palette) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	switch msg := msg.(type) {
	case paletteShown:
		if msg.id == p.ID && msg.open {
			p.Open(ctx)
		} else if msg.id == p.ID {
			p.Close()
		}
		return nil, msg.id == p.ID
	case Changed:
		return nil, p.open && msg.ID == p.field.ID
	}
	if !p.open {
		return nil, false
	}
	switch p.handleList(ctx, msg) {
	case gestureNone:
	case gestureClick, gestureActivate:
		cmd := p.entries[p.shown[p.list.cursor]].cmd
		p.Close()
		return cmd, true
	default:
		return nil, true
	}
	query := p.field.Value()
	msg, cmd := tui.Route(ctx, msg, &p.field)
	if p.field.Value() != query {
		p.rank()
	}
	return cmd, msg == nil
}

// handleList takes the input that is not the text field's.
func (p *Palette) handleList(ctx tui.Ctx, msg tui.Msg) gesture {
	area, count := zoneRect(ctx, dropdownZone(p.ID)), len(p.shown)
	p.list.resize(count, area.Height)
	if m, ok := msg.(tui.Mouse); ok && m.Zone != p.field.ID {
		if row, ok := p.list.rowAt(m, area); ok && m.Action == tui.MouseMove {
			p.list.moveTo(row)
		}
		return max(p.list.handleMouse(ctx, m, area), gestureMove)
	}
	switch key := (press{ctx, p.ID, msg}); {
	case key.text() != "":
		return gestureNone
	case key.is(choiceUp, fieldOlder):
		p.list.moveTo((p.list.cursor + count - 1) % max(count, 1))
	case key.is(choiceDown, fieldNewer):
		p.list.moveTo((p.list.cursor + 1) % max(count, 1))
	case key.is(navPageUp, navPageDown):
		p.list.handleKey(key, jumps)
	case (press{ctx, p.field.ID, msg}).is(fieldSubmit):
		if count > 0 {
			return gestureActivate
		}
	default:
		return gestureNone
	}
	return gestureMove
}
