package testkit_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/panesim"
	"github.com/flipbook/flipbook/testkit/report"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/terminal"
	"github.com/flipbook/flipbook/tui/widget"
)

// A bomb is an echo that panics on "boom", on F9, on an error and on being resumed.
type bomb struct{ echo }

func (b bomb) Init(tui.Ctx) (bomb, tui.Cmd) { return b, nil }

func (b bomb) Update(ctx tui.Ctx, msg tui.Msg) (_ bomb, cmd tui.Cmd) {
	_, failed := msg.(tui.Error)
	if failed || msg == "boom" || msg == keysim.F(9) || msg == (tui.Resumed{}) {
		panic("bang")
	}
	b.echo, cmd = b.echo.Update(ctx, msg)
	return b, cmd
}

func (bomb) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Listen("feed", func(ctx context.Context, send func(tui.Msg)) {
		go send("boom")
		<-ctx.Done()
	})}
}

func newBomb() bomb { return bomb{echo{seen: []string{"ready"}}} }

type bombDriver = *testkit.TestDriver[bomb]

// armed returns a driver whose timer and task both end in a panic.
func armed(option testkit.Option) bombDriver {
	d := testkit.New(newBomb(), 8, 1, option)
	d.Send(run{tui.After("", time.Hour, "boom")}, run{tui.Task("load", func(context.Context) (string, error) { return "boom", nil })})
	return d
}

// A login asks for a password, repeats it in the key of a task on Enter, and in a panic on F9.
type login struct{ field widget.TextField }

func newLogin() login { return login{widget.TextField{ID: "password", Masked: true}} }

func (l login) Init(tui.Ctx) (login, tui.Cmd) { return l, nil }
func (l login) View() tui.Node                { return l.field }

func (l login) Update(ctx tui.Ctx, msg tui.Msg) (login, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &l.field)
	if msg == (widget.Submitted{ID: "password"}) {
		cmd = tui.Task("check "+l.field.Value(), func(context.Context) (string, error) { return "", nil })
	} else if msg == keysim.F(9) && strings.Contains(l.field.Value(), password[:5]) {
		panic(fmt.Sprintf("bad password %q", l.field.Value()))
	}
	return l, cmd
}

const password = "hunter2"

func signIn(t *testing.T, initial string) *testkit.TestDriver[login] {
	app := newLogin()
	app.field.Initial = initial
	return testkit.New(app, 12, 1, testkit.Wire(t))
}

func typedIn(t *testing.T) *testkit.TestDriver[login] {
	d := signIn(t, "")
	d.Send(keysim.Type("hunx"), keysim.Backspace, keysim.Paste(password[3:]))
	return d
}

func traceFile(t *testing.T, events string) string {
	path := filepath.Join(t.TempDir(), "trace")
	header := "flipbook-trace 1\nstart 2020-01-01T00:00:00Z \"UTC\"\n0.0 size 8 1 cells\n0.0 terminal 10 20 default true-color sixel legacy\n"
	if err := os.WriteFile(path, []byte(header+events+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var (
	broken    = tui.Draw(func(tui.Canvas) { panic("bad view") })
	editor    = run{tui.Exec("ed", exec.Command("ed"), nil)}
	anyTask   = run{tui.Task("any", func(context.Context) (tui.Msg, error) { return tui.Quit(), nil })}
	sendsQuit = testkit.Script{Messages: []tui.Msg{tui.Quit}}
	bangs     = []string{"panic: bang", "testkit_test.bomb.Update", "|ready   |"}
	noScript  testkit.Script
	allowAll  = testkit.Script{Allow: []string{"*"}}
	withWord  = []explore.Option{explore.Words(password), explore.Keys("f9")}
	badCheck  = testkit.That("luck", func(f tui.Frame) bool { return f.Cell(99, 0).Text == "" })
)

// sourcePanics has a source that does.
type sourcePanics struct{}

func (s sourcePanics) Init(tui.Ctx) (sourcePanics, tui.Cmd)            { return s, nil }
func (s sourcePanics) Update(tui.Ctx, tui.Msg) (sourcePanics, tui.Cmd) { return s, nil }
func (sourcePanics) View() tui.Node                                    { return nil }
func (sourcePanics) Subscriptions() []tui.Sub {
	return []tui.Sub{tui.Listen("feed", func(context.Context, func(tui.Msg)) { panic("bad source") })}
}

// A quitter exits as it starts.
type quitter struct{ echo }

func (q quitter) Init(tui.Ctx) (quitter, tui.Cmd)            { return q, tui.Quit() }
func (q quitter) Update(tui.Ctx, tui.Msg) (quitter, tui.Cmd) { return q, nil }

// A touchyHost panics at what the program in its pane does.
type touchyHost struct{ pane terminal.Pane }

func (h touchyHost) Init(tui.Ctx) (touchyHost, tui.Cmd) { return h, nil }
func (h touchyHost) View() tui.Node                     { return h.pane }
func (h touchyHost) Subscriptions() []tui.Sub           { return h.pane.Subscriptions() }

func (h touchyHost) Update(ctx tui.Ctx, msg tui.Msg) (touchyHost, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &h.pane)
	switch msg.(type) {
	case terminal.Bell:
		panic("it rang")
	case terminal.Exited:
		panic("it ended")
	}
	return h, cmd
}

var besideFocus = tui.Row(tui.Zone("z", nil).Focusable(true), terminal.Pane{ID: "sh"})

func inPane(t T) panesim.Program {
	return panesim.Attach(testkit.New(touchyHost{terminal.Pane{ID: "shell", Command: []string{"sh"}}}, 8, 2, testkit.Test(t)), "shell")
}

func shown(text string) []string    { return []string{text, "|ready   |"} }
func says(texts ...string) []string { return texts }

type T = *testing.T

// failures lists tests that fail. Each stands on one line, which its failure must give.
var failures = []struct {
	want []string
	test func(T, bombDriver)
}{
	{bangs, func(_ T, d bombDriver) { d.Send("boom") }},
	{bangs, func(_ T, d bombDriver) { d.SendBytes([]byte("\x1b[20~")) }},
	{bangs, func(_ T, d bombDriver) { d.AdvanceTime(time.Hour) }},
	{bangs, func(_ T, d bombDriver) { d.Stall(time.Hour) }},
	{bangs, func(_ T, d bombDriver) { d.Clock().Advance(time.Hour) }},
	{bangs, func(_ T, d bombDriver) { _ = d.WaitFor(testkit.Shows("never"), time.Hour) }},
	{bangs, func(_ T, d bombDriver) { d.RunTasks() }},
	{bangs, func(_ T, d bombDriver) { d.Task("load").Run() }},
	{bangs, func(_ T, d bombDriver) { d.Task("load").Resolve("boom") }},
	{bangs, func(_ T, d bombDriver) { d.Tasks()[0].Fail(errors.New("no")) }},
	{bangs, func(_ T, d bombDriver) { d.Source("feed").Send("boom") }},
	{bangs, func(t T, d bombDriver) { d.Source("feed").Run(t.Context()) }},
	{bangs, func(_ T, d bombDriver) { d.Send(editor); d.Exec("ed").Finish(errors.New("no")) }},
	{bangs, func(_ T, d bombDriver) { d.Send(run{tui.Suspend()}); d.Resume() }},
	{bangs, func(t T, _ bombDriver) { armed(testkit.Wire(t)).Send("boom") }},
	{bangs, func(t T, _ bombDriver) { armed(report.Film(t)).Send("boom") }},
	{shown("panic: bad view"), func(_ T, d bombDriver) { d.Send(show{broken}) }},
	{says("did not take the focus"), func(_ T, d bombDriver) { d.Send(show{widget.Button{ID: "ok"}}) }},
	{says(`"sh" is drawn but`), func(_ T, d bombDriver) { d.Send(show{besideFocus}) }},
	{shown("tui.QuitCmd"), func(_ T, d bombDriver) { d.Send(tui.Quit()) }},
	{shown("function tui.Quit"), func(_ T, d bombDriver) { d.Send(tui.Quit) }},
	{shown("function tui.Quit"), func(_ T, d bombDriver) { d.Source("feed").Send(tui.Quit) }},
	{shown("function tui.Quit"), func(_ T, d bombDriver) { d.Send(anyTask); d.Task("any").Resolve(tui.Quit) }},
	{says("function tui.Quit"), func(t T, _ bombDriver) { replay(t, echo{}, `0.1 message "string"`, sendsQuit) }},
	{says("tui.Quit"), func(t T, _ bombDriver) { explore.Run(t, newLogin, explore.Messages(tui.Quit)) }},
	{shown("use keysim.Char"), func(_ T, d bombDriver) { d.Send('q') }},
	{shown("Send was called after"), func(_ T, d bombDriver) { d.Send(run{tui.Quit()}); d.Send("more") }},
	{shown("ClickText was called after"), func(_ T, d bombDriver) { d.Send(run{tui.Quit()}); d.ClickText("ready") }},
	{shown("the size -1x2"), func(_ T, d bombDriver) { d.Resize(-1, 2) }},
	{shown("cannot move backwards"), func(_ T, d bombDriver) { d.AdvanceTime(-1) }},
	{shown("cannot click the text"), func(_ T, d bombDriver) { d.ClickText("nothing") }},
	{shown("there is no zone"), func(_ T, d bombDriver) { d.ClickZone("none") }},
	{shown("there is no zone"), func(_ T, d bombDriver) { d.Zone("none") }},
	{shown("no task"), func(_ T, d bombDriver) { d.Task("none") }},
	{shown("no source"), func(_ T, d bombDriver) { d.Source("none") }},
	{shown("no source"), func(_ T, d bombDriver) { panesim.Attach(d, "none") }},
	{shown("not a terminal pane"), func(_ T, d bombDriver) { panesim.Attach(d, "feed") }},
	{says("rang"), func(t T, _ bombDriver) { inPane(t).Print("\a") }},
	{says("ended"), func(t T, _ bombDriver) { inPane(t).Exit(0) }},
	{says("ended"), func(t T, _ bombDriver) { inPane(t).Fail(errors.New("no")) }},
	{shown("no child program"), func(_ T, d bombDriver) { d.Exec("none") }},
	{shown("not suspended"), func(_ T, d bombDriver) { d.Resume() }},
	{shown("gives a string, not a int"), func(_ T, d bombDriver) { d.Task("load").Resolve(1) }},
	{shown("nothing to check"), func(t T, d bombDriver) { testkit.AssertContains(t, d.Frame()) }},
	{shown("outside the 8x1 frame"), func(t T, d bombDriver) { testkit.Assert(t, d.Frame(), badCheck) }},
	{says("the size -1x1"), func(t T, _ bombDriver) { testkit.New(echo{}, -1, 1, testkit.Test(t)) }},
	{says("the size -1x1"), func(t T, _ bombDriver) { testkit.NewRuntimeCtx(-1, 1, testkit.Test(t)) }},
	{says("bad view"), func(t T, _ bombDriver) { testkit.Render(broken, 5, 1, testkit.Test(t)) }},
	{says("empty ID"), func(t T, _ bombDriver) { testkit.NewWidget(widget.Button{}, 5, 1, testkit.Test(t)) }},

	{says("ctrl+i"), func(t T, _ bombDriver) { armed(testkit.Wire(t)).Send(keysim.Ctrl('i')) }},
	{says("does not show the frame"), func(t T, _ bombDriver) { disturbed(t).Send("more") }},
	{says("does not show the frame"), func(t T, _ bombDriver) { disturbed(t).AdvanceTime(time.Second) }},
	{says("does not show the frame"), func(t T, _ bombDriver) { disturbed(t).Clock().Advance(time.Second) }},

	{bangs[:2], func(t T, _ bombDriver) { replay(t, newBomb(), `0.1 key "f9"`, noScript) }},
	{says("bad source"), func(t T, _ bombDriver) { replay(t, sourcePanics{}, `0.1 source 1 "feed" ok "string"`, allowAll) }},
	{bangs[:2], func(t T, _ bombDriver) { explore.Run(t, newBomb, explore.Keys("f9")) }},
	{bangs[:2], func(t T, _ bombDriver) { explore.Replay(t, []explore.Step{explore.Press("f9")}, newBomb) }},
	{bangs[:2], func(t T, _ bombDriver) { explore.Replay(t, nil, newBomb).Send("boom") }},
	{says("nothing was explored"), func(t T, _ bombDriver) { explore.Run(t, func() quitter { return quitter{} }) }},

	{says(`bad password "•••••••"`), func(t T, _ bombDriver) { typedIn(t).Send(keysim.F(9)) }},
	{says(`bad password "•••••••"`), func(t T, _ bombDriver) { signIn(t, password).Send(keysim.F(9)) }},
	{says(`["check •••••••"]`), func(t T, _ bombDriver) { d := typedIn(t); d.Send(keysim.Enter); d.Task("none") }},
	{says("masked field does not come through"), func(t T, _ bombDriver) { typedIn(t).Send(tui.Paste{Text: password + "\r\n"}) }},
	{says("Word(0", "•••••••"), func(t T, _ bombDriver) { explore.Run(t, newLogin, withWord...) }},
	{says("•••••••"), func(t T, _ bombDriver) { explore.Replay(t, byNumber, newLogin, withWord...) }},
	{says("•••••••"), func(t T, _ bombDriver) { explore.Replay(t, speltOut, newLogin) }},
}

var (
	byNumber = []explore.Step{explore.TypeWord(0, ""), explore.Press("f9")}
	speltOut = []explore.Step{explore.Type(password), explore.Press("f9")}
)

func disturbed(t T) *testkit.TestDriver[echo] {
	d := testkit.New(echo{view: tui.Text("a")}, 5, 1, testkit.Wire(t))
	d.Send(run{tui.After("", time.Second, "tick")})
	testkit.Disturb(d, "\x1b7\x1b[HX\x1b8")
	return d
}

func replay[M tui.App[M]](t T, app M, events string, script testkit.Script) {
	t.Helper()
	_, err := testkit.Replay(app, traceFile(t, events), script, testkit.Test(t))
	t.Log(err)
}

func TestACommandFromWorkIsRun(t *testing.T) {
	for name, give := range map[string]func(bombDriver){
		"Source.Send":  func(d bombDriver) { d.Source("feed").Send(tui.Quit()) },
		"Task.Resolve": func(d bombDriver) { d.Task("any").Resolve(tui.Quit()) },
		"Task.Run":     func(d bombDriver) { d.Task("any").Run() },
	} {
		d := armed(testkit.Test(t))
		d.Send(anyTask)
		give(d)
		if !d.Exited() {
			t.Errorf("after %s the app goes on", name)
		}
	}
}

// failingEnv makes this binary run the tests that fail, as only package testing can say which line
// it would report.
const failingEnv = "FLIPBOOK_TEST_FAILING"

func TestFailuresGiveTheLineOfTheTest(t *testing.T) {
	if os.Getenv(failingEnv) != "" {
		for i, failure := range failures {
			t.Run(fmt.Sprint(i), func(t *testing.T) { failure.test(t, armed(testkit.Test(t))) })
		}
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^("+t.Name()+"|FuzzFailing)$")
	child.Env = append(os.Environ(), failingEnv+"=1", "FLIPBOOK_REPORT_DIR="+t.TempDir())
	output, _ := child.CombinedOutput()
	output = regexp.MustCompile(`.*\[rapid\] draw.*\n`).ReplaceAll(output, nil)
	check := func(name string, test any, lines int, wants []string) {
		entry := reflect.ValueOf(test).Pointer()
		_, line := runtime.FuncForPC(entry).FileLine(entry)
		_, got, _ := strings.Cut(string(output), "--- FAIL: "+name+" ")
		_, got, _ = strings.Cut(got, "\n")
		got, _, _ = strings.Cut(got, "--- FAIL")
		right := strings.HasPrefix(strings.TrimSpace(got), fmt.Sprintf("failure_test.go:%d: ", line+lines)) && !strings.Contains(got, password[:4])
		for _, want := range wants {
			right = right && strings.Contains(got, want)
		}
		if !right {
			t.Errorf("want a failure at line %d with %q and no password, got:\n%s", line+lines, wants, got)
		}
	}
	for i, failure := range failures {
		check(fmt.Sprint(t.Name(), "/", i), failure.test, 0, failure.want)
	}
	check("FuzzFailing/seed#0", FuzzFailing, 4, says("nothing was explored"))
}

func FuzzFailing(f *testing.F) {
	if os.Getenv(failingEnv) == "" {
		f.Skip("it is run by TestFailuresGiveTheLineOfTheTest")
	}
	explore.Fuzz(f, func() quitter { return quitter{} })
}
