package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// A puppet notes each string and error that it receives, and answers with the command that its
// script has for it.
type puppet struct {
	script map[string]tui.Cmd
	subs   []tui.Sub
	seen   []string
}

type (
	do        struct{ cmd tui.Cmd }
	subscribe []tui.Sub
)

func (p *puppet) Init(tui.Ctx) (*puppet, tui.Cmd) { return p, p.script["init"] }
func (p *puppet) View() tui.Node                  { return nil }
func (p *puppet) Subscriptions() []tui.Sub        { return p.subs }

func (p *puppet) Update(ctx tui.Ctx, msg tui.Msg) (*puppet, tui.Cmd) {
	switch msg := msg.(type) {
	case do:
		return p, msg.cmd
	case subscribe:
		p.subs = msg
	case tui.Resize:
		p.seen = append(p.seen, "resize")
	case tui.Error:
		p.seen = append(p.seen, msg.Key+"!"+msg.Err.Error())
	case string:
		if at := ctx.Clock().Now().UnixMilli(); at > 0 {
			p.seen = append(p.seen, fmt.Sprint(msg, "@", at))
		} else {
			p.seen = append(p.seen, msg)
		}
		return p, p.script[msg]
	}
	return p, nil
}

type driver = testkit.TestDriver[*puppet]

func start(script map[string]tui.Cmd) *driver {
	d := testkit.New(&puppet{script: script}, 10, 2)
	d.Model().seen = nil
	return d
}

func saw(t *testing.T, d *driver, want string) {
	t.Helper()
	if got := d.Model().seen; !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("saw %v, want [%s]", got, want)
	}
	d.Model().seen = nil
}

func task(key string) tui.TaskCmd {
	return tui.Task(key, func(context.Context) (string, error) { return key + "-done", nil })
}

const ms = time.Millisecond

var errBad = errors.New("bad")

func TestOneResizeFollowsInit(t *testing.T) {
	saw(t, testkit.New(&puppet{script: map[string]tui.Cmd{"init": tui.Send("first")}}, 1, 1), "resize first")
}

func TestAChainSettlesFirstInFirstOut(t *testing.T) {
	d := start(map[string]tui.Cmd{"a": tui.Batch(tui.Send("b"), nil, tui.Send("c")), "b": tui.Send("d")})
	d.Send("a", "outside")
	saw(t, d, "a b c d outside")
}

func TestSequenceWaitsForEachStepHoweverNested(t *testing.T) {
	d := start(nil)
	d.Send(do{tui.Sequence(
		tui.Send("one"),
		tui.Batch(task("x"), tui.Sequence(tui.After("", 10*ms, "timer"), task("y"))),
		tui.Bell(),
		tui.Send("last"),
	)})
	saw(t, d, "one")
	d.AdvanceTime(10 * ms)
	d.Task("y").Run()
	saw(t, d, "timer@10 y-done@10")
	d.Task("x").Run()
	saw(t, d, "x-done@10 last@10")
}

func TestSequenceNeverQuitsUnsaved(t *testing.T) {
	for name, tt := range map[string]struct {
		then  func(*driver)
		quits bool
	}{
		"saved":     {func(d *driver) { d.Task("save").Run() }, true},
		"failed":    {func(d *driver) { d.Task("save").Fail(errBad) }, false},
		"cancelled": {func(d *driver) { d.Send(do{tui.Cancel("save")}) }, false},
		"replaced":  {func(d *driver) { d.Send(do{task("save")}); d.RunTasks() }, false},
	} {
		d := start(nil)
		d.Send(do{tui.Sequence(tui.Sequence(tui.Batch(task("save"), tui.Send("meanwhile")), tui.Send("saved")), tui.Quit())})
		if tt.then(d); d.Exited() != tt.quits {
			t.Errorf("%s: Exited() = %v", name, d.Exited())
		}
	}
	d := start(nil)
	d.Send(do{tui.Sequence(tui.Fail(errBad), tui.Quit())}, "alive")
	saw(t, d, "!bad alive")
}

func TestALongSequenceNeedsNoDeepStack(t *testing.T) {
	d := start(nil)
	d.Send(do{tui.Sequence(append(slices.Repeat([]tui.Cmd{tui.Cancel("")}, 100_000), tui.Send("end"))...)})
	saw(t, d, "end")
}

func TestTheLatestHolderOfAKeyWins(t *testing.T) {
	d := start(nil)
	d.Send(do{task("k").OnQueue("busy")})
	stale := d.Task("k")
	d.Send(do{tui.After("k", 10*ms, "first")})
	d.AdvanceTime(5 * ms)
	d.Send(do{tui.After("k", 10*ms, "second")})
	if !stale.Cancelled() {
		t.Error("a timer did not cancel the task that held its key")
	}
	stale.Resolve("stale")
	d.AdvanceTime(time.Second)
	saw(t, d, "busy second@15")
}

func TestAnEmptyKeyCancelsNothing(t *testing.T) {
	d := start(nil)
	d.Send(do{tui.Batch(task(""), task(""), tui.Cancel(""))})
	d.RunTasks()
	saw(t, d, "-done -done")
}

func TestQuitCancelsWork(t *testing.T) {
	var taskErr error
	d := start(nil)
	d.Send(subscribe{tui.Every("tick", ms, "tick")}, do{tui.Task("t", func(ctx context.Context) (string, error) {
		taskErr = ctx.Err()
		return "late", nil
	})})
	pending := d.Task("t")
	d.Send(do{tui.Batch(tui.Send("dropped"), tui.Quit())}, "dropped too")
	pending.Run()
	d.AdvanceTime(time.Second)
	saw(t, d, "")
	if !errors.Is(taskErr, context.Canceled) || len(d.Subs()) != 0 {
		t.Errorf("after Quit the task's context has the error %v, and the subs are %v", taskErr, d.Subs())
	}
}

func TestASurvivingTimerKeepsItsPhaseAndSendsTheLatestMessage(t *testing.T) {
	d := start(nil)
	d.Send(subscribe{tui.Every("t", 10*ms, "old")})
	d.AdvanceTime(15 * ms)
	d.Send(subscribe{tui.Every("other", 5*ms, "other"), tui.Every("t", 10*ms, "new")})
	d.AdvanceTime(5 * ms)
	saw(t, d, "old@10 new@20 other@20")
	d.Send(subscribe{tui.Every("t", 7*ms, "faster")})
	d.AdvanceTime(14 * ms)
	d.Stall(70 * ms)
	saw(t, d, "faster@27 faster@34 faster@104")
}

func TestATickCanStopItsTimerAndStartAnother(t *testing.T) {
	d := start(map[string]tui.Cmd{"a": tui.Send(subscribe{tui.Every("b", 3*ms, "b")})})
	d.Send(subscribe{tui.Every("a", 10*ms, "a"), tui.Every("tie", 10*ms, "removed")})
	d.AdvanceTime(16 * ms)
	saw(t, d, "a@10 b@13 b@16")
}

func TestARemovedSourceDeliversNothing(t *testing.T) {
	d := start(map[string]tui.Cmd{"enough": tui.Send(subscribe{})})
	d.Send(subscribe{tui.Listen("feed", func(ctx context.Context, send func(tui.Msg)) {
		send(tui.Error{Err: errBad})
		send("enough")
		send("more")
		<-ctx.Done()
	})})
	source := d.Source("feed")
	source.Run(t.Context())
	source.Send("more")
	saw(t, d, "feed!bad enough")
}

func TestMisuse(t *testing.T) {
	for want, misuse := range map[string]func(){
		"never settles: still sending engine_test.do": func() {
			loop := make([]tui.Cmd, 1)
			loop[0] = tui.Send(do{tui.BatchCmd{Cmds: loop}})
			start(nil).Send(do{loop[0]})
		},
		`two subscriptions have the key "t"`: func() { start(nil).Send(subscribe{tui.Every("t", ms, 1), tui.Every("t", ms, 2)}) },
		"not made by Every or Listen":        func() { start(nil).Send(subscribe{{Key: "bare"}}) },
		`Every("t") must be positive`:        func() { tui.Every("t", 0, nil) },
		"pass commands by value":             func() { start(nil).Send(do{&tui.QuitCmd{}}) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %s", got)
				}
			}()
			misuse()
		})
	}
}
