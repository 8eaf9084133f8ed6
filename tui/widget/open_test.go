package widget_test

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
)

func TestPicturesOfAnOpenApp(t *testing.T) {
	picture := func(name string, app mailApp, width, height int, input ...tui.Msg) {
		d := testkit.New(app, width, height, testkit.Wire(t))
		d.Send(input...)
		assertPicture(t, d.Frame(), name)
	}
	nextTab := keysim.Ctrl(keysim.PageDown)
	picture("chord", mailApp{}, 44, 7, keysim.Char('d'))
	picture("keymap", mailApp{Keys: tui.KeyMap{"nav.down": {"s"}, "nav.up": {"w"}, "table.sort": {}}}, 76, 7, keysim.Char('s'))
	picture("override", mailApp{}, 44, 11, nextTab, keysim.Ctrl('p'))
	picture("help-narrow", mailApp{}, 36, 7)
	picture("form-own-input", mailApp{}, 44, 9, nextTab, keysim.Type("Thanks"))
	picture("tabs-focus", mailApp{}, 44, 9, nextTab)
	picture("restyled", mailApp{Theme: tui.Theme{Accent: tui.Style{Fg: tui.Magenta}}}, 44, 7)
	picture("screen-cursor", mailApp{}, 44, 5, nextTab, nextTab)

	d := testkit.New(overlayApp{}, 36, 12, testkit.Wire(t))
	d.Send(rightClick(12, 3))
	assertPicture(t, d.Frame(), "right-click")
}
