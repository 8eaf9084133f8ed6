package runtime_test

import (
	"cmp"
	"image"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flipbook/flipbook/internal/emulator"
	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

// A poster shows a picture, and keeps the capabilities that it is sent.
type poster struct {
	picture image.Image
	news    []tui.Capabilities
	caps    tui.Capabilities
}

func (p poster) Init(tui.Ctx) (poster, tui.Cmd) { return p, nil }
func (p poster) View() tui.Node                 { return tui.Box(tui.Image(p.picture).Stretch()) }

func (p poster) Update(ctx tui.Ctx, msg tui.Msg) (poster, tui.Cmd) {
	if caps, ok := msg.(tui.Capabilities); ok {
		p.news = append(p.news, caps)
	}
	p.caps = ctx.Capabilities()
	if msg == tui.Key('!') {
		panic("torn")
	}
	return p, nil
}

func named(name string, options ...vt.Option) *fakeTty {
	tty := newFakeTty(20, 6, options...)
	tty.edit = strings.NewReplacer("flipbook", name)
	return tty
}

// post runs a poster until all is quiet. The result ends it with a key.
func post(t *testing.T, tty *fakeTty, env string, options ...runtime.Option) (end func(key string) (poster, error)) {
	options = append(options, runtime.Tty(tty), runtime.Env(strings.Fields("TERM=xterm-256color "+env)))
	var final poster
	done := make(chan error, 1)
	go func() {
		var err error
		final, err = runtime.Run(t.Context(), poster{picture: image.NewGray(image.Rect(0, 0, 9, 9))}, options...)
		done <- err
	}()
	pass(5 * time.Second)
	return func(key string) (poster, error) {
		tty.send(key)
		err := <-done
		return final, err
	}
}

func written(tty *fakeTty) string { return strings.Join(tty.writes(), "") }

const (
	ctrlC        = "\x03"
	kittyClient  = "7|@1|8|RGB,title|kitty(0.41.1)\n"
	footClient   = "8|@1|8|sixel,title|foot(1.21.0)\n"
	passthrough  = "on|@1|0|1\n"
	relayedImage = "\x1bPtmux;\x1b\x1b_Ga=T"
)

func TestTheChoiceOfProtocol(t *testing.T) {
	kitty, both := []vt.Option{vt.KittyGraphics(), vt.NoSixel()}, []vt.Option{vt.KittyGraphics()}
	for title, tt := range map[string]struct {
		name, env, tmux string
		terminal        []vt.Option
		option          tui.ImageProtocol
		want            tui.ImageProtocol
		sixel, asked    bool
	}{
		"kitty":                     {name: "kitty(0.41.1)", terminal: kitty, want: tui.ImagesKitty, asked: true},
		"kitty before placeholders": {name: "kitty(0.26.5)", terminal: kitty, want: tui.ImagesKittyDirect, asked: true},
		"Ghostty":                   {name: "ghostty 1.1.3", terminal: kitty, want: tui.ImagesKitty, asked: true},
		"Ghostty without images":    {name: "ghostty 1.1.3", terminal: []vt.Option{vt.NoSixel()}, want: tui.ImagesBlocks, asked: true},
		"Konsole":                   {name: "Konsole 25.04.2", terminal: both, want: tui.ImagesKittyDirect, sixel: true, asked: true},
		"Konsole without a name":    {env: "KONSOLE_VERSION=221203", terminal: both, want: tui.ImagesKittyDirect, sixel: true, asked: true},
		"foot, started by Konsole":  {name: "foot(1.21.0)", env: "KONSOLE_VERSION=1", want: tui.ImagesSixel, sixel: true},
		"foot, started in tmux":     {name: "foot(1.21.0)", env: "TMUX=/s,1,0", want: tui.ImagesSixel, sixel: true},
		"zellij in kitty":           {name: "Zellij(4301)", env: "TERM=xterm-kitty", want: tui.ImagesBlocks, sixel: true},
		"one that would print":      {env: "TERM=xterm-kitty", terminal: kitty, want: tui.ImagesBlocks},

		"tmux in kitty":         {tmux: passthrough + kittyClient, want: tui.ImagesKitty},
		"tmux, no passthrough":  {tmux: "off|@1|0|1\n" + kittyClient, want: tui.ImagesBlocks},
		"tmux in foot":          {tmux: passthrough + footClient, want: tui.ImagesSixel, sixel: true},
		"tmux in both":          {tmux: passthrough + kittyClient + footClient, want: tui.ImagesBlocks},
		"tmux in Alacritty":     {tmux: passthrough + "7|@1|8|title|\n", want: tui.ImagesBlocks},
		"tmux in Konsole":       {tmux: passthrough + "7|@1|8|sixel|Konsole 25.04.2\n", want: tui.ImagesBlocks},
		"tmux, no size of cell": {tmux: passthrough + "7|@1|0|sixel|XTerm(379)\n", want: tui.ImagesBlocks},
		"tmux, detached":        {tmux: passthrough, want: tui.ImagesBlocks},
		"tmux, babbling":        {tmux: "no server\nrunning", want: tui.ImagesBlocks},
		"tmux, out of reach":    {name: "tmux 3.5a", want: tui.ImagesBlocks},

		"the variable":         {name: "foot(1.21.0)", env: "FLIPBOOK_IMAGES=Blocks", want: tui.ImagesBlocks, sixel: true},
		"the variable is auto": {name: "foot(1.21.0)", env: "FLIPBOOK_IMAGES=auto", want: tui.ImagesSixel, sixel: true},
		"the option":           {env: "FLIPBOOK_IMAGES=blocks", option: tui.ImagesKittyDirect, want: tui.ImagesKittyDirect, sixel: true},
		"direct in tmux":       {name: "tmux 3.5a", env: "TERM=screen FLIPBOOK_IMAGES=kitty-direct", want: tui.ImagesKitty},
	} {
		bubble(t, title, func(t *testing.T) {
			options := []runtime.Option{runtime.Images(tt.option)}
			if tt.tmux != "" {
				tt.name, options = "tmux 3.5a", append(options, runtime.FakeTmux(func() string { return tt.tmux }))
			}
			tty := named(tt.name, tt.terminal...)
			tty.lag = 10 * time.Millisecond
			end := post(t, tty, tt.env, options...)
			frame, out := tty.Frame(), written(tty)
			final, err := end(ctrlC)
			if err != nil || len(final.news) != 1 || final.caps.Images != tt.want || final.caps.Sixel != tt.sixel {
				t.Errorf("the app heard %+v (%v), want once %v and Sixel %v", final.news, err, tt.want, tt.sixel)
			}
			if asked := strings.Contains(out, "a=q"); asked != tt.asked {
				t.Errorf("asked for kitty graphics: %v", asked)
			}
			mark := map[tui.ImageProtocol]string{tui.ImagesSixel: "\x1bP0;1q", tui.ImagesKitty: "_Ga=T,U=1", tui.ImagesKittyDirect: "_Ga=p"}[tt.want]
			if blocks := strings.Contains(frame.Text(), "▀"); blocks != (mark == "") || !strings.Contains(out, mark) {
				t.Errorf("the terminal shows\n%v\nafter %.3000q", frame, out)
			}
		})
	}
}

func TestSixelWithoutACellSizeIsNotUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty := newFakeTty(20, 6)
		tty.noPixels, tty.edit = true, strings.NewReplacer("\x1b[6;20;10t", "")
		if final, _ := post(t, tty, "")(ctrlC); !final.caps.Sixel || final.caps.Images != tui.ImagesBlocks {
			t.Errorf("the capabilities are %+v", final.caps)
		}
	})
}

func TestAnUnknownProtocolIsRefused(t *testing.T) {
	tty := newFakeTty(20, 6)
	_, err := runtime.Run(t.Context(), poster{}, runtime.Tty(tty), runtime.Env([]string{"FLIPBOOK_IMAGES=iterm"}))
	const want = `flipbook: FLIPBOOK_IMAGES: unknown image protocol "iterm": want one of auto, blocks, sixel, kitty, kitty-direct`
	if err == nil || err.Error() != want || written(tty) != "" {
		t.Errorf("got %v, having written %q", err, written(tty))
	}
}

func TestKittyImagesAreFreedOnEveryExit(t *testing.T) {
	for _, name := range []string{"kitty(0.41.1)", "Konsole 25.04.2"} {
		for exit, key := range map[string]string{"ctrl+c": ctrlC, "a panic": "!"} {
			bubble(t, name+" "+exit, func(t *testing.T) {
				tty := named(name, vt.KittyGraphics())
				end := post(t, tty, "")
				held := emulator.Unwrap(tty.Terminal).KittyImages()
				_, _ = end(key)
				last := tty.writes()[len(tty.writes())-1]
				if freed := strings.Index(last, "a=d,d=I"); held != 1 || freed < 0 || freed > strings.Index(last, "\x1b[?1049l") {
					t.Errorf("the terminal held %d images, and was left with %q", held, last)
				}
			})
		}
	}
}

func TestASlowTmuxDelaysNoFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty, answer := named("tmux 3.5a"), make(chan struct{})
		end := post(t, tty, "", runtime.FakeTmux(func() string { <-answer; return "" }))
		testkit.Assert(t, tty.Frame(), testkit.Shows("▀"))
		close(answer)
		_, _ = end(ctrlC)
	})
}

func TestATmuxClientThatMissedAnImageGetsItAgain(t *testing.T) {
	for title, tt := range map[string]struct {
		before, after string
		want          int
	}{
		"it has watched all along": {passthrough + kittyClient, "", 1},
		"it showed another window": {"on|@2|0|1\n" + kittyClient, passthrough + kittyClient, 2},
		"another pane was zoomed":  {"on|@1|1|0\n" + kittyClient, passthrough + kittyClient, 2},
		"all passes through":       {"all|@2|0|1\n" + kittyClient, "all|@1|0|1\n" + kittyClient, 1},
		"it has attached since":    {passthrough + kittyClient, passthrough + "9" + kittyClient, 2},
	} {
		bubble(t, title, func(t *testing.T) {
			var report atomic.Value
			report.Store(tt.before)
			tty := named("tmux 3.5a")
			end := post(t, tty, "", runtime.FakeTmux(func() string { return report.Load().(string) }))
			report.Store(cmp.Or(tt.after, tt.before))
			tty.send("k")
			pass(5 * time.Second)
			if got := strings.Count(written(tty), relayedImage); got != tt.want {
				t.Errorf("the image was sent %d times, want %d", got, tt.want)
			}
			_, _ = end(ctrlC)
		})
	}
}

func TestHalfBlocksAreReducedBeforeTmuxWould(t *testing.T) {
	for description, want := range map[string]string{"[missing]": "5", `(string) \033[38:2:%p1%d`: "2"} {
		bubble(t, want, func(t *testing.T) {
			tty := named("tmux 3.5a")
			report := passthrough + "7|@1|8|title|\nTerminal 0: xterm for /dev/pts/0, flags=0x0:\n 199: setrgbf: " + description
			end := post(t, tty, "TMUX=/s,1,0", runtime.FakeTmux(func() string { return report }))
			if _, indexed := tty.Frame().Cell(1, 1).Style.Fg.Index(); indexed != (want == "5") {
				t.Errorf("the picture is in %v", tty.Frame().Cell(1, 1).Style)
			}
			_, _ = end(ctrlC)
		})
	}
}

func TestARealTmuxGivesAReport(t *testing.T) {
	if testing.Short() {
		t.Skip("starts tmux")
	}
	tmux := ptytest.InTmux(t, exec.Command("sh", "-c", "echo ready; exec cat"))
	ptytest.Start(t, tmux, 40, 6).WaitFor(testkit.Shows("ready"))
	socket := tmux.Args[slices.Index(tmux.Args, "-S")+1]
	report := runtime.AskTmux(t.Context(), append(os.Environ(), "TMUX="+socket+",0,0", "TMUX_PANE=%0"))
	if !regexp.MustCompile(`(?s)^\w*\|@0\|0\|1\n\d+\|@0\|\d+\|[\w,]*RGB[^|]*\|[^|]*\nTerminal .* setrgbf: \(string\)`).MatchString(report) {
		t.Errorf("the report is %.400q", report)
	}
}
