// Unchanged is the Bubble Tea app that the manual tests.
package main

import (
	"log"
	"time"

	tea "charm.land/bubbletea/v2"
)

type model struct {
	text  string
	saved bool
}

type savedMsg struct{}

func initialModel() model { return model{} }

func (m model) Init() tea.Cmd { return nil }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case savedMsg:
		m.saved = true
	case tea.KeyPressMsg:
		switch msg.String() {
		case "ctrl+c":
			return m, tea.Quit
		case "enter":
			return m, tea.Tick(time.Minute, func(time.Time) tea.Msg { return savedMsg{} })
		}
		m.text, m.saved = m.text+msg.Text, m.saved && msg.Text == ""
	}
	return m, nil
}

func (m model) View() tea.View {
	if m.saved {
		return tea.NewView("> " + m.text + " (saved)")
	}
	return tea.NewView("> " + m.text)
}

func main() {
	if _, err := tea.NewProgram(initialModel()).Run(); err != nil {
		log.Fatal(err)
	}
}
