package runtime

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/tui"
)

// tmux answers a program's questions itself. Its command can tell what its clients' terminals have
// answered. Passing a question through to them would not do: the answer is typed into whichever pane
// is active, and nothing tells whether one is coming.

const (
	tmuxPatience = 2 * time.Second
	tmuxGap      = time.Second // between the checks on who is watching

	tmuxPaneFormat   = "#{allow-passthrough}|#{window_id}|#{window_zoomed_flag}|#{pane_active}"
	tmuxClientFormat = "#{client_pid}|#{window_id}|#{client_cell_width}|#{client_termfeatures}|#{client_termtype}"
)

// A tmuxReport is what all the terminals that are attached to the app's session can show.
type tmuxReport struct {
	sixel, placeholders bool
	reducesColors       bool
	named               bool     // each has given a name, and none is another tmux
	audience            []string // the clients that tmux now passes sequences through to
}

// askTmux returns the text of a report, or nothing if tmux fails to answer. It changes nothing in tmux.
func askTmux(ctx context.Context, env []string) string {
	pane := getenv(env, "TMUX_PANE")
	return runTmux(ctx, env, "display-message", "-p", "-t", pane, tmuxPaneFormat,
		";", "list-clients", "-t", pane, "-F", tmuxClientFormat,
		";", "show-messages", "-T") // the terminals' descriptions, since true colour need not be among their features
}

// inReachOfTmux reports whether tmux's command can be asked about the app's pane. The variables may
// be another machine's if the app has been given its terminal.
func (c *config) inReachOfTmux() bool {
	return c.tty == nil && getenv(c.env, "TMUX") != "" && getenv(c.env, "TMUX_PANE") != ""
}

func runTmux(ctx context.Context, env []string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, tmuxPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "tmux", args...)
	cmd.Env = env
	cmd.WaitDelay = 50 * time.Millisecond // a server that is stopped keeps the pipe open
	out, err := cmd.Output()
	if err != nil {
		return ""
	}
	return string(out)
}

func parseTmuxReport(text string) tmuxReport {
	text, descriptions, _ := strings.Cut(text, "\nTerminal ")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	pane := strings.Split(lines[0], "|")
	if len(lines) < 2 || len(pane) != 4 {
		return tmuxReport{}
	}
	passthrough, window, covered := pane[0], pane[1], pane[2] == "1" && pane[3] == "0"
	// The option was a flag in tmux 3.3. Before that there was none, and it is empty.
	report := tmuxReport{sixel: true, named: true, placeholders: slices.Contains([]string{"on", "all", "1"}, passthrough)}
	report.reducesColors = strings.Contains(descriptions, " setrgbf: [missing]")
	for _, line := range lines[1:] {
		client := strings.SplitN(line, "|", 5)
		if len(client) != 5 {
			return tmuxReport{}
		}
		pid, showing, cellWidth, features, outer := client[0], client[1], client[2], strings.Split(client[3], ","), parseProduct(client[4])
		report.named = report.named && outer.name != "" && outer.name != "tmux"
		report.placeholders = report.placeholders && outer.kittyProtocol() == tui.ImagesKitty
		report.sixel = report.sixel && slices.Contains(features, "sixel") && cellWidth != "0" && outer.sixelWorks() && outer.name != "tmux"
		if passthrough == "all" || showing == window && !covered {
			report.audience = append(report.audience, pid)
		}
	}
	return report
}

// A tmuxWatch runs askTmux in the background, one call at a time.
type tmuxWatch struct {
	ask      func(context.Context, []string) string // nil if tmux is out of reach
	due      bool                                   // at once
	recheck  bool                                   // after tmuxGap
	askedAt  time.Time
	running  chan tmuxReport // gives the report; nil if none is being made
	reported bool
	report   tmuxReport
	relayed  int // the renderer's count when it was last seen
}

func (w *tmuxWatch) awaitsFirstReport() bool { return !w.reported && (w.due || w.running != nil) }

func (w *tmuxWatch) noteInput() { w.recheck = w.recheck || w.relayed > 0 && w.running == nil }

// watchTmux takes in a report, and starts the next if one is needed.
//
// A terminal lacks the kitty images that were sent while it was detached or showed another window.
// So who is watching is checked after images are sent, and on input, and a newcomer gets them again.
func (s *session) watchTmux() (reported bool) {
	w, renderer := &s.probe.graphics.tmux, s.out.renderer
	select {
	case report := <-w.running:
		isNew := func(client string) bool { return !slices.Contains(w.report.audience, client) }
		if w.reported && renderer.Relayed() > 0 && slices.ContainsFunc(report.audience, isNew) {
			renderer.Resize(s.size.Width, s.size.Height)
			s.out.dirty = true
		}
		s.out.dirty = s.out.dirty || report.reducesColors != w.report.reducesColors
		w.running, w.reported, w.report = nil, true, report
		s.probe.choose()
		s.in.decoder.Keyboard = keyboardOf(s.env, &s.probe.graphics)
		renderer.SetTerminal(s.probe.terminal())
		reported = true
	default:
	}
	if relayed := renderer.Relayed(); relayed > 0 && w.ask != nil {
		w.recheck = w.recheck || relayed != w.relayed
		w.relayed = relayed
	}
	if w.running != nil || !w.due && !w.recheck {
		return reported
	}
	var delay time.Duration
	if !w.due {
		delay = max(time.Until(w.askedAt.Add(tmuxGap)), 0)
	}
	result, wake := make(chan tmuxReport, 1), s.port.wake
	w.due, w.recheck, w.askedAt, w.running = false, false, time.Now().Add(delay), result
	s.background(func() {
		select {
		case <-time.After(delay):
			result <- parseTmuxReport(w.ask(s.ctx, s.env))
			wake()
		case <-s.ctx.Done():
		}
	})
	return reported
}
