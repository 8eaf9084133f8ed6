// Workbench browses a git repository, which it never changes: workbench [-config FILE] [REPOSITORY].
package main

import (
	"cmp"
	"context"
	"flag"
	"log"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/code"
	"github.com/flipbook/flipbook/tui/config"
	"github.com/flipbook/flipbook/tui/terminal"
	"github.com/flipbook/flipbook/tui/widget"
)

func main() {
	log.SetFlags(0)
	path := flag.String("config", "", "a JSON `file` of keys and a theme (default workbench/config.json in your config folder)")
	flag.Parse()
	if flag.NArg() > 1 {
		log.Fatal("usage: workbench [-config FILE] [REPOSITORY]")
	}
	repo, err := open(context.Background(), cmp.Or(flag.Arg(0), "."))
	app := workbench{repo: repo, folder: string(repo)}
	if err = cmp.Or(config.Load("workbench", *path, &app.settings), err); err == nil {
		_, err = runtime.Run(context.Background(), app)
	}
	if err != nil {
		log.Fatal("workbench: ", err)
	}
}

type workbench struct {
	repo     repository
	folder   string
	settings struct {
		Keys  tui.KeyMap
		Theme tui.Theme
	}

	now               time.Time
	head              head
	page              page
	details           details
	diffTitle         string
	snapshot          snapshot
	preview           preview
	showShell, zoomed bool

	tabs                        widget.Tabs
	wide, narrow, browser, dock widget.Split
	commits                     widget.List[commit]
	changes                     widget.List[change]
	files                       widget.Tree[file]
	diff, source                code.View
	message, document           widget.ScrollView
	shell                       terminal.Pane
	palette                     widget.Palette
	menu                        widget.ContextMenu
	toasts                      widget.Toasts
	help                        widget.Help
}

type (
	copyText    string
	showTab     int
	browse      struct{ hash string }
	openMenu    struct{}
	toggleShell struct{}
	toggleZoom  struct{}
)

var (
	historyAction = tui.NewAction("workbench.history", "1")
	filesAction   = tui.NewAction("workbench.files", "2")
	browseAction  = tui.NewAction("workbench.browse", "b")
	copyAction    = tui.NewAction("workbench.copy", "y")
	menuAction    = tui.NewAction("workbench.menu", "m")
	reloadAction  = tui.NewAction("workbench.reload", "r")
	zoomAction    = tui.NewAction("workbench.zoom", "z")
	shellAction   = tui.NewAction("workbench.shell", "ctrl+o")
	quitAction    = tui.NewAction("workbench.quit", "q")
)

func (w workbench) Init(tui.Ctx) (workbench, tui.Cmd) {
	w.tabs = widget.Tabs{ID: "tabs", Titles: []string{"History", "Files"}}
	w.wide = widget.Split{ID: "wide", Ratio: 0.4, Min: 12, NoLine: true}
	w.narrow = widget.Split{ID: "narrow", Ratio: 0.3, Min: 3, NoLine: true, Stacked: true}
	w.browser = widget.Split{ID: "browser", Ratio: 0.3, Min: 12, NoLine: true}
	w.dock = widget.Split{ID: "dock", Ratio: 0.6, Min: 4, NoLine: true, Stacked: true}
	w.commits = widget.List[commit]{ID: "commits", Paged: true, Empty: "Loading…", Key: func(c commit) string { return c.hash }}
	w.files = widget.Tree[file]{ID: "files", Filterable: true, Matcher: widget.Fuzzy, Empty: "No files"}
	w.diff = code.View{ID: "diff", LineNumbers: true, Selectable: true}
	w.source = code.View{ID: "source", LineNumbers: true, Selectable: true}
	w.message, w.document = widget.ScrollView{ID: "message", Selectable: true}, widget.ScrollView{ID: "document", Selectable: true}
	w.shell = terminal.Pane{ID: "shell", Command: terminal.Shell(), Dir: w.folder}
	w.changes.ID, w.palette.ID, w.menu.ID, w.toasts.ID, w.help.ID = "changes", "palette", "menu", "toasts", "help"
	return w, tui.Batch(tui.Task("head", w.repo.head), tui.SetFocus("commits"))
}

func (w workbench) Update(ctx tui.Ctx, msg tui.Msg) (workbench, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &w.tabs, &w.wide, &w.narrow, &w.browser, &w.dock, &w.commits, &w.changes, &w.files,
		&w.diff, &w.source, &w.message, &w.document, &w.shell, &w.palette, &w.menu, &w.toasts, &w.help)
	cmd = tui.Batch(cmd, w.loaded(ctx, msg))
	if !w.menu.IsOpen() {
		w.menu.Items, _ = w.offers()
	}
	cmd = tui.Batch(cmd, w.act(msg))
	return w, cmd
}

// loaded shows the result of a task, and starts those that follow from it.
func (w *workbench) loaded(ctx tui.Ctx, msg tui.Msg) tui.Cmd {
	switch msg := msg.(type) {
	case head:
		w.head, w.now, w.page.more = msg, ctx.Clock().Now(), false
		if msg.hash != "" {
			return tui.Batch(loadPage(w.repo, msg.hash, nil, max(len(w.page.commits), 200)), loadSnapshot(w.repo, msg.hash))
		}
		w.commits.Empty = "No commits yet"
	case page:
		before, _ := w.commits.Item()
		w.page, w.commits.Items = msg, widget.Items(msg.commits...)
		if c, ok := w.commits.Item(); ok && c != before {
			return loadDetails(w.repo, c)
		}
	case details:
		w.details, w.changes.Items = msg, widget.Items(msg.changes...)
		w.changes.SetFilter("")
		w.changes.Select(0)
		w.message.ScrollTo(0, 0)
		return loadPatch(w.repo, msg.hash, change{})
	case patch:
		w.diffTitle, w.diff.Empty = msg.title, msg.note
		w.diff.SetDiff(msg.text)
		return tui.Cancel("slow")
	case snapshot:
		w.files.Roots = widget.Items(msg.folders[""]...)
		w.files.Children = func(f file) widget.Source[file] { return widget.Items(msg.folders[f.path+"/"]...) }
		if i := slices.IndexFunc(msg.folders[""], func(f file) bool { return strings.EqualFold(f.path, "README.md") }); i >= 0 && w.snapshot.hash == "" {
			w.files.Select(i)
		}
		w.snapshot = msg
		return tui.Send(widget.Selected{ID: "files"})
	case preview:
		if msg.file != w.preview.file || msg.source != w.preview.source { // a reload keeps the reader's place
			w.source.SetSource(msg.source, msg.path)
			w.document.ScrollTo(0, 0)
		}
		w.preview = msg
	case tui.Error:
		w.toasts.Show(widget.Toast{Kind: widget.ToastError, Text: msg.Err.Error()})
	}
	return nil
}

// act does what the user has asked for.
func (w *workbench) act(msg tui.Msg) tui.Cmd {
	switch msg := msg.(type) {
	case widget.NearEnd:
		if !msg.Top && w.page.more {
			return loadPage(w.repo, w.head.hash, w.page.commits, min(len(w.page.commits), 10_000)) // pages grow, since git walks all that it skips
		}
	case widget.Selected:
		if c, ok := w.commits.Item(); ok && msg.ID == "commits" {
			return loadDetails(w.repo, c)
		} else if c, ok := w.changes.Item(); ok && msg.ID == "changes" {
			return loadPatch(w.repo, w.details.hash, c)
		} else if f, ok := w.files.Item(); ok && msg.ID == "files" {
			return loadPreview(w.repo, w.snapshot.hash, f)
		}
	case widget.Activated:
		if msg.ID == "files" {
			return tui.MoveFocus(1)
		}
		return tui.SetFocus("diff")
	case showTab:
		w.tabs.Select(int(msg))
		w.zoomed = false
		return tui.SetFocus([]string{"commits", "files"}[msg])
	case browse:
		return tui.Batch(loadSnapshot(w.repo, msg.hash), tui.Send(showTab(1)))
	case copyText:
		w.toasts.Show(widget.Toast{ID: "copied", Kind: widget.ToastSuccess, Title: "Copied", Text: string(msg)})
		return tui.SetClipboard(string(msg))
	case tui.Mouse:
		if msg.Action == tui.MousePress && msg.Button == tui.RightButton && msg.Zone != "shell" {
			w.menu.OpenAt(msg.Col, msg.Row)
		}
	case openMenu:
		_, row := w.offers()
		w.menu.OpenBelow(row)
	case toggleZoom:
		w.zoomed = !w.zoomed
		return tui.SetFocus(map[bool]string{true: "diff", false: "commits"}[w.zoomed])
	case toggleShell:
		if w.showShell = !w.shell.Focused(); !w.showShell {
			return tui.Batch(tui.Task("head", w.repo.head), tui.Send(showTab(w.tabs.Index())))
		} else if w.shell.Running() {
			return tui.SetFocus("shell")
		}
		return tui.Batch(w.shell.Start(), tui.SetFocus("shell"))
	case terminal.Exited:
		w.showShell = false
		return tui.Batch(tui.Fail(msg.Err), tui.Task("head", w.repo.head), tui.Send(showTab(w.tabs.Index())))
	case tui.Theme:
		w.settings.Theme = msg
	}
	return nil
}

// offers returns what can be done with the current file, change or commit, and where its row is.
func (w workbench) offers() (items []widget.MenuItem, row tui.Rect) {
	if f, ok := w.files.Item(); ok && w.tabs.Index() == 1 {
		row, _ = w.files.CursorRect()
		items = []widget.MenuItem{{Label: "Copy path", Action: copyAction, Msg: copyText(f.path)}, {Label: "Copy name", Msg: copyText(path.Base(f.path))}}
	} else if c, ok := w.changes.Item(); ok && w.changes.Focused() && c.paths != nil {
		row, _ = w.changes.CursorRect()
		items = []widget.MenuItem{{Label: "Copy path", Action: copyAction, Msg: copyText(c.paths[len(c.paths)-1])}}
	} else if c, ok := w.commits.Item(); ok && w.tabs.Index() == 0 {
		row, _ = w.commits.CursorRect()
		items = []widget.MenuItem{
			{Label: "Copy hash", Action: copyAction, Msg: copyText(c.hash)},
			{Label: "Copy message", Msg: copyText(strings.TrimSpace(c.subject + "\n\n" + c.body))},
			{Label: "Browse files", Action: browseAction, Msg: browse{c.hash}},
		}
	}
	return items, row
}
