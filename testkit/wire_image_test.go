package testkit_test

import (
	"image"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

func TestWireCatchesAWrongImage(t *testing.T) {
	const stray = "\x1bPq\"1;1;10;6#1;2;0;0;9#1!10~\x1b\\"
	for bytes, want := range map[string]string{
		"\x1b[1;4H" + stray: "col 3, row 0 is part of an image",
		"\x1b[1;2H" + stray: "col 1, row 0 shows another picture",
		"\x1b[1;2H ":        `col 1, row 0 is " " (plain), not part of an image`,
	} {
		s := &spy{TB: t}
		picture := tui.Image(image.NewGray(image.Rect(0, 0, 20, 20)))
		d := testkit.New(echo{view: tui.Layer(picture).At(0, 0)}, 5, 3, testkit.Wire(s))
		testkit.Disturb(d, "\x1b7"+bytes+"\x1b8")
		d.Send("step")
		s.wantOne(want)
	}
}

func TestWireCatchesAWrongKittyImage(t *testing.T) {
	const stray = "\x1b_Ga=T,f=24,s=1,v=1,c=1,r=1,z=1,C=1;AAD/\x1b\\"
	for _, tt := range []struct {
		protocol    tui.ImageProtocol
		bytes, want string
	}{
		{tui.ImagesKitty, "\x1b[1;2H ", `col 1, row 0 is " " (plain), not part of an image`},
		{tui.ImagesKitty, "\x1b[1;2H" + stray, "col 1, row 0 shows another picture"},
		{tui.ImagesKittyDirect, "\x1b[1;4H" + stray, "col 3, row 0 is part of an image"},
		{tui.ImagesKittyDirect, "\x1b_Ga=d\x1b\\", `col 0, row 0 is " " (plain), not part of an image`},
		{tui.ImagesKittyDirect, "\x1b[H\x1b[41m ", "col 0, row 0 shows its picture on red, not default"},
		{tui.ImagesBlocks, "\x1b[1;2H ", `not "▀"`},
	} {
		s := &spy{TB: t}
		picture := tui.Image(image.NewGray(image.Rect(0, 0, 20, 20)))
		caps := tui.Capabilities{Colors: tui.TrueColor, Images: tt.protocol}
		d := testkit.New(echo{view: tui.Layer(picture).At(0, 0)}, 5, 3, testkit.Capabilities(caps), testkit.Wire(s))
		testkit.Disturb(d, "\x1b7"+tt.bytes+"\x1b8")
		d.Send("step")
		s.wantOne(tt.want)
	}
}
