// Command bubbletea shows the last key that was pressed.
package main

import (
	"log"

	tea "charm.land/bubbletea/v2"
)

type model struct{ key string }

func (m model) Init() tea.Cmd { return nil }

func (m model) View() tea.View {
	view := tea.NewView("key: " + m.key)
	view.AltScreen = true
	return view
}

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		m.key = key.String()
	}
	return m, nil
}

func main() {
	if _, err := tea.NewProgram(model{"_"}, tea.WithFPS(120)).Run(); err != nil {
		log.Fatal(err)
	}
}
