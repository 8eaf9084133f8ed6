package vt_test

import (
	"fmt"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

func TestFindFollowsSoftWraps(t *testing.T) {
	const none = "[]"
	for _, tt := range []struct{ name, output, text, want string }{
		{"over three rows", "ab/usr/local", "/usr/local", "[3x1 at col 2, row 0]"},
		{"a space at the wrap", "abcd efg", "d e", "[2x1 at col 3, row 0]"},
		{"a line break", "abcde\r\nfg", "ef", none},
		{"a wide glyph that wrapped early", "abcd世界", "cd世界", "[2x1 at col 2, row 0]"},
		{"over old text", "xxxxx\rabcd世", "d世", "[1x1 at col 3, row 0]"},
		{"the old text itself", "xxxxx\rabcd世", "dx", "[2x1 at col 3, row 0]"},
		{"the gap is no space", "abcd世", "d 世", none},
		{"a space is no gap", "abcd 世", "d世", none},
		{"no overlaps", "aaaaaaaaa", "aaa", "[3x1 at col 0, row 0 2x1 at col 3, row 0 3x1 at col 1, row 1]"},
		{"several lines", "abcdefg\r\nhi", "abcdefg\nhi", "[5x1 at col 0, row 0]"},
		{"rows as they look", "abcdefg", "ab\nfg", "[2x2 at col 0, row 0]"},
		{"scrolled", "\n\n\nabcdefg", "ef", "[1x1 at col 4, row 2]"},
		{"within side margins", "^[?69h^[2;4s^[4;2Habcdefg", "bcdefg", "[2x1 at col 2, row 1]"},
		{"erased and written again", "abcdefg^[H^[Kabcde", "ef", none},
		{"a line inserted", "abcdefg^[Lfg", "ef", none},
		{"a line deleted", "abcdefg\r\nfx^[2H^[M", "ef", none},
		{"a region scrolled", "abcdefg\r\nfx^[2;4r^[S", "ef", none},
		{"a character deleted", "abcdefg^[H^[P", "e f", none},
		{"during an update", "abcdefg^[?2026h^[2J", "ef", "[1x1 at col 4, row 0]"},
		{"on the alternate screen", "^[?1049habcdefg", "ef", "[1x1 at col 4, row 0]"},
	} {
		term := play(5, 4, tt.output)
		for _, term := range []*vt.Terminal{term, reloaded(t, term)} {
			if got := fmt.Sprint(term.Frame().FindAll(tt.text)); got != tt.want {
				t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
			}
		}
	}
}

func TestWrapsLastWhileTheTextDoes(t *testing.T) {
	term := play(5, 2, "abcdefg\r\n\r\nhijklmn")
	if !term.Scrollback().Contains("abcdefg") {
		t.Errorf("the scrollback has lost the wrap:\n%v", term.Scrollback())
	}
	term.Resize(8, 3)
	if f := term.Frame(); !f.Contains("hijklmn") || !f.Crop(cell.Rect{Row: 1, Width: 6, Height: 2}).Contains("hijklmn") {
		t.Errorf("widening or cropping has lost the wrap:\n%v", f)
	}
	if term.Frame().Crop(cell.Rect{Width: 4, Height: 3}).Contains("km") {
		t.Error("cropping has joined text across a cut")
	}
	if term.Resize(4, 3); term.Frame().Contains("km") {
		t.Error("narrowing has joined text across a cut")
	}
}

func TestHasStyleFollowsSoftWraps(t *testing.T) {
	f := play(5, 2, "abcdef^[1mg").Frame()
	if err := testkit.HasStyle("def", cell.Style{}).Check(f); err != nil {
		t.Error(err)
	}
	if testkit.HasStyle("defg", cell.Style{}).Check(f) == nil {
		t.Error("a bold letter after the wrap passes for plain")
	}
}
