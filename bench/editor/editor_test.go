// Package editor measures typing in a text area at 80×24: a key, and then the view. Ours is drawn
// to cells, while Bubbles stops at its string.
package editor

import (
	"fmt"
	"strings"
	"testing"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const width, height = 80, 24

func BenchmarkEditorKey20Lines(b *testing.B)    { typeInto(b, 20) }
func BenchmarkEditorKey1000Lines(b *testing.B)  { typeInto(b, 1000) }
func BenchmarkEditorKey10000Lines(b *testing.B) { typeInto(b, 10_000) } // the most that Bubbles holds

// typeInto types and erases a letter, by turns, at the start of a text.
func typeInto(b *testing.B, count int) {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("Line %d has a few words in it, as a line of prose would.", i)
	}
	text := strings.Join(lines, "\n")
	require := func(b *testing.B, value, view string) {
		b.Helper()
		typed := strings.Repeat("a", b.N%2)
		if value != typed+text || !strings.Contains(view, typed+lines[0]) || !strings.Contains(view, lines[19]) {
			b.Fatalf("after %d keys the text or the view is wrong:\n%s", b.N, view)
		}
	}
	b.Run("flipbook", func(b *testing.B) {
		driver := testkit.NewWidget(widget.Editor{ID: "editor", Initial: text, LineNumbers: true}, width, height)
		keys := []tui.Key{keysim.Char('a'), keysim.Backspace}
		var frame tui.Frame
		for i := 0; b.Loop(); i++ {
			driver.Send(keys[i%2])
			frame = driver.Frame()
		}
		require(b, driver.Model().Widget.Value(), frame.Text())
	})
	b.Run("bubbles", func(b *testing.B) {
		area := textarea.New()
		area.MaxHeight = count + height // also the size of its cache of wrapped lines
		area.SetVirtualCursor(false)
		area.SetWidth(width)
		area.SetHeight(height)
		area.SetValue(text)
		area.MoveToBegin()
		area.Focus()
		keys := []tea.KeyPressMsg{{Code: 'a', Text: "a"}, {Code: tea.KeyBackspace}}
		var view string
		for i := 0; b.Loop(); i++ {
			area, _ = area.Update(keys[i%2])
			view = area.View()
		}
		require(b, area.Value(), testkit.Render(tui.ANSI(view), width, height).Text())
	})
}
