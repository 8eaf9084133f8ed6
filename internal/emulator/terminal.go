package emulator

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// A Terminal interprets a program's output. It starts no goroutine, and is safe for
// concurrent use. Make one with [New], [Replay] or [Load].
type Terminal struct {
	mu sync.Mutex
	config
	width, height int
	parser        ansi.Parser
	state

	title  string
	titles []string // pushed by CSI 22 t

	replies       []byte
	bells         int
	clipboard     string
	copied        bool // since TakeAlerts
	notifications []string

	replaying bool // within WriteCapture
	replayErr error
	loading   *loader // within a saved state
	recorders map[*capture.Writer]bool

	scratch []byte
}

// state is all that a full reset forgets.
type state struct {
	cursor
	last        printed
	singleShift uint8 // the charset of the next character, if not zero
	shape       uint8

	*screen    // main or alt
	main, alt  *screen
	scrollback history
	table      *grid.Table
	joinings   joinings
	held       *grid.Screen // what shows during a synchronized update

	heldGraphics graphics // those of held
	upload       *upload

	top, bottom, left, right int // the margins, half-open
	tabs                     []bool

	modes           modeSet
	savedModes      map[int]bool
	modifyOtherKeys int
	protection      protection
	hasProtected    bool               // some cell may be protected
	colors          map[int]cell.Color // those changed, by palette index or dynamicColor
}

// New returns a blank terminal. It panics unless width and height are from 1 to [MaxSize],
// and make at most [MaxCells].
func New(width, height int, options ...Option) *Terminal {
	must(capture.CheckSize(width, height))
	t := &Terminal{config: configure(options), width: width, height: height}
	t.main, t.alt = newScreen(width, height), newScreen(width, height)
	t.reset()
	return t
}

// reset is RIS.
func (t *Terminal) reset() {
	t.state = state{
		screen: t.main, main: t.main, alt: t.alt,
		table:      grid.NewTable(),
		modes:      defaultModes,
		savedModes: map[int]bool{},
		colors:     map[int]cell.Color{},
	}
	t.main.reset()
	t.alt.reset()
	t.resetMargins()
	t.tabs = resizeTabs(nil, t.width)
}

// softReset is DECSTR.
func (t *Terminal) softReset() {
	const affected = insertMode | appCursorKeys | appKeypad | autoWrap | reverseWrap | cursorVisible | sideMargins
	t.modes = t.modes&^affected | defaultModes&affected
	t.cursor = cursor{col: t.col, row: t.row, pendingWrap: t.pendingWrap}
	t.protection = protectOff
	t.saved, t.singleShift, t.shape, t.modifyOtherKeys = cursor{}, 0, 0, 0
	t.resetMargins()
}

// Write interprets p, which may begin or end anywhere in a sequence or a character.
// It never blocks on a reader of replies, and always returns len(p), nil.
func (t *Terminal) Write(p []byte) (int, error) { return t.WriteString(ansi.View(p)) }

// WriteString is [Terminal.Write] for a string.
func (t *Terminal) WriteString(s string) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.feed(s)
	t.recordOutput(s)
	return len(s), nil
}

// Size returns the number of columns and rows.
func (t *Terminal) Size() (width, height int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.width, t.height
}

// CellSize returns the pixels of a cell.
func (t *Terminal) CellSize() (width, height int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.cellSize.X, t.cellSize.Y
}

// Frame returns a snapshot of the screen. During a synchronized update (mode 2026) it
// is the screen as the update found it.
func (t *Terminal) Frame() cell.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.frame()
}

func (t *Terminal) frame() cell.Frame {
	if t.held != nil {
		return frameOf(t.heldGraphics.compose(t.held, 0))
	}
	return frameOf(t.graphics.compose(t.snapshot(), 0))
}

// PartialFrame is [Terminal.Frame] with any unfinished synchronized update showing. It
// is what a real terminal shows once it tires of waiting, as after a crash.
func (t *Terminal) PartialFrame() cell.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	return frameOf(t.graphics.compose(t.snapshot(), 0))
}

func frameOf(s *grid.Screen) cell.Frame { return cell.Frame(grid.Freeze(s)) }

func (t *Terminal) snapshot() *grid.Screen {
	s := t.snapshotOf(t.lines)
	s.Title, s.Cursor = t.title, t.cursorBelow(0)
	return s
}

// cursorBelow returns the cursor of a snapshot that has rows above the screen.
func (t *Terminal) cursorBelow(rows int) grid.Cursor {
	return grid.Cursor{Col: t.col, Row: rows + t.row, Visible: t.modes.has(cursorVisible), Shape: t.shape}
}

func (t *Terminal) snapshotOf(lines []*line) *grid.Screen {
	s := &grid.Screen{Width: t.width, Height: len(lines), Rows: make([][]grid.Cell, len(lines)), Refs: t.table.Refs}
	for i, l := range lines {
		s.Rows[i] = l.snapshot(t.hasProtected)
		if l.wrap.Wraps() {
			if s.Wraps == nil {
				s.Wraps = make([]grid.Wrap, len(lines))
			}
			s.Wraps[i] = l.wrap
		}
	}
	return s
}

// Scrollback returns the lines that have left the top of the main screen, oldest first.
func (t *Terminal) Scrollback() cell.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := t.scrollback.all()
	return frameOf(t.main.graphics.compose(t.snapshotOf(lines), -len(lines)))
}

// Transcript returns the text of the scrollback and the main screen as a person would
// copy it: lines that wrapped are joined, and trailing spaces and empty lines are left out.
func (t *Terminal) Transcript() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var text []byte
	for _, l := range t.withoutPlaceholders(slices.Concat(t.scrollback.all(), t.main.lines)) {
		if cells := l.cells; l.wrap.Wraps() {
			for len(cells) > l.wrap.End && cells[len(cells)-1].IsBlank() {
				cells = cells[:len(cells)-1]
			}
			text = t.table.AppendText(text, cells...)
		} else {
			text = append(bytes.TrimRight(t.table.AppendText(text, l.content()...), " "), '\n')
		}
	}
	return strings.TrimRight(string(text), " \n")
}

// TakeReplies returns the answers to queries since the last call, for the program's
// input. Once 1 MiB is waiting, further answers are dropped.
func (t *Terminal) TakeReplies() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	replies := t.replies
	t.replies = nil
	return replies
}

// Bells returns how many times the bell has rung.
func (t *Terminal) Bells() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bells
}

// Clipboard returns the text that was last copied with OSC 52.
func (t *Terminal) Clipboard() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.clipboard
}

// Notifications returns the latest 1000 desktop notifications, oldest first. One with a
// title (OSC 777) reads "title: body".
func (t *Terminal) Notifications() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.notifications)
}

// compact moves to a new table if the old one is mostly garbage. Call it before
// adding to the table, while no cell is held outside the lines.
func (t *Terminal) compact() {
	if !t.table.Crowded() {
		return
	}
	old := &t.table.Refs
	t.table, t.joinings = grid.NewTable(), joinings{}
	t.pen = t.table.Import(t.pen.Blank(), old).Pen()
	for _, l := range slices.Concat(t.main.lines, t.alt.lines, t.scrollback.all()) {
		for i, c := range l.content() {
			l.cells[i] = t.table.Import(c, old)
		}
		l.changed = true
	}
	t.table.MarkLive()
}

// pushBounded appends v to a stack, which forgets its oldest entry when it is full.
func pushBounded[T any](stack []T, v T, limit int) []T {
	return append(stack[max(len(stack)+1-limit, 0):], v)
}
