// Command lipgloss prints a styled string before, during and after two Runs that overlap.
package main

import (
	"context"
	"fmt"
	"io"

	"github.com/charmbracelet/lipgloss"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

var style = lipgloss.NewStyle().Foreground(lipgloss.AdaptiveColor{Light: "#0000ff", Dark: "#ff0000"})

func show(when string) { fmt.Printf("%q\n", style.Render(when)) }

// An app does its work in Init, and quits.
type app func()

func (a app) Init(tui.Ctx) (app, tui.Cmd)            { a(); return a, tui.Quit() }
func (a app) Update(tui.Ctx, tui.Msg) (app, tui.Cmd) { return a, nil }
func (a app) View() tui.Node                         { return tui.Text("") }

type tty struct{ io.ReadWriteCloser }

func (tty) Start() error                            { return nil }
func (tty) Stop() error                             { return nil }
func (tty) Drain() error                            { return nil }
func (tty) NotifyResize(func())                     {}
func (tty) WindowSize() (runtime.WindowSize, error) { return runtime.WindowSize{}, nil }

func run(a app) {
	if _, err := runtime.Run(context.Background(), a, runtime.Tty(tty{}), runtime.Env(nil)); err != nil {
		panic(err)
	}
}

func main() {
	show("before")
	run(func() {
		run(func() { show("two") })
		show("one")
	})
	show("after")
	lipgloss.SetHasDarkBackground(false)
	run(func() { show("light") })
}
