// Installer pretends to install packages, three at a time. It runs inline: finished packages are
// printed above a live region, and stay in the scrollback.
package main

import (
	"context"
	"log"
	"os"
	"slices"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const (
	parallel = 3
	chunks   = 10 // of each package
)

type installer struct {
	fetch        func(ctx context.Context, name string) error // gets one chunk
	waiting      []string
	active       []download
	done, failed int
}

// A download is also the message for a chunk having arrived.
type download struct {
	name string
	got  int
}

func (m installer) Init(tui.Ctx) (installer, tui.Cmd) { return m.startMore(nil) }

func (m installer) Update(_ tui.Ctx, msg tui.Msg) (installer, tui.Cmd) {
	switch msg := msg.(type) {
	case download:
		if msg.got < chunks {
			m.active = slices.Clone(m.active)
			m.active[slices.IndexFunc(m.active, named(msg.name))] = msg
			return m, m.nextChunk(msg)
		}
		m.done++
		return m.finish(msg.name, tui.Text("✓ ").Fg(tui.Green), msg.name)
	case tui.Error:
		if slices.ContainsFunc(m.active, named(msg.Key)) {
			m.failed++
			return m.finish(msg.Key, tui.Text("✗ ").Fg(tui.Red), msg.Error())
		}
	}
	return m, nil
}

func named(name string) func(download) bool { return func(d download) bool { return d.name == name } }

func (m installer) nextChunk(d download) tui.Cmd {
	return tui.Task(d.name, func(ctx context.Context) (download, error) {
		return download{d.name, d.got + 1}, m.fetch(ctx, d.name)
	})
}

func (m installer) finish(name string, mark tui.TextNode, line string) (installer, tui.Cmd) {
	m.active = slices.DeleteFunc(slices.Clone(m.active), named(name))
	return m.startMore(tui.Print(tui.Spans(mark, tui.Text(line)).Wrap()))
}

// startMore fills the free places after running cmd, and quits if there is nothing left to do.
func (m installer) startMore(cmd tui.Cmd) (installer, tui.Cmd) {
	for ; len(m.active) < parallel && len(m.waiting) > 0; m.waiting = m.waiting[1:] {
		if d := (download{name: m.waiting[0]}); !slices.ContainsFunc(m.active, named(d.name)) {
			m.active, cmd = append(m.active, d), tui.Batch(cmd, m.nextChunk(d))
		}
	}
	if len(m.active) == 0 {
		return m, tui.Sequence(cmd, tui.Quit())
	}
	return m, cmd
}

func (m installer) View() tui.Node {
	bars := tui.Each(m.active, func(_ int, d download) tui.Node {
		return tui.Row(tui.Fixed(14, tui.Text("  "+d.name).Ellipsis()), tui.Fill(widget.Progress{Value: float64(d.got) / chunks}).Max(40)).Gap(1)
	})
	summary := tui.Textf("%d installed, %d failed, %d to go", m.done, m.failed, len(m.active)+len(m.waiting)).Bold()
	return tui.Root(tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), tui.Column(tui.Column(bars...), summary))).Inline()
}

// pretend takes longer over a longer name.
func pretend(ctx context.Context, name string) error {
	select {
	case <-time.After(time.Duration(len(name)) * 20 * time.Millisecond):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func main() {
	packages := os.Args[1:]
	if len(packages) == 0 {
		packages = []string{"ink", "paper", "stapler", "thumb", "storyboard", "pencil", "eraser", "lightbox"}
	}
	final, err := runtime.Run(context.Background(), installer{fetch: pretend, waiting: packages})
	if err != nil {
		log.Fatal(err)
	}
	if final.failed > 0 || len(final.active) > 0 { // Ctrl+C leaves downloads unfinished
		os.Exit(1)
	}
}
