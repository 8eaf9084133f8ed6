package main

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

const (
	sourceStep = iota
	scheduleStep
	reviewStep
)

var stepNames = []string{"Source", "Schedule", "Review"}

type wizard struct {
	files    fs.FS
	step     int
	usage    usage
	finished bool

	source, schedule, review widget.Form

	picker   widget.FilePicker
	scanning widget.WaitDialog
	leave    widget.ConfirmDialog
	help     widget.Help
}

type (
	browse   struct{}
	askLeave struct{}
)

func (w wizard) Init(tui.Ctx) (wizard, tui.Cmd) {
	w.source = widget.Form{ID: "source", SubmitLabel: "Next", Fields: []widget.Field{
		{Label: "Name", Required: true, Input: &widget.TextField{ID: "name", Placeholder: "nightly"}},
		{Label: "Folder", Required: true, Hint: "Ctrl+O to browse", Input: &widget.TextField{ID: "folder", Initial: "."}},
		{Label: "Notes", Input: &widget.Editor{ID: "notes", Rows: 3, Placeholder: "What is it for?"}},
	}}
	w.schedule = widget.Form{ID: "schedule", SubmitLabel: "Next", CancelLabel: "Back", Fields: []widget.Field{
		{Label: "Run", Input: &widget.RadioGroup{ID: "run", Options: []string{"Hourly", "Daily", "Weekly"}, Initial: "Daily", Horizontal: true}},
		{Label: "Keep", Hint: "Older copies are deleted", Input: &widget.TextField{ID: "keep", Initial: "7", Width: 6, Limit: 3,
			Validate: func(text string) error { _, err := parseKeep(text); return err }}},
		{Label: "Format", Input: &widget.Select{ID: "format", Options: []string{"tar", "tar.gz", "tar.zst", "zip"}, Initial: "tar.zst"}},
		{Input: &widget.Checkbox{ID: "verify", Label: "Verify each copy", Checked: true}},
	}}
	w.review = widget.Form{ID: "review", SubmitLabel: "Finish", CancelLabel: "Back"}
	w.picker = widget.FilePicker{ID: "picker", FS: w.files, Folders: true}
	w.scanning = widget.WaitDialog{ID: "scanning", Text: "Measuring the folder…", CancelLabel: "Cancel"}
	w.leave = widget.ConfirmDialog{ID: "leave", Title: "Leave the wizard?", Text: "Your answers will be lost.", Dangerous: true}
	w.help = widget.Help{ID: "help"}
	return w, nil
}

func (w wizard) plan() plan {
	keep, _ := parseKeep(w.schedule.Value("keep")) // the form has checked it
	return plan{
		Name: w.source.Value("name"), Folder: path.Clean(w.source.Value("folder")), Notes: w.source.Value("notes"),
		Schedule: w.schedule.Value("run"), Keep: keep, Format: w.schedule.Value("format"), Verify: w.schedule.Checked("verify"),
	}
}

func (w wizard) Update(ctx tui.Ctx, msg tui.Msg) (wizard, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &w.source, &w.schedule, &w.review, &w.picker, &w.scanning, &w.leave, &w.help)
	switch msg := msg.(type) {
	case browse:
		cmd = w.picker.Open()
	case askLeave:
		w.leave.Open()
	case widget.Submitted:
		cmd = w.next()
	case usage:
		w.scanning.Close()
		w.usage, w.step = msg, scheduleStep
	case tui.Error:
		w.scanning.Close()
		cmd = w.source.Reject("folder", msg.Err)
	case widget.Confirmed:
		if msg.ID == w.leave.ID {
			return w, tui.Quit()
		}
		w.source.Edit("folder").(*widget.TextField).SetValue(msg.Value)
	case widget.Dismissed:
		switch msg.ID {
		case w.scanning.ID:
			cmd = tui.Cancel(scanKey)
		case w.schedule.ID, w.review.ID:
			w.step--
		}
	}
	return w, cmd
}

func (w *wizard) next() tui.Cmd {
	switch w.step {
	case sourceStep:
		w.scanning.Open()
		return scan(w.files, w.plan().Folder)
	case scheduleStep:
		w.step++
		return nil
	}
	w.finished = true
	return tui.Quit()
}

func (w wizard) View() tui.Node {
	var step tui.Node
	switch w.step {
	case sourceStep:
		step = tui.Bind(w.source, tui.On(browse{}, "ctrl+o").Help("browse"))
	case scheduleStep:
		step = w.schedule
	default:
		// Short of room, the summary gives way to the buttons.
		step = tui.Column(tui.Fill(summary(w.plan(), w.usage)).Max(6), w.review).Gap(1)
	}
	card := tui.Sized(func(_, height int) tui.Node {
		const fullHeight = 17
		padding := min(height/fullHeight, 1)
		body := tui.Column(tui.Fixed(1, steps(w.step)), widget.Separator{}, tui.Fill(tui.Pad(step, padding, 0, 0)))
		return tui.Center(tui.Box(body).Title("New backup").Padding(padding, 2).Width(60).Height(fullHeight))
	})
	// The help is outside the layers, so that it does not fade while it lists a dialog's keys.
	page := tui.Column(tui.Layers(card, w.picker, w.scanning, w.leave), tui.Pad(w.help, 0, 1))
	return tui.AutoThemed(tui.PaperTheme(), tui.EmberTheme(), tui.Bind(page, tui.On(askLeave{}, "esc").Help("leave")))
}

// steps shows which steps are done, current and to come.
func steps(current int) tui.Node {
	return tui.Draw(func(c tui.Canvas) {
		col, theme := 0, c.Theme()
		for i, name := range stepNames {
			mark, style := "○ ", theme.Muted
			if i < current {
				mark, style = "✓ ", theme.Success
			} else if i == current {
				mark, style = "● ", theme.Accent
			}
			if i > 0 {
				col = c.Text(col, 0, " ── ", theme.Border)
			}
			col = c.Text(col, 0, mark+name, style)
		}
	})
}

func summary(p plan, u usage) tui.Node {
	verify := map[bool]string{true: "each copy", false: "no"}[p.Verify]
	rows := [][2]string{
		{"Name", p.Name}, {"Folder", p.Folder}, {"Size", u.String()},
		{"Schedule", fmt.Sprintf("%s, keeping %d", p.Schedule, p.Keep)}, {"Format", p.Format}, {"Verify", verify},
	}
	return tui.Column(tui.Each(rows, func(_ int, row [2]string) tui.Node {
		return tui.Row(tui.Fixed(10, tui.Text(row[0]).Dim()), tui.Fill(tui.Text(row[1]).Ellipsis()))
	})...)
}
