package teakit1

import (
	"context"
	"fmt"
	"io"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/testkit/internal/foreign"
	"github.com/flipbook/flipbook/testkit/internal/tealoop"
	_ "github.com/flipbook/flipbook/testkit/teakit1/internal/early" // before Bubble Tea can ask the terminal
	"github.com/flipbook/flipbook/tui"
)

// An app is a [tealoop.Version].
type app struct {
	loop     *tealoop.Loop
	newModel func() tea.Model
	model    tea.Model
	filter   func(tea.Model, tea.Msg) tea.Msg
	view     tealoop.View // but for its content

	program *tea.Program
	input   *io.PipeWriter
	stop    context.CancelFunc
}

func newApp(host *foreign.Host, newModel func() tea.Model) *app {
	a := &app{newModel: newModel}
	a.loop = tealoop.New(host, a, tea.Cmd(tea.Quit))
	a.loop.Screen.Fit = fit
	return a
}

// idle is the model of the real Program, which no message reaches.
type idle struct{}

func (idle) Init() tea.Cmd                       { return nil }
func (idle) Update(tea.Msg) (tea.Model, tea.Cmd) { return idle{}, nil }
func (idle) View() string                        { return "" }

func (a *app) Start() {
	host := a.loop.Host
	if r, g, b, ok := grid.Color(host.Capabilities.Background).RGB(); ok && grid.IsLight(r, g, b) == lipgloss.HasDarkBackground() {
		host.Guard.Refuse("Capabilities has a Background, but lipgloss v1 keeps one for the whole process; call lipgloss.SetHasDarkBackground")
	}
	options, beforeRun := tealoop.Extras[tea.ProgramOption, *tea.Program](a.loop)
	a.takeOptions(options)
	ctx, stop := context.WithCancel(context.Background())
	forward := a.loop.Forwarder(ctx.Done())
	newProgram := func(input io.Reader, options ...tea.ProgramOption) *tea.Program {
		return tea.NewProgram(idle{}, slices.Concat(options, []tea.ProgramOption{
			tea.WithContext(ctx), tea.WithInput(input), tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithoutSignalHandler(),
			tea.WithFilter(func(_ tea.Model, msg tea.Msg) tea.Msg {
				forward(msg)
				return nil
			}),
		})...)
	}
	// Input is decoded by a Program that the app cannot reach: ReleaseTerminal would make it lose a read.
	reader, writer := io.Pipe()
	go newProgram(reader).Run() //nolint:errcheck // it is always killed
	program := newProgram(a.loop.NoInput(), options...)
	a.program, a.input, a.stop = program, writer, stop
	a.loop.Bridge(program, func() error {
		_, err := program.Run()
		return err
	})
	a.model = a.newModel()
	a.loop.Occupy(func() { beforeRun(program) })
}

func (a *app) takeOptions(options []tea.ProgramOption) {
	given := tea.NewProgram(idle{}, options...)
	a.filter = tealoop.Field[func(tea.Model, tea.Msg) tea.Msg](given, "filter")
	flags := tealoop.Field[int](given, "startupOptions")
	flagOf := func(option tea.ProgramOption) int {
		return tealoop.Field[int](tea.NewProgram(idle{}, option), "startupOptions")
	}
	has := func(option tea.ProgramOption) bool { return flags&flagOf(option) != 0 }
	focus := flags&(flagOf(tea.WithoutBracketedPaste())<<1) != 0 // WithReportFocus, which v1.0 lacks
	unknown := options == nil && !a.loop.Host.Wired
	a.view.Modes = tealoop.Modes{AltScreen: has(tea.WithAltScreen()), Paste: !has(tea.WithoutBracketedPaste()), Focus: unknown || focus}
	if unknown || has(tea.WithMouseAllMotion()) {
		a.view.Mouse = tealoop.AllMotion
	} else if has(tea.WithMouseCellMotion()) {
		a.view.Mouse = tealoop.CellMotion
	}
}

func (a *app) Stop() {
	if a.stop != nil {
		a.stop()
		_ = a.input.Close()
		a.loop.Host.Bubble.Wait()
	}
}

func (a *app) Init() tealoop.Cmd { return tealoop.Command(a.model.Init()) }

func (a *app) Greeting() []tui.Msg { return []tui.Msg{a.Size()} }

func (a *app) Size() tui.Msg {
	width, height := a.loop.Host.Terminal.Size()
	return tea.WindowSizeMsg{Width: width, Height: height}
}

func (*app) Resumed() tui.Msg { return tea.ResumeMsg{} }

func (a *app) Decode(bytes []byte) []tui.Msg {
	if len(bytes) == 0 {
		return nil
	}
	msgs := a.loop.Capture(func() { _, _ = a.input.Write(bytes) })
	for i, msg := range msgs {
		if key, ok := msg.(tea.KeyMsg); ok { // Every space has the same Runes, to which Bubbles writes.
			key.Runes = slices.Clone(key.Runes)
			msgs[i] = key
		}
	}
	return msgs
}

func (*app) AsInput(msg tui.Msg) []tui.Msg {
	if key, ok := msg.(tea.KeyMsg); ok {
		return foreign.KeyFor(key.String(), string(key.Runes), key.Alt)
	}
	return []tui.Msg{msg}
}

func (a *app) Filter(msg tui.Msg) tui.Msg {
	if a.filter == nil {
		return msg
	}
	return a.filter(a.model, msg)
}

func (a *app) Obey(name string, msg tui.Msg) {
	switch view := &a.view; name {
	case "enterAltScreenMsg", "exitAltScreenMsg":
		view.AltScreen = name == "enterAltScreenMsg"
	case "showCursorMsg", "hideCursorMsg":
		view.Cursor.Visible = name == "showCursorMsg"
	case "enableBracketedPasteMsg", "disableBracketedPasteMsg":
		view.Paste = name == "enableBracketedPasteMsg"
	case "enableReportFocusMsg", "disableReportFocusMsg":
		view.Focus = name == "enableReportFocusMsg"
	case "enableMouseCellMotionMsg":
		view.Mouse = tealoop.CellMotion
	case "enableMouseAllMotionMsg":
		view.Mouse = tealoop.AllMotion
	case "disableMouseMsg":
		view.Mouse = 0
	case "clearScreenMsg":
		a.loop.Screen.Clear()
	case "setWindowTitleMsg":
		view.Title = fmt.Sprint(msg)
	case "syncScrollAreaMsg", "scrollUpMsg", "scrollDownMsg":
		a.loop.Host.Guard.Refuse("the app uses scroll areas (a viewport's HighPerformanceRendering), which are deprecated and not drawn; turn that off")
	}
}

func (a *app) Update(msg tui.Msg) tealoop.Cmd {
	var cmd tea.Cmd
	a.model, cmd = a.model.Update(msg)
	return tealoop.Command(cmd)
}

func (a *app) View() tealoop.View {
	view := a.view
	view.Content = a.model.View()
	return view
}

// fit cuts a line as the renderer does, or clears the rest of its row in the style that it ends with.
func fit(line string, width int) string {
	line = ansi.Truncate(line, width, "")
	if ansi.StringWidth(line) < width {
		return line + ansi.EraseLineRight
	}
	return line
}
