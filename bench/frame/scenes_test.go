package frame

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
	"github.com/flipbook/flipbook/tui/widget"
)

const width, height = 200, 60

// A scene is a cycle of frames, as flipbook draws them and, if there is text, as Bubble Tea does.
type scene struct {
	frames int
	view   func(frame int) tui.Node
	text   func(frame int) string

	widgets []tui.Widget // that the view draws
}

var words = strings.Fields("request accepted cache miss upstream retry worker queue flushed session opened closed timeout shard replica index")

func sentence(r *rand.Rand, count int) string {
	picked := make([]string, count)
	for i := range picked {
		picked[i] = words[r.IntN(len(words))]
	}
	return strings.Join(picked, " ")
}

type service [6]string

var (
	titles  = service{"Service", "State", "Requests", "Latency", "Errors", "Last event"}
	columns = [6]int{24, 10, 10, 10, 8, 66}
)

// dashboard is a header, a full table and two panes of text, in borders. One digit changes.
func dashboard(table func([]service) (view func() tui.Node, widgets []tui.Widget)) scene {
	r := rand.New(rand.NewPCG(1, 2))
	services, events := make([]service, height-5), make([]string, height/2)
	for i := range services {
		services[i] = service{
			fmt.Sprint(sentence(r, 1), "-", i), "running", strconv.Itoa(r.IntN(1e6)),
			fmt.Sprint(r.IntN(900), " ms"), strconv.Itoa(r.IntN(50)), sentence(r, 3+r.IntN(4)),
		}
	}
	for i := range events {
		events[i] = sentence(r, 3+r.IntN(3))
	}
	rows, widgets := table(services)
	text := strings.Join(events, "\n")
	return scene{frames: 10, widgets: widgets, view: func(frame int) tui.Node {
		return tui.Column(
			tui.Row(tui.Text("Fleet overview").Bold(), tui.Spacer(), tui.Textf("alerts: %d", frame).Fg(tui.Yellow)),
			tui.Fill(tui.Row(
				tui.Fill(tui.Box(rows()).Title("Services")),
				tui.Fixed(56, tui.Column(
					tui.Fill(tui.Box(tui.Text(text)).Title("Events")),
					tui.Fill(tui.Box(tui.Text(text).Dim()).Title("Yesterday")))))),
			tui.Text("q quit · / filter · s sort").Dim())
	}}
}

// memoTable is a nodeTable that is built once.
func memoTable(services []service) (func() tui.Node, []tui.Widget) {
	build, _ := nodeTable(services)
	return func() tui.Node { return tui.Memo(0, build) }, nil
}

func widgetTable(services []service) (func() tui.Node, []tui.Widget) {
	table := widget.Table[service]{ID: "services", Items: widget.Items(services...)}
	for i, title := range titles {
		table.Columns = append(table.Columns, widget.Column[service]{Title: title, Width: columns[i], Text: func(s service) string { return s[i] }})
	}
	table.Columns[1].Style = func(service) tui.Style { return tui.Style{Fg: tui.Green} }
	return func() tui.Node { return table }, []tui.Widget{&table}
}

// nodeTable is a table with a node for each of its cells.
func nodeTable(services []service) (func() tui.Node, []tui.Widget) {
	row := func(_ int, s service) tui.Node {
		return tui.Row(tui.Each(s[:], func(i int, text string) tui.Node { return tui.Fixed(columns[i], tui.Text(text)) })...).Gap(1)
	}
	return func() tui.Node { return tui.Column(row(0, titles), tui.Column(tui.Each(services, row)...)) }, nil
}

// log is a screen of coloured lines that scrolls by one. Both sides are given lines that lipgloss
// has already styled, which is Bubble Tea's quickest way.
func log() scene {
	const lines = 2 * height
	r := rand.New(rand.NewPCG(3, 4))
	levels := []string{
		lipgloss.NewStyle().Foreground(lipgloss.Green).Render("INFO "),
		lipgloss.NewStyle().Foreground(lipgloss.Yellow).Render("WARN "),
		lipgloss.NewStyle().Foreground(lipgloss.Red).Bold(true).Render("ERROR"),
	}
	styled := make([]string, lines, 2*lines)
	for i := range styled {
		stamp := lipgloss.NewStyle().Faint(true).Render(fmt.Sprintf("12:%02d:%02d", i/60, i%60))
		source := lipgloss.NewStyle().Foreground(lipgloss.Cyan).Render(sentence(r, 1))
		styled[i] = strings.Join([]string{stamp, levels[r.IntN(3)], source, sentence(r, 6+r.IntN(12))}, " ")
	}
	styled = append(styled, styled...)
	text := func(frame int) string { return strings.Join(styled[frame:frame+height], "\n") }
	return scene{frames: lines, view: func(frame int) tui.Node {
		return tui.Column(tui.Each(styled[frame:frame+height], func(_ int, line string) tui.Node { return tui.ANSI(line) })...)
	}, text: text}
}

// plasma gives every cell a foreground and a background of its own, which change with each frame.
func plasma() scene {
	colors := func(col, row, frame int) (fg, bg color.RGBA) {
		return color.RGBA{uint8(col + 7*frame), uint8(4*row + frame), uint8(col + row), 255},
			color.RGBA{uint8(3*row + 5*frame), uint8(255 - col), uint8(2*col + 11*frame), 255}
	}
	return scene{frames: 8, view: func(frame int) tui.Node {
		return tui.Draw(func(c tui.Canvas) {
			for row := range height {
				for col := range width {
					fg, bg := colors(col, row, frame)
					c.Set(col, row, '▀', tui.Style{Fg: cell.RGB(fg.R, fg.G, fg.B), Bg: cell.RGB(bg.R, bg.G, bg.B)})
				}
			}
		})
	}, text: func(frame int) string {
		// Written by hand, since a lipgloss call for each cell would be far slower.
		text := make([]byte, 0, width*height*40)
		for row := range height {
			for col := range width {
				fg, bg := colors(col, row, frame)
				text = append(text, "\x1b[38;2"...)
				for _, n := range [...]uint8{fg.R, fg.G, fg.B, 48, 2, bg.R, bg.G, bg.B} {
					text = strconv.AppendUint(append(text, ';'), uint64(n), 10)
				}
				text = append(text, "m▀"...)
			}
			text = append(text, '\n')
		}
		return string(text[:len(text)-1])
	}}
}
