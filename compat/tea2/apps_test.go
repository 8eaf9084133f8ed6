package tea2

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"charm.land/bubbles/v2/filepicker"
	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/list"
	"charm.land/bubbles/v2/paginator"
	"charm.land/bubbles/v2/progress"
	"charm.land/bubbles/v2/spinner"
	"charm.land/bubbles/v2/stopwatch"
	"charm.land/bubbles/v2/table"
	"charm.land/bubbles/v2/textarea"
	"charm.land/bubbles/v2/textinput"
	"charm.land/bubbles/v2/timer"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"charm.land/huh/v2"

	"github.com/flipbook/flipbook/compat/script"
)

// An app is a model made of functions.
type app struct {
	init   tea.Cmd
	update func(tea.Msg) tea.Cmd
	view   func() tea.View
}

func (a app) Init() tea.Cmd                           { return a.init }
func (a app) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return a, a.update(msg) }
func (a app) View() tea.View                          { return a.view() }

type component[C any] interface {
	Update(tea.Msg) (C, tea.Cmd)
	View() string
}

// around returns an inline app that shows one component.
func around[C component[C]](c *C, init tea.Cmd) app {
	return app{init, func(msg tea.Msg) (cmd tea.Cmd) {
		*c, cmd = (*c).Update(msg)
		return cmd
	}, func() tea.View { return tea.NewView((*c).View()) }}
}

func (a app) with(change func(*tea.View)) app {
	view := a.view
	a.view = func() tea.View {
		v := view()
		change(&v)
		return v
	}
	return a
}

func fullScreen(v *tea.View) { v.AltScreen, v.MouseMode = true, tea.MouseModeCellMotion }

var apps = map[string]func() app{
	"textinput": func() app {
		input := textinput.New()
		input.SetWidth(20)
		return around(&input, input.Focus())
	},
	"textarea": func() app {
		area := textarea.New()
		area.SetVirtualCursor(false)
		return around(&area, area.Focus()).with(func(v *tea.View) { v.Cursor, v.WindowTitle = area.Cursor(), "notes" })
	},
	"list": func() app {
		var items []list.Item
		for _, row := range script.Rows(12) {
			items = append(items, script.Item(row))
		}
		l := list.New(items, list.NewDefaultDelegate(), 0, 0)
		a := around(&l, nil).with(fullScreen)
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
		port := viewport.New(viewport.WithWidth(20), viewport.WithHeight(8))
		port.SetContent(strings.Join(script.Rows(40), "\n"))
		return around(&port, nil).with(fullScreen)
	},
	"spinner": func() app {
		s := spinner.New(spinner.WithSpinner(spinner.Moon))
		return around(&s, s.Tick).with(func(v *tea.View) { v.Content += " waiting" })
	},
	"progress": func() app {
		bar := progress.New(progress.WithDefaultBlend())
		return around(&bar, tea.Sequence(script.Pause[tea.Msg], bar.SetPercent(0.6)))
	},
	"paginator": func() app {
		pages := paginator.New()
		pages.SetTotalPages(5)
		return around(&pages, nil)
	},
	"help": func() app {
		keys, all := []key.Binding{key.NewBinding(key.WithKeys("?"), key.WithHelp("?", "more")), key.NewBinding(key.WithKeys("esc"), key.WithHelp("esc", "back"))}, false
		return app{nil, func(msg tea.Msg) tea.Cmd {
			press, ok := msg.(tea.KeyPressMsg)
			all = all || ok && key.Matches(press, keys[0])
			return nil
		}, func() tea.View {
			if all {
				return tea.NewView(help.New().FullHelpView([][]key.Binding{keys}))
			}
			return tea.NewView(help.New().ShortHelpView(keys[:1]))
		}}
	},
	"timer": func() app {
		t := timer.New(time.Minute)
		return around(&t, t.Init())
	},
	"stopwatch": func() app {
		watch := stopwatch.New(stopwatch.WithInterval(time.Second))
		return around(&watch, watch.Init())
	},
	"filepicker": func() app {
		picker := filepicker.New()
		picker.CurrentDirectory, picker.ShowPermissions, picker.ShowSize = "../script/testdata", false, false
		return around(&picker, picker.Init())
	},
	"huh": func() app {
		var form huh.Model = huh.NewForm(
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
		return app{nil, func(msg tea.Msg) tea.Cmd {
			if _, ok := msg.(tea.KeyPressMsg); ok {
				presses++
			}
			return nil
		}, func() tea.View {
			rows := strings.Join(script.Rows(20*presses), "\n")
			return tea.NewView([]string{script.Odd, fmt.Sprint(script.Odd, rows), rows}[presses])
		}}.with(fullScreen)
	},
}

func printer() app {
	lines := 1
	return app{nil, func(msg tea.Msg) tea.Cmd {
		press, ok := msg.(tea.KeyPressMsg)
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
	}, func() tea.View { return tea.NewView(strings.Join(script.Rows(lines), "\n")) }}
}
