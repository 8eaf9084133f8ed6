package vt_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/flipbook/flipbook/testkit/vt"
)

func TestReplay(t *testing.T) {
	state := string(play(7, 2, "hi^[", vt.CellSize(4, 8)).State())
	for _, tt := range []struct{ name, file, want string }{
		{"empty", "", `30x3 10x20 ""`},
		{"no header", "hi^[6n", `30x3 10x20 "hi"`},
		{"capture", "^c^[8;2;5t^[4;33;41thello^[8;0;4t", `4x2 8x16 "hell"`},
		{"unknown pixels", "^c^[8;2;5t^[4;0;0t", `5x2 10x20 ""`},
		{"from a state", state + "Cworld", `7x2 4x8 "hi worl\nd"`},
		{"asciicast", `{"version":2,"width":5,"height":2}` + "\n" + `[0,"o","hi\u001b[8;9;9t"]`, `5x2 10x20 "hi"`},
		{"typescript", "Script started on Mon\nhi\nScript done on Tue\n", `30x3 10x20 "hi"`},
		{"too wide", "hi^[8;1;4097tthere", `30x3 10x20 "hi" vt: the size 4097x1 is not between 1x1 and 4096x4096`},
		{"too large", "^[8;4096;4096t", `30x3 10x20 "" vt: the size 4096x4096 is over the limit of 2097152 cells`},
		{"half a state", state[:strings.Index(state, "hi")+1], `7x2 4x8 "h" vt: the saved state is cut short`},
	} {
		term, err := vt.Replay(iotest.OneByteReader(strings.NewReader(escaped(tt.file))), vt.ReplaySize(30, 3))
		width, height := term.Size()
		cellWidth, cellHeight := term.CellSize()
		got := fmt.Sprintf("%dx%d %dx%d %q%s", width, height, cellWidth, cellHeight, term.Frame().Text(), term.TakeReplies())
		if err != nil {
			got += " " + err.Error()
		}
		if got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestACancelledMarkReplaysAsItActedLive(t *testing.T) {
	live := vt.New(9, 1)
	var file strings.Builder
	stop := live.Record(&file)
	live.WriteString("a\x1b[8;5;5t\x1b[3b")
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	replayed, err := vt.Replay(strings.NewReader(file.String()))
	if got := replayed.Frame().Text(); err != nil || got != "a" || live.Frame().Text() != "a" {
		t.Errorf("got %q, %v, and live %q, want no repeat in either", got, err, live.Frame().Text())
	}
}
