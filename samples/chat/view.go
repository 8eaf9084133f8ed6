package main

import (
	"slices"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

func (c chat) View() tui.Node {
	page := tui.Draw(func(canvas tui.Canvas) {
		theme := canvas.Theme()
		canvas.Draw(canvas.Bounds(), tui.Column(
			widget.StatusBar{
				Left:  tui.Spans(tui.Text("Chat").Style(theme.Accent).Bold(), tui.Text("  canned replies").Style(theme.Muted)),
				Right: tui.If(c.streaming, c.spinner),
			},
			tui.Fill(c.conversation(theme)),
			tui.Fit(tui.Box(c.input).Padding(0, 1)),
			tui.Fit(tui.Pad(c.help, 0, 1)),
		))
	})
	keys := []tui.Binding{
		tui.On(tui.Quit(), "ctrl+c").Help("quit"),
		tui.On(pages(-1), "pgup").Detail("scroll up"),
		tui.On(pages(1), "pgdown").Detail("scroll down"),
	}
	if c.streaming {
		keys = slices.Insert(keys, 0, tui.On(stop{}, "esc").Help("stop"))
	}
	return tui.Root(tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), tui.Bind(page, keys...))).Title("Chat")
}

func (c chat) conversation(theme *tui.Theme) tui.Node {
	if len(c.turns) == 0 {
		return tui.Center(tui.Text("Type a message and press Enter.\nEsc stops a reply.").Style(theme.Muted).Align(tui.AlignCenter))
	}
	said := func(who string, style tui.Style, lines ...tui.Node) tui.Node {
		body := tui.Column(tui.Text(who).Style(style).Bold(), tui.Column(lines...))
		return tui.Box(body).Border(tui.Border{Left: '┃'}).BorderStyle(style).Padding(0, 1)
	}
	return c.transcript.Each(func(_ int, t turn) tui.Node {
		return tui.Pad(tui.Column(
			said("You", theme.Accent, tui.Text(t.prompt).Wrap()),
			said("Bot", theme.Success, t.reply, tui.If(t.ending != "", tui.Text(t.ending).Style(theme.Warning).Wrap())),
		).Gap(1), 1, 0, 0, 1)
	})
}
