package emulator

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/ansi"
	"github.com/flipbook/flipbook/internal/grid"
)

// A checksum is the CRC-32 of the bytes of a saved state so far.
type checksum uint32

func (c checksum) add(s string) checksum {
	return checksum(crc32.Update(uint32(c), crc32.IEEETable, []byte(s)))
}

// addEnd stands in for the end directive, which cannot cover itself.
func (c checksum) addEnd(flag, unfinished int) checksum {
	return c.add(fmt.Sprintf("%d;%d", flag, unfinished))
}

// number fits the checksum into a directive, whose numbers have 31 bits.
func (c checksum) number() int { return int(c >> 1) }

// A seal follows the bytes of a saved state as they are read, to find out whether they
// are those that were written.
type seal struct {
	sum     checksum
	settled checksum // sum, before the latest sequence
	open    bool     // that sequence has not ended
	bareCR  bool     // a CR has come, and no LF after it
	heldCR  bool     // a CR came last, and counts unless LF follows

	// Version 1 has no checksum, but its line ends follow a rule: they stand after a
	// sequence, one at a time, or a screen's height of them after the scrollback. Its text
	// has no tab, fits its row, and never ends in a plain space.
	height    int
	newlines  int // in a row
	afterText bool
	afterGap  bool // the last thing printed is a plain space
	reflowed  bool // the rule has been broken

	ended      bool // the end directive has come
	unfinished int  // the bytes that must still follow it
	want       int
}

// read takes the bytes of one step of the parser.
func (s *seal) read(text string, kind ansi.Kind) {
	if s.ended {
		text = text[:min(len(text), s.unfinished)]
		s.sum, s.unfinished = s.sum.add(text), s.unfinished-len(text)
		return
	}
	cr, lf := kind == ansi.Control && text == "\r", kind == ansi.Control && text == "\n"
	if s.heldCR && !cr && !lf {
		s.sum = s.sum.add("\r")
	}
	s.heldCR, s.bareCR = cr, cr || s.bareCR && !lf
	if lf {
		s.newlines, s.reflowed = s.newlines+1, s.reflowed || s.afterText
	} else if !cr {
		s.reflowed = s.reflowed || s.newlines > 1 && s.newlines != s.height
		s.newlines, s.afterText = 0, kind == ansi.Text
	}
	if !s.open {
		s.settled = s.sum
	}
	if s.open = kind == ansi.None; !cr {
		s.sum = s.sum.add(text)
	}
}

// checkVersion1 holds one step of the parser, before it acts, to the rule for the text of version 1.
func (t *Terminal) checkVersion1(text string, kind ansi.Kind) {
	s := &t.loading.seal
	switch p := &t.parser; {
	case s.ended:
	case kind == ansi.Text:
		s.afterGap = text[len(text)-1] == ' ' && t.pen == grid.Pen{}
		s.reflowed = s.reflowed || t.pendingWrap && text[0] == ' ' || t.col+asciiLen(text) > t.width
	case kind == ansi.Control && text == "\t":
		s.reflowed = true
	case kind == ansi.Control && text == "\n", kind == ansi.CSI && p.Final == 'H', kind == ansi.OSC && strings.Contains(p.Data, ";"+opEnd+";"):
		s.reflowed = s.reflowed || s.afterGap
	case kind == ansi.OSC && strings.Contains(p.Data, ";"+opTiles+";"):
		s.afterGap = false
	}
}

// asciiLen returns how many bytes of ASCII text starts with.
func asciiLen(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r < utf8.RuneSelf }))
}

// end takes the numbers of the end directive. Version 1 has no checksum.
func (s *seal) end(args []int) {
	s.ended, s.unfinished, s.sum = true, args[1], s.settled.addEnd(args[0], args[1])
	if len(args) > 2 {
		s.want = args[2]
	}
}

// finishLoading checks and ends the saved state, if its last byte has come.
func (t *Terminal) finishLoading() error {
	l := t.loading
	if !l.ended || l.unfinished > 0 {
		return nil
	}
	t.loading = nil
	if l.reflowed {
		return errors.New("vt: the saved state is damaged: lines have been added or broken, or have gained spaces")
	}
	if l.version > 1 && l.sum.number() != l.want {
		return errors.New("vt: the saved state is damaged: its checksum does not match, so something such as an editor has changed it")
	}
	return nil
}
