package emulator

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
)

// State returns escape sequences that rebuild the terminal, for [Load] or for another
// terminal to show. Terminals in the same state give the same bytes. It may be called
// between any two bytes of output: loading the state and writing the rest gives the same
// terminal as writing it all.
//
// Replies not yet taken, bells, the clipboard and notifications are not part of the state.
func (t *Terminal) State() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.save().buf
}

// Compare returns nil if two terminals are in the same state. Otherwise the error names
// the first part that differs, and quotes it from both saved states.
func Compare(got, want *Terminal) error {
	save := func(t *Terminal) *saver {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.save()
	}
	g, w := save(got), save(want)
	// Both end with the same part, so one with more parts differs before the other ends.
	for i := range min(len(g.parts), len(w.parts)) {
		gotName, wantName := g.parts[i].name, w.parts[i].name
		if gotName != wantName {
			return fmt.Errorf("the terminal has %s where it should have %s", gotName, wantName)
		}
		if a, b := g.contents(i), w.contents(i); !bytes.Equal(a, b) {
			same := 0
			for same < min(len(a), len(b)) && a[same] == b[same] {
				same++
			}
			from := max(same-100, 0)
			return fmt.Errorf("the terminal differs in %s:\n got %.200q\nwant %.200q", gotName, a[from:], b[from:])
		}
	}
	return nil
}

func bit(on bool) int {
	if on {
		return 1
	}
	return 0
}

func (t *Terminal) save() *saver {
	s := &saver{width: t.width, images: map[*grid.Image]int{}}
	s.begin("the size")
	s.buf = capture.AppendHeader(s.buf, t.captureSize())
	s.begin("the options")
	r, g, b := t.background.RGB()
	s.directive(opState, stateVersion, t.scrollbackLimit, int(r)<<16|int(g)<<8|int(b), bit(t.codePointWidths), bit(t.noSixel), bit(t.legacyKeyboard), bit(t.kittyReplies))
	if t.held != nil {
		s.heldFrame(t.held, &t.heldGraphics)
	}
	s.refs = &t.table.Refs
	s.scrollback(t.scrollback.all(), t.height)
	t.saveScreens(s)
	s.upload(t.upload)
	t.saveSettings(s)
	t.saveModes(s)

	s.begin("the cursor")
	s.cursorLook(t.modes.has(cursorVisible), t.shape)
	col, row := t.home()
	s.setCursor(t.cursor, col, row)
	if t.protection != s.protection {
		s.directive(opProtection, int(t.protection))
	}
	if t.singleShift != 0 {
		s.printf("\x1b%c", 'N'+t.singleShift-2)
	}
	if t.quirks != 0 {
		s.begin("the options")
		s.directive(opQuirks, int(t.quirks))
	}

	s.begin("the end of the output")
	unfinished := t.parser.AppendPending(nil)
	flag := bit(t.last != printedNothing)
	sum := checksum(0).add(ansi.View(s.buf)).addEnd(flag, len(unfinished)).add(ansi.View(unfinished))
	s.directive(opEnd, flag, len(unfinished), sum.number())
	s.buf = append(s.buf, unfinished...)
	return s
}

func (t *Terminal) saveScreens(s *saver) {
	s.screen(t.main, "the main screen")
	if t.screen == t.main && t.alt.pristine() {
		return
	}
	// Mode 1049 saves the cursor wherever a terminal will look for it when the mode ends.
	s.begin("the alternate screen")
	s.setCursor(t.main.saved, 0, 0)
	s.privateMode(modeAltAndCursor, true)
	s.clear()
	s.screen(t.alt, "the alternate screen")
	if s.begin("which screen shows"); t.screen == t.main {
		s.privateMode(modeAltAndCursor, false)
		s.cursor = t.main.saved
		s.setCursor(cursor{}, 0, 0)
	}
}

func (s *screen) pristine() bool {
	return s.saved == cursor{} && s.kitty == 0 && len(s.kittyStack) == 0 && len(s.graphics.images) == 0 &&
		!slices.ContainsFunc(s.lines, func(l *line) bool { return l.wrap.Wraps() || len(l.content()) > 0 })
}

func (t *Terminal) saveSettings(s *saver) {
	s.begin("the tab stops")
	if !slices.Equal(t.tabs, resizeTabs(nil, t.width)) {
		s.printf("\x1b[3g")
		for col, stop := range t.tabs {
			if stop {
				s.printf("\x1b[%dG\x1bH", col+1)
			}
		}
	}
	s.begin("the title")
	for _, title := range t.titles {
		s.setTitle(title)
		s.printf("\x1b[22;2t")
	}
	s.setTitle(t.title)
	s.begin("the colours")
	for _, which := range slices.Sorted(maps.Keys(t.colors)) {
		s.printf("%s\x1b\\", colorSequence(which, t.colors[which]))
	}
}

func (t *Terminal) saveModes(s *saver) {
	s.begin("the modes")
	changed := t.modes ^ defaultModes
	for _, mode := range slices.Sorted(maps.Keys(ansiModes)) {
		if changed.has(ansiModes[mode]) {
			s.printf("\x1b[%dh", mode)
		}
	}
	for _, mode := range slices.Sorted(maps.Keys(privateModes)) {
		if flag := privateModes[mode].flag; changed.has(flag) && flag != cursorVisible {
			s.privateMode(mode, t.modes.has(flag))
		}
	}
	if t.modifyOtherKeys != 0 {
		s.printf("\x1b[>4;%dm", t.modifyOtherKeys)
	}
	for _, mode := range slices.Sorted(maps.Keys(t.savedModes)) {
		s.directive(opSavedMode, mode, bit(t.savedModes[mode]))
	}
	s.begin("the margins")
	if t.bottom-t.top != t.height {
		s.printf("\x1b[%d;%dr", t.top+1, t.bottom)
	}
	if !t.fullWidth() {
		s.printf("\x1b[%d;%ds", t.left+1, t.right)
	}
}
