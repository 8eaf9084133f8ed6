package timetravel

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// maxLabel is more characters than a row shows.
const maxLabel = 400

type labels struct{ msg, cmd string }

func (e *entry) describe() *labels {
	if e.labels == nil {
		e.labels = &labels{oneLine(e.describeMsg(e.msg)), oneLine(e.describeCmd(e.cmd))}
	}
	return e.labels
}

func oneLine(text string) string {
	return strings.ReplaceAll(fmt.Sprintf("%.*s", maxLabel, text), "\n", "↵")
}

func (e *entry) describeMsg(msg tui.Msg) string {
	switch msg.(type) {
	case started:
		return "Init"
	case rewind:
		return "rewound"
	}
	return e.watch.Describe(msg)
}

func (e *entry) describeCmd(cmd tui.Cmd) string {
	var args []string
	key := func(key string) {
		if !e.watch.Wary() {
			args = append(args, fmt.Sprintf("%q", key))
		}
	}
	each := func(cmds []tui.Cmd) {
		for _, part := range cmds {
			args = append(args, e.describeCmd(part))
		}
	}
	switch c := cmd.(type) {
	case nil:
		return "none"
	case tui.ScopeCmd:
		return c.Scope + ": " + e.describeCmd(c.Cmd)
	case tui.BatchCmd:
		each(c.Cmds)
	case tui.SequenceCmd:
		each(c.Cmds)
	case tui.SendCmd:
		args = append(args, e.describeMsg(c.Msg))
	case tui.EmitCmd:
		args = append(args, e.describeMsg(c.Msg))
	case tui.FailCmd:
		args = append(args, e.describeMsg(c.Err))
	case tui.TaskCmd:
		key(c.Key)
	case tui.AfterCmd:
		key(c.Key)
		args = append(args, c.Delay.String(), e.describeMsg(c.Msg))
	case tui.CancelCmd:
		key(c.Key)
	case tui.ExecCmd:
		key(c.Key)
	case tui.FocusCmd:
		if c.ID == "" {
			return fmt.Sprintf("MoveFocus(%d)", c.Step)
		}
		return fmt.Sprintf("SetFocus(%q)", c.ID)
	}
	name := strings.TrimSuffix(strings.TrimPrefix(fmt.Sprintf("%T", cmd), "tui."), "Cmd")
	return name + "(" + strings.Join(args, ", ") + ")"
}
