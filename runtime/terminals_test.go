//go:build unix

package runtime_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A fancy app uses all that a lesser terminal may misread, and shows the background it knows of.
type fancy struct {
	text string // for the title, a link, the clipboard and a notification
	caps tui.Capabilities
	keys int
}

var curly = tui.Style{Underline: cell.UnderlineCurly, UnderlineColor: cell.Palette(1), Italic: true}

func (f fancy) Init(tui.Ctx) (fancy, tui.Cmd) {
	return f, tui.Batch(tui.ClipboardCmd{Text: f.text}, tui.Notify("", f.text))
}

func (f fancy) Update(ctx tui.Ctx, msg tui.Msg) (fancy, tui.Cmd) {
	f.caps = ctx.Capabilities()
	if _, ok := msg.(tui.Key); ok {
		f.keys++
	}
	return f, nil
}

func (f fancy) View() tui.Node {
	return tui.Root(tui.Cursor(0, 0, cell.CursorBar, tui.Column(
		tui.Text("typo").Style(curly), tui.Text("link").Style(tui.Style{Link: f.text}), tui.Textf("%d keys on %v", f.keys, f.caps.Background),
	))).Title(f.text)
}

func startIn(t *testing.T, script, program string, env []string, terminal ...vt.Option) *ptytest.Program {
	t.Helper()
	cmd := shell(t, script, append(env, "PROGRAM="+program)...)
	return ptytest.Start(t, cmd, 100, 10, ptytest.Terminal(terminal...), ptytest.Timeout(time.Minute))
}

// awaitKittyKeyboard returns the terminal's modes once the program has heard of that protocol.
func awaitKittyKeyboard(p *ptytest.Program) vt.Modes {
	p.WaitFor(testkit.That("the kitty keyboard", func(tui.Frame) bool { return p.Terminal().Modes().Kitty != 0 }))
	return p.Terminal().Modes()
}

func TestShortcutsOfOtherLayouts(t *testing.T) {
	t.Parallel()
	p := start(t, "full")
	if flags := awaitKittyKeyboard(p).Kitty; flags != 5 {
		t.Errorf("the kitty flags are %d", flags)
	}
	p.SendBytes([]byte("\x1b[46:62;4u\x1b[45:95;6u\x1b[27;2;97~\x1bOd"))
	p.WaitForText("[alt+>,ctrl+_,a,ctrl+left,]")
	p.Send(keysim.Ctrl('с')) // Cyrillic
	assertEnds(t, p, 0)
}

func TestBackTabOnTheLinuxConsole(t *testing.T) {
	t.Parallel()
	p := start(t, "full", "TERM=linux")
	p.SendBytes([]byte("\x1b\t\x1b[G\x1b[[A"))
	p.WaitForText("[shift+tab,f1,]")
}

func TestKeysOfPuTTY(t *testing.T) {
	for _, env := range []string{"TERM=xterm", "TERM=putty-256color", "TERM=screen.putty"} {
		bubble(t, env, func(t *testing.T) {
			tty := newFakeTty(20, 4, vt.MisreadColons()) // which gives no name
			r := launch(t, tty, spy{}, runtime.Env([]string{env}))
			tty.send("\x1bOX\x1b[V\x1b[M")
			pass(time.Second)
			equal(t, got[tui.Key](r.quit())[:3], tui.KeyF9, tui.KeyF10, tui.KeyF1)
		})
	}
}

func TestTheTerminalAroundAMultiplexerSettlesItsKeys(t *testing.T) {
	const putty, keypad = "[f9 +]", "[= ,]"
	for _, tt := range []struct{ env, tmuxClient, want string }{
		{"TERM=screen.xterm STY=1", "", putty},
		{"TERM=screen.xterm STY=1 XTERM_VERSION=379", "", keypad},
		{"TERM=tmux TMUX=/a", "", putty},
		{"TERM=tmux TMUX=/a", "iTerm2 3.5", keypad},
		{"TERM=tmux TMUX=/a COLORFGBG=0;15", "", keypad},
		{"TERM=tmux TMUX=/a", "tmux 3.5a", putty},
		{"TERM=tmux SSH_CONNECTION=1", "", putty},
		{"TERM=tmux SSH_CONNECTION=1 LC_TERMINAL=iTerm2", "", keypad},
	} {
		bubble(t, tt.env+" "+tt.tmuxClient, func(t *testing.T) {
			tty := newFakeTty(20, 4, vt.MisreadColons())
			if strings.Contains(tt.env, "tmux") {
				tty.send("\x1bP>|tmux 3.5a\x1b\\")
			}
			options := []runtime.Option{runtime.Env(strings.Fields(tt.env))}
			if strings.Contains(tt.env, "TMUX") {
				options = append(options, runtime.FakeTmux(func() string { return "off|@0|0|1\n1|@0|8||" + tt.tmuxClient }))
			}
			r := launch(t, tty, spy{}, options...)
			pass(time.Second)
			if !strings.Contains(strings.Join(tty.writes(), ""), "\x1b=") { // without which GNU screen sends = for F9
				t.Error("the keypad is not in application mode")
			}
			tty.send("\x1bOX\x1bOl")
			pass(time.Second)
			equal(t, []string{fmt.Sprint(got[tui.Key](r.quit())[:2])}, tt.want)
		})
	}
}

// With an empty environment, as through ssh, the app cannot ask tmux about its terminal.
func TestKeysOfPuTTYThroughATmuxThatIsOutOfReach(t *testing.T) {
	t.Parallel()
	socket, _ := newTmux(t)
	p := startScript(t, `exec tmux -u -f /dev/null -S "$SOCKET" new "env -i TERM=tmux PROGRAM=full $0"`, "full", "SOCKET="+socket, "TMUX=")
	p.WaitForText("demo [")
	for _, typed := range []string{"a,", "a,a,"} { // so that tmux has given its name
		p.Send(keysim.Char('a'))
		p.WaitForText(typed + "]")
	}
	p.SendBytes([]byte("\x1bOXb"))
	testkit.AssertContains(t, p.WaitForText("b,]"), "[a,a,f9,b,]")
}

func TestAnXtermBehindAMultiplexerIsToldToSendAltAsEscape(t *testing.T) {
	for env, want := range map[string]int{
		"TERM=screen.xterm-256color STY=1": 3, "TERM=tmux TMUX=/a XTERM_VERSION=379": 3, "TERM=screen STY=1": 0, "TERM=xterm XTERM_VERSION=379": 0,
	} {
		bubble(t, env, func(t *testing.T) {
			tty := newFakeTty(20, 4)
			launch(t, tty, spy{}, runtime.Env(strings.Fields(env))).quit()
			equal(t, []int{strings.Count(strings.Join(tty.writes(), ""), "?1036")}, want) // saved, set and restored
		})
	}
}

func TestInputModesOfAnEarlierProgramAreTurnedOff(t *testing.T) {
	t.Parallel()
	p := startScript(t, `printf '\033[?1;1003;1016h\033=\033[20h\033[>4;1m'; exec "$0"`, "full")
	p.WaitForText("demo [")
	if m := p.Terminal().Modes(); m.AppKeypad || m.AppCursorKeys || m.Mouse != vt.TrackDrags || !m.SGRMouse {
		t.Errorf("got %+v", m)
	}
	p.Send(keysim.Char('q'))
	assertEnds(t, p, 0)
}

func TestKittyFlagsAreNotPoppedUnacknowledged(t *testing.T) {
	t.Parallel()
	p := startIn(t, `echo before; "$0"; echo after`, "inline", nil, vt.MisreadKittyKeyboard())
	p.WaitForText("demo [")
	p.Send(keysim.Type("+q"))
	assertEnds(t, p, 0, "before\ndemo []\nrow 1\nafter")
}

func TestTheShellGetsACleanScreenWithoutAnAlternateOne(t *testing.T) {
	t.Parallel()
	p := startIn(t, `"$0"; echo after`, "full", nil, vt.NoAltScreen())
	p.WaitForText("demo [")
	p.Send(keysim.Type("++p"))
	p.WaitForText("row 2")
	p.Send(keysim.Char('q'))
	assertEnds(t, p, 0)
	testkit.AssertRows(t, p.Frame(), "printed 1", "after")
}

func TestUnderlinesAreStyledOnlyWhereThatIsUnderstood(t *testing.T) {
	t.Parallel()
	plain := tui.Style{Underline: cell.UnderlineSingle, Italic: true}
	for _, tt := range []struct {
		env      string
		terminal []vt.Option
		want     tui.Style
	}{
		{"", nil, curly},
		{"TERM_PROGRAM=", nil, curly}, // as through SSH, where only the terminal's answer tells
		{"", []vt.Option{vt.MisreadColons()}, plain},
		{"VTE_VERSION=7600 XTERM_VERSION=XTerm(379)", []vt.Option{vt.MisreadColons()}, plain},
		{"TERM=rxvt-unicode-256color VTE_VERSION=7600", []vt.Option{vt.MisreadColons()}, plain},
		{"TERM=screen-256color TERM_PROGRAM=WezTerm", []vt.Option{vt.MisreadColons()}, tui.Style{Underline: cell.UnderlineSingle}},
	} {
		t.Run(tt.env, func(t *testing.T) {
			p := startIn(t, `exec "$0"`, "fancy", strings.Fields(tt.env), tt.terminal...)
			awaitKittyKeyboard(p)
			p.Send(keysim.Enter) // which comes after every answer
			if got := p.WaitForText("1 keys").Cell(0, 0).Style; got != tt.want {
				t.Errorf("got %v, want %v", got, tt.want)
			}
		})
	}
}

func TestTheBackgroundOfATerminalThatDoesNotTell(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		colors   string
		terminal vt.Option
		want     cell.Color
	}{
		{"0;default;15", vt.NoColorReports(), cell.Hex(0xffffff)},
		{"15;0", vt.NoColorReports(), cell.Hex(0)},
		{"0;default", vt.NoColorReports(), cell.Default},
		{"0;15", vt.Background(cell.Hex(0x101010)), cell.Hex(0x101010)},
	} {
		p := startIn(t, `exec "$0"`, "fancy", []string{"COLORFGBG=" + tt.colors}, tt.terminal)
		awaitKittyKeyboard(p)
		p.Send(keysim.Enter)
		p.WaitForText(fmt.Sprint("1 keys on ", tt.want))
	}
}

func TestABackgroundThatComesAfterTheLastAnswer(t *testing.T) {
	bubble(t, "as in GNU screen", func(t *testing.T) {
		r := launch(t, newFakeTty(20, 4, vt.NoColorReports(), vt.NoSixel()), spy{})
		r.tty.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\")
		pass(time.Second)
		caps := got[tui.Capabilities](r.quit())
		equal(t, []cell.Color{caps[len(caps)-1].Background}, cell.Hex(0xffffff))
	})
}

func TestNothingIsSentThatATerminalWouldPrint(t *testing.T) {
	long := "ćd" + strings.Repeat("x", 40_000)
	for _, tt := range []struct {
		env     string
		longest int // of an OSC
		never   []string
	}{
		{"TERM=linux", 0, []string{"\x1b[>", "\x1b[<", " q", "\x1b[?u", "2t", "4:3"}},
		{"TERM=screen", 767, []string{"ć", "4:3"}},
		{"TERM=screen STY=1 TMUX=/a COLORTERM=truecolor", 767, []string{"ć", "4:3"}},
		{"TERM=xterm-256color STY=1", 767, []string{"ć", "4:3"}},
		{"TERM=rxvt-unicode", 32767, []string{"4:3"}},
	} {
		bubble(t, tt.env, func(t *testing.T) {
			tty := newFakeTty(20, 4, vt.LegacyKeyboard())
			time.AfterFunc(time.Second, func() { tty.send("\x03") })
			if _, err := runtime.Run(t.Context(), fancy{text: long}, runtime.Tty(tty), runtime.Env(strings.Fields(tt.env))); err != nil {
				t.Fatal(err)
			}
			output := strings.Join(tty.writes(), "")
			for _, text := range tt.never {
				if strings.Contains(output, text) {
					t.Errorf("%q was sent", text)
				}
			}
			for _, rest := range strings.Split(output, "\x1b]")[1:] {
				if osc, _, _ := strings.Cut(rest, "\x1b\\"); len(osc) > tt.longest {
					t.Errorf("an OSC of %d bytes was sent: %.20q", len(osc), osc)
				}
			}
		})
	}
}
