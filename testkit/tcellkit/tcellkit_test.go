package tcellkit_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/internal/failing"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/tcellkit"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// echo shows its events. It quits on q, and panics on F9 after Tab.
func echo(screen tcell.Screen) {
	if err := screen.Init(); err != nil {
		panic(err)
	}
	defer screen.Fini()
	screen.EnableMouse()
	screen.SetClipboard([]byte("copied"))
	go func() {
		for now := range time.Tick(time.Minute) {
			_ = screen.PostEvent(tcell.NewEventInterrupt(now.Format("15:04")))
		}
	}()
	var seen []string
	for {
		var text any
		switch event := screen.PollEvent().(type) {
		case *tcell.EventKey:
			text = event.Name()
		case *tcell.EventMouse:
			text = event.Buttons()
		case *tcell.EventResize:
			text = fmt.Sprint(event.Size())
		case *tcell.EventInterrupt:
			text = event.Data()
		case *tcell.EventClipboard:
			text = string(event.Data())
		}
		switch {
		case text == "Rune[q]":
			return
		case text == "Rune[v]":
			screen.GetClipboard()
		case text == "F9" && seen[len(seen)-1] == "Tab":
			panic("bang")
		}
		seen = append(seen, fmt.Sprint(text))
		screen.Clear()
		screen.PutStrStyled(0, 0, "─界", tcell.StyleDefault.Foreground(tcell.NewRGBColor(1, 2, 3)))
		screen.PutStr(0, 1, strings.Join(seen, ","))
		screen.Show()
	}
}

func TestEcho(t *testing.T) {
	for name, value := range map[string]string{"LC_ALL": "C", "NO_COLOR": "1", "TCELL_TRUECOLOR": "disable", "TERM": "dumb", "COLUMNS": "7"} {
		t.Setenv(name, value)
	}
	d := tcellkit.New(t, echo, 70, 2)
	d.Send(keysim.Char('é'), keysim.Escape, tcell.NewEventInterrupt("own"), keysim.Char('v'))
	d.ClickText("界")
	d.AdvanceTime(2 * time.Minute)
	d.Resize(75, 3)
	d.Send(keysim.Char('q'))
	testkit.Assert(t, d.Frame(),
		testkit.HasRows("─界", "70 2,Rune[é],Esc,own,Rune[v],copied,1,0,00:01,00:02,75 3"),
		testkit.HasStyle("─", cell.Style{Fg: cell.RGB(1, 2, 3)}))
	if !d.Exited() || os.Getenv("NO_COLOR") != "1" || os.Getenv("LC_ALL") != "C" {
		t.Errorf("exited: %v, with NO_COLOR=%q and LC_ALL=%q", d.Exited(), os.Getenv("NO_COLOR"), os.Getenv("LC_ALL"))
	}
}

func TestLegacyKeyboard(t *testing.T) {
	d := tcellkit.New(t, echo, 70, 2, testkit.Capabilities(testkit.DefaultCapabilities()))
	d.Send(keysim.Escape, keysim.Char('a'), keysim.Alt('b'))
	testkit.AssertContains(t, d.Frame(), "Esc,Rune[a],Alt+Rune[b]")
}

func TestPollerThatOutlivesFini(t *testing.T) {
	d := tcellkit.New(t, func(screen tcell.Screen) {
		go func() {
			for {
				screen.PollEvent()
			}
		}()
		screen.Fini()
	}, 10, 2)
	if !d.Exited() {
		t.Error("the app has not exited")
	}
}

func TestLongPasteAndExit(t *testing.T) {
	const length = 5000
	keys := 0
	d := tcellkit.New(t, func(screen tcell.Screen) {
		for keys < length {
			if key, ok := screen.PollEvent().(*tcell.EventKey); ok && key.Rune() == '界' {
				keys++
			}
		}
		screen.Fini()
		if flag.Lookup("test.paniconexit0").Value.String() == "true" {
			os.Exit(0)
		}
	}, 10, 2)
	if d.Send(keysim.Paste(strings.Repeat("界", length))); !d.Exited() {
		t.Errorf("the app has had %d keys of %d, and has not exited", keys, length)
	}
}

func TestFailures(t *testing.T) {
	failing.With(t, func(t testing.TB) { tcellkit.New(t, echo, 20, 2).Send(keysim.Tab, keysim.F(9)) }, "panic: bang", "tcellkit_test.echo", "20 2,Tab")
	failing.With(t, func(t testing.TB) { tcellkit.New(t, echo, 20, 2).Send("text") }, "neither input nor a tcell.Event")
	failing.With(t, func(t testing.TB) { tcellkit.Explore(t, echo, explore.Keys("tab f9")) }, "panic: bang", "f9")
}

func TestMisuseFailsTheTest(t *testing.T) {
	failing.With(t, func(t testing.TB) { tcellkit.New(t, echo, 20, 2, nil).Send(tui.Quit()) }, "the command tui.QuitCmd")
	failing.With(t, func(t testing.TB) { _ = tcellkit.New(t, echo, 20, 2).WaitFor(testkit.Condition{}, time.Second) }, "nil pointer")
}

func TestAnAbsenceCountsOnlyOnceTheAppHasDrawn(t *testing.T) {
	late := func(texts ...string) func(tcell.Screen) {
		return func(screen tcell.Screen) {
			for _, text := range texts {
				time.Sleep(time.Second)
				screen.Clear()
				screen.PutStr(0, 0, text)
				screen.Show()
			}
			screen.PollEvent()
		}
	}
	for want, run := range map[string]func(tcell.Screen){"has drawn nothing": late(), "|Error": late("Error"), "<nil>": late("Error", "")} {
		if err := tcellkit.New(t, run, 20, 2).WaitFor(testkit.Lacks("Error"), time.Minute); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABusyAppGetsNoTimeOnceItsTestIsOver(t *testing.T) {
	for name, draw := range map[string]func(tcell.Screen){"Show": tcell.Screen.Show, "Sync": tcell.Screen.Sync, "nothing": func(tcell.Screen) {}} {
		var frames atomic.Int64
		t.Run(name, func(t *testing.T) {
			tcellkit.New(t, func(screen tcell.Screen) {
				for range time.Tick(300 * time.Millisecond) {
					frames.Add(1)
					draw(screen)
				}
			}, 10, 2).AdvanceTime(time.Second)
		})
		if got := frames.Load(); got != 3 {
			t.Errorf("the app that draws with %s has run for %d frames, want 3", name, got)
		}
	}
}
