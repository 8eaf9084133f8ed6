package testkit_test

import (
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A shortcuts shows the binding that matched last, or else the key.
type shortcuts struct {
	bound []string
	last  string
}

func (s shortcuts) Init(tui.Ctx) (shortcuts, tui.Cmd) { return s, nil }

func (s shortcuts) Update(_ tui.Ctx, msg tui.Msg) (shortcuts, tui.Cmd) {
	switch m := msg.(type) {
	case string:
		s.last = "bound " + m
	case tui.Key:
		s.last = "key " + m.String()
	}
	return s, nil
}

func (s shortcuts) View() tui.Node {
	var bindings []tui.Binding
	for _, keys := range s.bound {
		bindings = append(bindings, tui.On(keys, keys))
	}
	return tui.Bind(tui.Text(s.last), bindings...)
}

func TestBindingsMatchOnAnyLayout(t *testing.T) {
	app := shortcuts{bound: []string{"alt+b", "alt+a", "alt+ф", "ctrl+ы", "ctrl+shift+1", "alt+>", "ctrl+x alt+f", "q"}}
	for _, c := range []struct {
		keys []string
		want string
	}{
		{[]string{"alt+и"}, "bound alt+b"},
		{[]string{"alt+ф"}, "bound alt+ф"},
		{[]string{"alt+a"}, "bound alt+a"},
		{[]string{"ctrl+ы"}, "bound ctrl+ы"},
		{[]string{"ctrl+!"}, "bound ctrl+shift+1"},
		{[]string{"alt+shift+ю"}, "bound alt+>"},
		{[]string{"ctrl+ч", "alt+а"}, "bound ctrl+x alt+f"},
		{[]string{"alt+я"}, "key alt+я"},
		{[]string{"й"}, "key й"},
	} {
		d := testkit.New(app, 30, 1, testkit.Wire(t), testkit.Capabilities(tui.Capabilities{KittyKeyboard: true}))
		for _, key := range c.keys {
			d.Send(keysim.Parse(key))
		}
		testkit.AssertRows(t, d.Frame(), c.want)
	}
}

func TestASignMatchesByItsPlaceUnlessItIsBoundItself(t *testing.T) {
	for _, c := range []struct{ layout, bound, bytes, want string }{
		{"Russian", "ctrl+/", "\x1b[46::47;5u", "bound ctrl+/"},
		{"Russian", "ctrl+/ ctrl+.", "\x1b[46::47;5u", "bound ctrl+."},
		{"Russian", "ctrl+a", "\x1b[46::47;5u", "key ctrl+."},
		{"Russian", "alt+?", "\x1b[46:44:47;4u", "bound alt+?"},
		{"Russian", "alt+#", "\x1b[51:8470;4u", "bound alt+#"},
		{"German", "ctrl+]", "\x1b[43::93;5u", "bound ctrl+]"},
		{"German", "ctrl+shift+7", "\x1b[55:47;6u", "bound ctrl+shift+7"},
		{"AZERTY", "alt+2", "\x1b[233::50;3u", "bound alt+2"},
		{"Dvorak", "ctrl+/", "\x1b[122::47;5u", "key ctrl+z"},
		{"Dvorak", "ctrl+q", "\x1b[39::113;5u", "key ctrl+'"},
		{"US", "ctrl+/", "\x1b[46;5u", "key ctrl+."},
	} {
		t.Run(c.layout, func(t *testing.T) {
			d := testkit.New(shortcuts{bound: strings.Fields(c.bound)}, 30, 1)
			d.SendBytes([]byte(c.bytes))
			testkit.AssertRows(t, d.Frame(), c.want)
		})
	}
}

func TestAWidgetsKeysWorkOnAnyLayout(t *testing.T) {
	d := testkit.New(field{widget.TextField{ID: "name"}}, 20, 1, testkit.Wire(t))
	d.Send(keysim.Type("два слова"))
	d.Send(keysim.Alt('и'), keysim.Char('!'), keysim.Ctrl('ф'), keysim.Char('>'))
	testkit.AssertRows(t, d.Frame(), ">два !слова")
}

type field struct{ input widget.TextField }

func (f field) Init(tui.Ctx) (field, tui.Cmd) { return f, tui.SetFocus(f.input.ID) }
func (f field) View() tui.Node                { return f.input }

func (f field) Update(ctx tui.Ctx, msg tui.Msg) (field, tui.Cmd) {
	_, cmd := tui.Route(ctx, msg, &f.input)
	return f, cmd
}
