package vt_test

import (
	"bytes"
	"testing"

	"github.com/flipbook/flipbook/testkit/vt"
)

func TestLesserTerminalsStaySoWhenSaved(t *testing.T) {
	for _, tt := range []struct {
		option               vt.Option
		output               string
		text, style, replies string
	}{
		{vt.NoAltScreen(), "\x1b[1ma\x1b[?1049hb\x1b[?1049l\x1b[?47$p", "ab", "bold", "\x1b[?47;0$y"},
		{vt.NoColorReports(), "\x1b[1ma\x1b]11;?\a\x1b]4;1;?\a\x1b[5n", "a", "bold", "\x1b[0n"},
		{vt.MisreadColons(), "\x1b[4:3ma\x1b[>q", "a", "italic underline", ""},
		{vt.MisreadKittyKeyboard(), "\x1b[1m\x1b7ab\x1b[>1u\x1b[?u\x1b[<uc", "cb", "bold", ""},
	} {
		fresh := vt.New(4, 2, tt.option)
		loaded, err := vt.Load(bytes.NewReader(fresh.State()))
		if err != nil {
			t.Fatal(err)
		}
		for _, term := range []*vt.Terminal{fresh, loaded} {
			_, _ = term.WriteString(tt.output)
			frame, replies := term.Frame(), string(term.TakeReplies())
			if style := frame.Cell(0, 0).Style; frame.Text() != tt.text || style.String() != tt.style || replies != tt.replies {
				t.Errorf("%q: got %q, %v and the replies %q", tt.output, frame.Text(), style, replies)
			}
		}
	}
}
