// Package step measures a test's cost: a key, then the frame, of a bordered 20-row list at 80×24.
package step

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/exp/teatest/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/teakit"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

const width, height, keys = 80, 24, 20

var items = func() []string {
	names := make([]string, 20)
	for i := range names {
		names[i] = fmt.Sprintf("Item %02d: something to choose from a list", i)
	}
	return names
}()

// A list is the same app in both frameworks.
type list struct{ presses int }

func (l list) cursor() int    { return l.presses % len(items) }
func (l list) status() string { return fmt.Sprintf("presses: %d", l.presses) }

type ours struct{ list }

func (m ours) Init(tui.Ctx) (ours, tui.Cmd) { return m, nil }

func (m ours) Update(_ tui.Ctx, msg tui.Msg) (ours, tui.Cmd) {
	if key, ok := msg.(tui.Key); ok && key == tui.KeyDown {
		m.presses++
	}
	return m, nil
}

func (m ours) View() tui.Node {
	rows := tui.Each(items, func(i int, item string) tui.Node {
		if i == m.cursor() {
			return tui.Text("> " + item).Fg(tui.Magenta).Bold()
		}
		return tui.Text("  " + item)
	})
	return tui.Column(tui.Box(tui.Column(rows...)).BorderStyle(tui.Style{}), tui.Text(m.status()))
}

type theirs struct{ list }

var (
	selected = lipgloss.NewStyle().Foreground(lipgloss.Magenta).Bold(true)
	box      = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Width(width)
)

func (m theirs) Init() tea.Cmd { return nil }

func (m theirs) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyPressMsg); ok && key.Code == tea.KeyDown {
		m.presses++
	}
	return m, nil
}

func (m theirs) View() tea.View {
	rows := make([]string, len(items))
	for i, item := range items {
		if rows[i] = "  " + item; i == m.cursor() {
			rows[i] = selected.Render("> " + item)
		}
	}
	view := tea.NewView(box.Render(strings.Join(rows, "\n")) + "\n" + m.status())
	view.AltScreen = true
	return view
}

func requireScreen(b *testing.B, got string, presses int) {
	b.Helper()
	if want := testkit.New(ours{list{presses}}, width, height).Frame().Text(); strings.TrimSpace(got) != want {
		b.Fatalf("the screen is\n%s\nwant\n%s", got, want)
	}
}

func BenchmarkTestStep(b *testing.B) {
	b.Run("flipbook", func(b *testing.B) {
		b.ReportAllocs()
		driver := testkit.New(ours{}, width, height)
		var frame tui.Frame
		for b.Loop() {
			driver.Send(keysim.Down)
			frame = driver.Frame()
		}
		requireScreen(b, frame.Text(), b.N)
	})
	b.Run("bubbletea", func(b *testing.B) {
		b.ReportAllocs()
		var model tea.Model = theirs{}
		cells := uv.NewScreenBuffer(width, height)
		for b.Loop() {
			model, _ = model.Update(tea.KeyPressMsg{Code: tea.KeyDown})
			cells.Clear()
			uv.NewStyledString(model.View().Content).Draw(cells, cells.Bounds())
		}
		requireScreen(b, cells.String(), b.N)
	})
}

// BenchmarkUnchangedApp is a step of the same Bubble Tea app under each kit. teatest must wait for the
// next paint, at Bubble Tea's highest rate.
func BenchmarkUnchangedApp(b *testing.B) {
	b.Run("flipbook", func(b *testing.B) {
		driver := teakit.New(b, func() theirs { return theirs{} }, width, height)
		var frame tui.Frame
		for b.Loop() {
			driver.Send(keysim.Down)
			frame = driver.Frame()
		}
		requireScreen(b, frame.Text(), b.N)
	})
	b.Run("teatest", func(b *testing.B) {
		model := teatest.NewTestModel(b, theirs{}, teatest.WithInitialTermSize(width, height), teatest.WithProgramOptions(tea.WithFPS(120)))
		terminal, written, presses := vt.New(width, height), 0, 0
		shown := func(output []byte) bool {
			_, _ = terminal.Write(bytes.ReplaceAll(output[written:], []byte("\n"), []byte("\r\n")))
			written = len(output)
			return strings.HasSuffix(terminal.Frame().Text(), list{presses}.status())
		}
		for b.Loop() {
			model.Send(tea.KeyPressMsg{Code: tea.KeyDown})
			written, presses = 0, presses+1
			teatest.WaitFor(b, model.Output(), shown, teatest.WithCheckInterval(time.Millisecond), teatest.WithDuration(time.Minute))
		}
		requireScreen(b, terminal.Frame().Text(), b.N)
		_ = model.Quit()
	})
}

// BenchmarkWholeTest starts an app, presses twenty keys and looks at the result.
func BenchmarkWholeTest(b *testing.B) {
	b.Run("flipbook", func(b *testing.B) {
		var frame tui.Frame
		for b.Loop() {
			driver := testkit.New(ours{}, width, height)
			for range keys {
				driver.Send(keysim.Down)
			}
			frame = driver.Frame()
			testkit.AssertContains(b, frame, "presses: 20")
		}
		requireScreen(b, frame.Text(), keys)
	})
	// teatest's quickest way waits for no frame: it quits, and reads the last output.
	b.Run("teatest", func(b *testing.B) {
		var output []byte
		for b.Loop() {
			model := teatest.NewTestModel(b, theirs{}, teatest.WithInitialTermSize(width, height), teatest.WithProgramOptions(tea.WithFPS(120)))
			for range keys {
				model.Send(tea.KeyPressMsg{Code: tea.KeyDown})
			}
			_ = model.Quit()
			output, _ = io.ReadAll(model.FinalOutput(b, teatest.WithFinalTimeout(time.Minute)))
		}
		terminal := vt.New(width, height)
		shown, _, _ := bytes.Cut(output, []byte("\x1b[?1049l"))
		_, _ = terminal.Write(bytes.ReplaceAll(shown, []byte("\n"), []byte("\r\n")))
		requireScreen(b, terminal.Frame().Text(), keys)
	})
}
