package tealoop

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/tui"
)

// The modes in which a terminal reports the mouse.
const (
	CellMotion = 1002
	AllMotion  = 1003
)

// A View is all that an app asks of the terminal.
type View struct {
	Content string
	Modes
	// Cursor is the cursor's place in Content. Without one, it rests at the start of the last line.
	Cursor      Cursor
	KeepsTopRow bool // of content that is too tall, rather than the bottom row
}

// Modes is the part of a View that lasts until it is changed.
type Modes struct {
	AltScreen, Paste, Focus bool
	Mouse                   int // 0, CellMotion or AllMotion
	Keyboard                int // the kitty protocol's flags
	Title                   string
}

// A Cursor is the terminal's own.
type Cursor struct {
	Visible, Placed bool
	Col, Row        int
	Style           int // as in DECSCUSR
}

// A Screen paints views on the headless terminal, to the same effect as Bubble Tea's renderer.
type Screen struct {
	// Fit returns what is written for one line of a view.
	Fit     func(line string, width int) string
	Profile colorprofile.Profile

	host          *foreign.Host
	shown         View
	width, height int
	stale         bool
	above         int // rows of the inline view above the cursor
	fitted        []fitted
	unprinted     []string
	printed       []string
	out           bytes.Buffer
}

type fitted struct{ from, to string }

// Profile returns Bubble Tea's name for a depth of colour.
func Profile(depth tui.ColorDepth) colorprofile.Profile {
	return map[tui.ColorDepth]colorprofile.Profile{
		tui.NoColor: colorprofile.ASCII, tui.Colors16: colorprofile.ANSI, tui.Colors256: colorprofile.ANSI256, tui.TrueColor: colorprofile.TrueColor,
	}[depth]
}

// SetProfile changes the colours that the terminal is taken to have.
func (s *Screen) SetProfile(profile colorprofile.Profile) {
	s.Profile, s.stale = max(profile, colorprofile.ASCII), true // NoTTY would strip the moves of the cursor too
}

// Write sends the terminal a sequence that is no part of a view.
func (s *Screen) Write(sequence string) { _, _ = s.host.Terminal.WriteString(sequence) }

func (s *Screen) print(text string) {
	if s.shown.AltScreen {
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		s.unprinted = append(s.unprinted, line)
		s.printed = append(s.printed, strings.TrimRight(tui.StripANSI(line), " \r"))
	}
	s.stale = true
}

// Clear has the next view painted at the top of a blank screen.
func (s *Screen) Clear() {
	s.Write("\x1b[H")
	s.stale = true
	if !s.shown.AltScreen {
		s.above = 0
	}
}

// Paint shows a view.
func (s *Screen) Paint(view View) {
	width, height := s.host.Terminal.Size()
	if width != s.width || height != s.height {
		s.width, s.height, s.fitted, s.stale = width, height, nil, true
	}
	if view == s.shown && !s.stale {
		return
	}
	s.out.Reset()
	s.out.WriteString("\x1b[m\x1b]8;;\a")
	if !s.shown.AltScreen && len(s.unprinted) > 0 {
		s.erase(false)
		s.out.WriteString(strings.Join(s.unprinted, "\r\n") + "\r\n")
		s.unprinted, s.above = nil, 0
	}
	s.setModes(view.Modes)
	s.erase(view.AltScreen)
	s.placeCursor(view, s.writeLines(view))
	s.shown, s.stale = view, false
	_, _ = (&colorprofile.Writer{Forward: s.host.Terminal, Profile: s.Profile}).Write(s.out.Bytes())
}

// erase blanks the view that shows, and leaves the cursor where the next begins.
func (s *Screen) erase(altScreen bool) {
	if altScreen {
		s.out.WriteString("\x1b[H")
	} else {
		s.up(s.above)
	}
	s.out.WriteString("\r\x1b[J")
}

func (s *Screen) up(rows int) {
	if rows > 0 {
		fmt.Fprintf(&s.out, "\x1b[%dA", rows)
	} else if rows < 0 {
		fmt.Fprintf(&s.out, "\x1b[%dB", -rows)
	}
}

// writeLines returns the row of the view on which it has left the cursor.
func (s *Screen) writeLines(view View) (row int) {
	lines := strings.Split(view.Content, "\n")
	if extra := max(len(lines)-s.height, 0); view.KeepsTopRow {
		lines = lines[:len(lines)-extra]
	} else {
		lines = lines[extra:]
	}
	for i, line := range lines {
		if i == len(s.fitted) {
			s.fitted = append(s.fitted, fitted{line, s.Fit(line, s.width)})
		} else if s.fitted[i].from != line {
			s.fitted[i] = fitted{line, s.Fit(line, s.width)}
		}
		if i > 0 {
			s.out.WriteString("\r\n")
		}
		s.out.WriteString(s.fitted[i].to)
	}
	return len(lines) - 1
}

func (s *Screen) placeCursor(view View, row int) {
	cursor := view.Cursor
	s.out.WriteByte('\r')
	if cursor.Placed {
		to := min(max(cursor.Row, 0), s.height-1)
		s.up(row - to)
		fmt.Fprintf(&s.out, "\x1b[%dG", max(cursor.Col, 0)+1)
		row = to
	}
	if !view.AltScreen {
		s.above = row
	}
	if cursor.Style != s.shown.Cursor.Style {
		fmt.Fprintf(&s.out, "\x1b[%d q", cursor.Style)
	}
	s.setMode(25, cursor.Visible)
}

func (s *Screen) setMode(mode int, on bool) {
	final := 'l'
	if on {
		final = 'h'
	}
	fmt.Fprintf(&s.out, "\x1b[?%d%c", mode, final)
}

func (s *Screen) setModes(modes Modes) {
	old := s.shown.Modes
	if modes == old {
		return
	}
	if modes.AltScreen != old.AltScreen {
		s.setMode(1049, modes.AltScreen)
	}
	s.setMode(2004, modes.Paste)
	s.setMode(1004, modes.Focus)
	s.setMode(CellMotion, false)
	s.setMode(AllMotion, false)
	if modes.Mouse != 0 {
		s.setMode(modes.Mouse, true)
		s.setMode(1006, true)
	}
	if modes.Title != old.Title {
		fmt.Fprintf(&s.out, "\x1b]2;%s\a", grid.StripControls(modes.Title))
	}
	if modes.Keyboard != 0 && (modes.Keyboard != old.Keyboard || modes.AltScreen != old.AltScreen) {
		fmt.Fprintf(&s.out, "\x1b[>4;2m\x1b[=%d;1u\x1b[?u", modes.Keyboard)
	}
}
