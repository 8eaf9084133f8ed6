package tui

// This import only orders initialisation, for tests. Go starts the first package, by path, whose
// imports have started. testkit/internal/pinned needs only lipgloss and sorts before tui, so it
// pins lipgloss before any package that imports tui renders a string into a variable.
import _ "github.com/charmbracelet/lipgloss"
