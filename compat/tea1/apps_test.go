package tea1

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/filepicker"
	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/list"
	"github.com/charmbracelet/bubbles/paginator"
	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/bubbles/spinner"
	"github.com/charmbracelet/bubbles/stopwatch"
	"github.com/charmbracelet/bubbles/table"
	"github.com/charmbracelet/bubbles/textarea"
	"github.com/charmbracelet/bubbles/textinput"
	"github.com/charmbracelet/bubbles/timer"
	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"

	"github.com/flipbook/flipbook/compat/script"
)

// An app is a model made of functions.
type app struct {
	init   tea.Cmd
	update func(tea.Msg) tea.Cmd
	view   func() string
}

func (a app) Init() tea.Cmd                           { return a.init }
func (a app) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return a, a.update(msg) }
func (a app) View() string                            { return a.view() }

type component[C any] interface {
	Update(tea.Msg) (C, tea.Cmd)
	View() string
}

// around returns an inline app that shows one component.
func around[C component[C]](c *C, init tea.Cmd) app {
	return app{init, func(msg tea.Msg) (cmd tea.Cmd) {
		*c, cmd = (*c).Update(msg)
		return cmd
	}, func() string { return (*c).View() }}
}

var fullScreen = tea.Sequence(tea.EnterAltScreen, tea.EnableMouseCellMotion)

var apps = map[string]func() app{
	"textinput": func() app {
		input := textinput.New()
		input.Width = 20
		return around(&input, input.Focus())
	},
	"textarea": func() app {
		area := textarea.New()
		return around(&area, tea.Batch(area.Focus(), tea.SetWindowTitle("notes")))
	},
	"list": func() app {
		var items []list.Item
		for _, row := range script.Rows(12) {
			items = append(items, script.Item(row))
		}
		l := list.New(items, list.NewDefaultDelegate(), 0, 0)
		a := around(&l, fullScreen)
		update := a.update
		a.update = func(msg tea.Msg) tea.Cmd {
			if size, ok := msg.(tea.WindowSizeMsg); ok {
				l.SetSize(size.Width, size.Height)
			}
			return update(msg)
		}
		return a
	},
	"table": func() app {
		var rows []table.Row
		for _, row := range script.Rows(30) {
			rows = append(rows, table.Row{row, "東京"})
		}
		columns := []table.Column{{Title: "Name", Width: 8}, {Title: "City", Width: 6}}
		return around(new(table.New(table.WithColumns(columns), table.WithRows(rows), table.WithFocused(true), table.WithHeight(6), table.WithWidth(20))), nil)
	},
	"viewport": func() app {
		port := viewport.New(20, 8)
		port.SetContent(strings.Join(script.Rows(40), "\n"))
		return around(&port, fullScreen)
	},
	"spinner": func() app {
		s := spinner.New(spinner.WithSpinner(spinner.Moon))
		a := around(&s, s.Tick)
		a.view = func() string { return s.View() + " waiting" }
		return a
	},
	"progress": func() app {
		bar := progress.New(progress.WithDefaultGradient())
		start := tea.Sequence(script.Pause[tea.Msg], bar.SetPercent(0.6))
		return around(new(tea.Model(bar)), start)
	},
	"paginator": func() app {
		pages := paginator.New()
		pages.SetTotalPages(5)
		return around(&pages, nil)
	},
	"help": func() app {
		keys, all := []key.Binding{key.NewBinding(key.WithKeys("?"), key.WithHelp("?", "more")), key.NewBinding(key.WithKeys("esc"), key.WithHelp("esc", "back"))}, false
		return app{nil, func(msg tea.Msg) tea.Cmd {
			press, ok := msg.(tea.KeyMsg)
			all = all || ok && key.Matches(press, keys[0])
			return nil
		}, func() string {
			if all {
				return help.New().FullHelpView([][]key.Binding{keys})
			}
			return help.New().ShortHelpView(keys[:1])
		}}
	},
	"timer": func() app {
		t := timer.New(time.Minute)
		return around(&t, t.Init())
	},
	"stopwatch": func() app {
		watch := stopwatch.New()
		return around(&watch, watch.Init())
	},
	"filepicker": func() app {
		picker := filepicker.New()
		picker.CurrentDirectory, picker.ShowPermissions, picker.ShowSize = "../script/testdata", false, false
		return around(&picker, picker.Init())
	},
	"huh": func() app {
		var form tea.Model = huh.NewForm(
			huh.NewGroup(
				huh.NewInput().Title("Name").Validate(func(name string) error {
					if name == "" {
						return errors.New("a name is needed")
					}
					return nil
				}),
				huh.NewSelect[string]().Title("Drink").Options(huh.NewOptions("tea", "coffee")...)),
			huh.NewGroup(huh.NewConfirm().Title("Sure?")))
		return around(&form, form.Init())
	},
	"printer": printer,
	"clear":   printer,
	"odd": func() app {
		presses := 0
		return app{fullScreen, func(msg tea.Msg) tea.Cmd {
			if _, ok := msg.(tea.KeyMsg); ok {
				presses++
			}
			return nil
		}, func() string {
			rows := strings.Join(script.Rows(20*presses), "\n")
			return []string{script.Odd, fmt.Sprint(script.Odd, rows), rows}[presses]
		}}
	},
}

func printer() app {
	lines := 1
	return app{nil, func(msg tea.Msg) tea.Cmd {
		press, ok := msg.(tea.KeyMsg)
		switch {
		case !ok:
			return nil
		case press.String() == "x":
			return tea.ClearScreen
		case press.String() == "enter":
			lines += 2
			return nil
		}
		return tea.Sequence(tea.Println(strings.Repeat("long ", 12)), tea.Printf("printed %v", press))
	}, func() string { return strings.Join(script.Rows(lines), "\n") }}
}
