package main

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

var themes = tui.Themes()

func (w workbench) View() tui.Node {
	bindings := append(w.menu.Bindings(),
		tui.OnAction(showTab(0), historyAction).Detail("history"),
		tui.OnAction(showTab(1), filesAction).Detail("files"),
		tui.OnAction(openMenu{}, menuAction).Help("menu"),
		tui.OnAction(toggleShell{}, shellAction).Help("shell").Override(),
		tui.OnAction(tui.Task("head", w.repo.head), reloadAction).Detail("reload"),
		tui.OnAction(tui.Quit(), quitAction).Help("quit"),
	)
	for _, name := range slices.Sorted(maps.Keys(themes)) {
		bindings = append(bindings, tui.On(themes[name]).Detail("theme: "+name)) // with no key, for the palette
	}
	name := printable(path.Base(w.folder))
	page := tui.Draw(func(c tui.Canvas) {
		theme := c.Theme()
		w.tabs.Aside = tui.Spans(tui.Text(name).Bold(), tui.Text(" on ").Style(theme.Muted), tui.Text(w.head.branch+" ").Style(theme.Success)).Ellipsis()
		pages := w.tabs.Pages(w.historyPage(theme, c.Width()), w.filesPage(theme))
		c.Draw(c.Bounds(), tui.Column(tui.Fill(w.dock.Panes(pages, tui.If(w.showShell, tui.Box(w.shell).Title("Shell")))), tui.Fit(tui.Pad(w.help, 0, 1))))
	})
	view := tui.Layers(tui.Bind(page, bindings...), w.palette, w.menu, tui.Pad(w.toasts, 0, 1, 2, 0))
	view = tui.AutoThemed(tui.DawnTheme(), tui.DuskTheme(), tui.Restyled(w.settings.Theme, view))
	return tui.Root(tui.Keyed(w.settings.Keys, view)).Title(name)
}

func (w workbench) historyPage(theme *tui.Theme, width int) tui.Node {
	w.commits.Node = func(c commit, row widget.RowState) tui.Node {
		return tui.FromTheme(func(theme *tui.Theme) tui.Node { // which on the cursor's row has the cursor's colours
			subject := tui.Spans(tui.Text(c.hash[:7]+" ").Style(theme.Accent), row.Highlight(c.subject))
			return tui.Row(tui.Fill(subject.Ellipsis()), tui.Textf(" %3s", age(w.now.Sub(c.time))).Style(theme.Muted))
		})
	}
	w.changes.Node = func(c change, row widget.RowState) tui.Node {
		return tui.FromTheme(func(theme *tui.Theme) tui.Node {
			added, removed := tui.Textf(" +%d", c.added).Style(theme.Success), tui.Textf(" −%d", c.removed).Style(theme.Error)
			return tui.Row(tui.Fill(row.Highlight(c.String()).Ellipsis()), tui.If(c.added > 0, added), tui.If(c.removed > 0, removed))
		})
	}
	commits := tui.Box(w.commits).Title(map[bool]string{true: "The last "}[w.page.more] + count(len(w.page.commits), "commit"))
	if w.details.hash == "" {
		return commits
	}
	changes := tui.Box(w.changes).Title(count(len(w.details.changes)-1, "file") + " changed")
	about := tui.Spans(tui.Text(w.details.author), tui.Text(w.details.time.In(w.now.Location()).Format("  2 Jan 2006 15:04  ")).Style(theme.Muted),
		tui.Text(w.details.refs).Style(theme.Success))
	message := w.message.Around(tui.Column(tui.Text(w.details.subject).Bold().Wrap(), about.Ellipsis(), tui.If(w.details.body != "", tui.Text("\n"+w.details.body).Wrap())))
	right := tui.Sized(func(_, height int) tui.Node {
		return tui.Column(tui.Fit(tui.Box(message).Title(w.details.hash[:7]).Padding(0, 1)).Max(max(height*2/5-2, 4)), tui.Fill(tui.Box(w.diff).Title(w.diffTitle)))
	})
	split, lists := w.wide, tui.Column(tui.Fill(commits).Weight(2), tui.Fill(changes))
	if width < 100 {
		split, lists = w.narrow, tui.Row(tui.Fill(commits).Weight(5), tui.Fill(changes).Weight(3))
	}
	return tui.Bind(split.Panes(tui.If(!w.zoomed, lists), right), tui.OnAction(toggleZoom{}, zoomAction).Help("zoom").Global())
}

func (w workbench) filesPage(theme *tui.Theme) tui.Node {
	w.files.Style = func(f file) tui.Style {
		return map[string]tui.Style{"tree": theme.Accent, "commit": theme.Muted}[f.kind]
	}
	var content tui.Node = w.source
	switch p := w.preview; {
	case p.document != nil:
		content = w.document.Around(tui.Pad(p.document, 0, 1))
	case p.picture != nil:
		content = tui.Center(tui.Image(p.picture))
	case p.source == "":
		content = tui.Center(tui.Text(p.note).Style(theme.Muted).Wrap())
	}
	return w.browser.Panes(tui.Box(w.files).Title(fmt.Sprintf("%.7s", w.snapshot.hash)), tui.Box(content).Title(printable(w.preview.path)))
}

func (f file) String() string { return printable(path.Base(f.path)) }

// String is what the filter searches.
func (c commit) String() string { return c.subject + " " + c.author + " " + c.hash[:7] }

func (c change) String() string {
	return printable(cmp.Or(strings.Join(c.paths, " → "), "All files"))
}

// printable quotes a name that has characters which would not show.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == unicode.ReplacementChar }) {
		return strconv.Quote(name)
	}
	return name
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func age(d time.Duration) string {
	for i, unit := range []time.Duration{365 * 24 * time.Hour, 24 * time.Hour, time.Hour, time.Minute} {
		if d >= unit {
			return fmt.Sprintf("%d%c", d/unit, "ydhm"[i])
		}
	}
	return "now"
}
