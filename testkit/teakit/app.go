package teakit

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	xansi "github.com/charmbracelet/x/ansi"

	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/testkit/internal/tealoop"
	"github.com/flipbook/flipbook/tui"
)

const term = "xterm-256color"

// An app is a [tealoop.Version].
type app struct {
	loop     *tealoop.Loop
	newModel func() tea.Model
	model    tea.Model
	onMouse  func(tea.MouseMsg) tea.Cmd
	filter   func(tea.Model, tea.Msg) tea.Msg
	primary  string // the primary selection

	program  *tea.Program
	stop     context.CancelFunc
	greeting []tui.Msg
	input    bytes.Reader
	decoder  *uv.TerminalReader
}

func newApp(host *foreign.Host, newModel func() tea.Model) *app {
	a := &app{newModel: newModel}
	a.loop = tealoop.New(host, a, tea.Cmd(tea.Quit))
	a.loop.Screen.Fit, a.loop.OnRestore = fit, a.stopTicker
	return a
}

// idle is the model of the real Program, which no message reaches.
type idle struct{}

func (idle) Init() tea.Cmd                       { return nil }
func (idle) Update(tea.Msg) (tea.Model, tea.Cmd) { return idle{}, nil }
func (idle) View() tea.View                      { return tea.View{} }

func (a *app) Start() {
	options, beforeRun := tealoop.Extras[tea.ProgramOption, *tea.Program](a.loop)
	a.filter = tealoop.Field[func(tea.Model, tea.Msg) tea.Msg](tea.NewProgram(idle{}, options...), "filter")
	ctx, stop := context.WithCancel(context.Background())
	forward := a.loop.Forwarder(ctx.Done())
	program := tea.NewProgram(idle{}, slices.Concat(
		[]tea.ProgramOption{tea.WithEnvironment([]string{"TERM=" + term}), tea.WithColorProfile(a.loop.Screen.Profile)},
		options,
		[]tea.ProgramOption{
			tea.WithContext(ctx), tea.WithInput(a.loop.NoInput()), tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithoutSignalHandler(),
			tea.WithWindowSize(a.loop.Host.Terminal.Size()),
			tea.WithFilter(func(_ tea.Model, msg tea.Msg) tea.Msg {
				forward(msg)
				return nil
			}),
		})...)
	a.program, a.stop = program, stop
	a.greeting = a.loop.Bridge(program, func() error {
		_, err := program.Run()
		return err
	})
	a.stopTicker()
	a.decoder = uv.NewTerminalReader(&a.input, term)
	a.model = a.newModel()
	a.loop.Occupy(func() { beforeRun(program) })
}

// stopTicker stops the renderer's, which draws nothing and would slow AdvanceTime.
func (a *app) stopTicker() {
	go a.program.ReleaseTerminal() //nolint:errcheck // there is no terminal to fail
	a.loop.Host.Bubble.Wait()
}

func (a *app) Stop() {
	if a.stop != nil {
		a.stop()
		a.loop.Host.Bubble.Wait()
	}
}

func (a *app) Init() tealoop.Cmd { return tealoop.Command(a.model.Init()) }

func (a *app) Greeting() []tui.Msg {
	a.loop.Screen.Write(xansi.RequestModeSynchronizedOutput + xansi.RequestModeUnicodeCore)
	// They race in a real Program. This puts the size last, after the colours and the environment.
	slices.SortFunc(a.greeting, func(a, b tui.Msg) int { return strings.Compare(reflect.TypeOf(a).Name(), reflect.TypeOf(b).Name()) })
	return a.greeting
}

func (a *app) Size() tui.Msg {
	width, height := a.loop.Host.Terminal.Size()
	return tea.WindowSizeMsg{Width: width, Height: height}
}

func (*app) Resumed() tui.Msg { return tea.ResumeMsg{} }

// Decode ends the reader's input, so that a lone Escape need not wait for time to pass.
func (a *app) Decode(bytes []byte) []tui.Msg {
	a.input.Reset(bytes)
	events := make(chan uv.Event)
	go func() {
		defer close(events)
		_ = a.decoder.StreamEvents(context.Background(), events) // a bytes.Reader never fails
	}()
	return a.loop.Capture(func() {
		for event := range events {
			a.program.Send(event) // which translates it
		}
	})
}

func (*app) AsInput(msg tui.Msg) []tui.Msg {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return foreign.KeyFor(msg.Keystroke(), msg.Text, msg.Mod&^tea.ModShift != 0)
	case tea.PasteMsg:
		return []tui.Msg{tui.Paste{Text: msg.Content}}
	}
	return []tui.Msg{msg}
}

func (a *app) Filter(msg tui.Msg) tui.Msg {
	if a.filter == nil {
		return msg
	}
	return a.filter(a.model, msg)
}

var queries = map[string]string{
	"backgroundColorMsg":  xansi.RequestBackgroundColor,
	"foregroundColorMsg":  xansi.RequestForegroundColor,
	"cursorColorMsg":      xansi.RequestCursorColor,
	"terminalVersion":     xansi.RequestNameVersion,
	"requestCursorPosMsg": xansi.RequestCursorPositionReport,
}

func (a *app) Obey(name string, msg tui.Msg) {
	screen := &a.loop.Screen
	switch msg := msg.(type) {
	case tea.MouseMsg:
		if a.onMouse != nil {
			a.loop.Run(tealoop.Command(a.onMouse(msg)))
		}
	case tea.RawMsg:
		screen.Write(fmt.Sprint(msg.Msg))
	case tea.ColorProfileMsg:
		screen.SetProfile(msg.Profile)
	case tea.CapabilityMsg:
		if trueColor := tealoop.Profile(tui.TrueColor); (msg.Content == "RGB" || msg.Content == "Tc") && screen.Profile != trueColor {
			a.loop.Post(tea.ColorProfileMsg{Profile: trueColor})
		}
	}
	switch name {
	case "requestCapabilityMsg":
		screen.Write(xansi.RequestTermcap(fmt.Sprint(msg)))
	case "setClipboardMsg":
		screen.Write("\x1b]52;c;" + base64.StdEncoding.EncodeToString(fmt.Append(nil, msg)) + "\a")
	case "readClipboardMsg":
		a.loop.Post(tea.ClipboardMsg{Content: a.loop.Host.Terminal.Clipboard(), Selection: 'c'})
	case "setPrimaryClipboardMsg":
		a.primary = fmt.Sprint(msg)
	case "readPrimaryClipboardMsg":
		a.loop.Post(tea.ClipboardMsg{Content: a.primary, Selection: 'p'})
	default:
		screen.Write(queries[name])
	}
}

func (a *app) Update(msg tui.Msg) tealoop.Cmd {
	var cmd tea.Cmd
	a.model, cmd = a.model.Update(msg)
	return tealoop.Command(cmd)
}
