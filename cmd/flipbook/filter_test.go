package main

import (
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit/vt"
)

var drawings = []string{
	"a\x1b[4:3;38;2;1;2;3m世\x1b[m\n\x1b]8;;http://x\x1b\\b\x1b[2;5H\x1b[1Kc\x1b[3b",
	"\x1b[2;3r\x1b[?6hx\n\n\ny\x1b[T\x1b(0q\x1b[4hz",
	"\x1b[?1049h\x1b#8\x1b[?69h\x1b[2;4s\x1b[?7l\x1b[3g\x1b[3G\x1bH\r\tx",
	"\x1b[?25l\x1b7\x1b[3;3H\x1bPq\"1;1;9;6#0!9~\x1b\\\x1b8!",
	"\x1b_Ga=T,i=1,f=24,s=2,v=1,c=3,m=1;/wAA\x1b\\\x1b_G;AP8A\x1b\\\x1b_Ga=p,i=1,z=-1\x1b\\",
}

func TestFilterKeepsWhatDraws(t *testing.T) {
	for _, in := range drawings {
		want, got := vt.New(20, 6), vt.New(20, 6)
		_, _ = want.WriteString(in)
		var f filter
		for piece := range slices.Chunk([]byte(in), 3) {
			_, _ = got.Write(f.pass(piece))
		}
		if err := vt.Compare(got, want); err != nil {
			t.Errorf("%q: %v", in, err)
		}
	}
}

func FuzzFilterLeavesNoTrace(f *testing.F) {
	for _, in := range drawings {
		f.Add([]byte(in))
	}
	f.Add([]byte("\x1bZ\x05\x1b[>c\x1b[?1$p\x1bP$qm\x1b\\\x1b[?47h\x1b[?1049h\x1b[?6h\x1b7\x1b[?6l\x1b8\x1bN\x1b[1"))
	f.Add([]byte("\x1b[?6h\x1b[?1049h\x1b[?6l\x1b[41m\x1b[?1048h\x1b[?2026h"))
	f.Add([]byte("\x1b_Gi=1,s=1,v=1,m=1;\x1b\\"))
	f.Fuzz(func(t *testing.T, in []byte) {
		term, filter := vt.New(20, 6, vt.KittyGraphics()), filter{width: 20}
		_, _ = term.Write(filter.pass(in))
		_, _ = term.Write(filter.finish())
		if err := term.CheckRestored(); err != nil {
			t.Error(err)
		}
		if replies := term.TakeReplies(); len(replies) > 0 {
			t.Errorf("the terminal answered %q", replies)
		}
	})
}

func TestFilterKeepsKittyGraphicsFromFiles(t *testing.T) {
	var f filter
	if got := f.pass([]byte("\x1b_Ga=T,t=f,f=100;L2E=\x1b\\\x1b_Gt=t;L2E=\x1b\\\x1b_Gt=s;L2E=\x1b\\\x1b_Gt=d,t=f;L2E=\x1b\\\x1b_Ga=q,i=1\x1b\\")); len(got) > 0 {
		t.Errorf("it passed %q", got)
	}
}
