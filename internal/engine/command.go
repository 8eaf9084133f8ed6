package engine

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/internal/stage"
	"github.com/flipbook/flipbook/tui"
)

// A sequence is a running tui.Sequence.
type sequence struct {
	parent  *sequence // whose step this is
	scope   string
	rest    []tui.Cmd
	pending int // the parts of the current step that have not ended
	failed  bool
}

// hold keeps the current step of s open until a matching endStep.
func (s *sequence) hold() *sequence {
	if s != nil {
		s.pending++
	}
	return s
}

// endStep ends one part of a step, and runs the steps that follow for as long as they end at once.
func (e *Engine) endStep(s *sequence, ok bool) {
	for s != nil {
		s.failed = s.failed || !ok
		if s.pending--; s.pending > 0 {
			return
		}
		if s.failed || len(s.rest) == 0 || e.quitting {
			s, ok = s.parent, !s.failed
			continue
		}
		cmd := s.rest[0]
		s.rest, ok = s.rest[1:], true
		e.start(cmd, s.scope, s.hold())
	}
}

// start begins cmd in a scope, as part of the current step of a sequence or of none.
func (e *Engine) start(cmd tui.Cmd, scope string, step *sequence) {
	switch c := cmd.(type) {
	case nil:
	case tui.BatchCmd:
		for _, part := range c.Cmds {
			e.start(part, scope, step)
		}
	case tui.SequenceCmd:
		e.endStep(&sequence{parent: step.hold(), scope: scope, rest: c.Cmds, pending: 1}, true)
	case tui.ScopeCmd:
		if c.Restart {
			e.restartScope(c.Scope)
		}
		e.start(c.Cmd, c.Scope, step)
	default:
		if e.OnCmd != nil {
			e.OnCmd(scope, cmd)
		}
		e.startLeaf(cmd, scope, step)
	}
}

func (e *Engine) startLeaf(cmd tui.Cmd, scope string, step *sequence) {
	switch c := cmd.(type) {
	case tui.QuitCmd:
		e.quitting = true
	case tui.SendCmd:
		e.enqueue(scope, c.Msg, step.hold())
	case tui.EmitCmd:
		e.enqueue(stage.Parent(scope), c.Msg, step.hold())
	case tui.FailCmd:
		e.fail(scope, tui.Error{Err: c.Err}, step.hold())
	case tui.TaskCmd:
		if c.Queued != nil {
			e.enqueue(scope, c.Queued, nil)
		}
		e.begin(&Job{Kind: Task, Scope: scope, Key: c.Key, Cmd: c, step: step.hold()})
	case tui.AfterCmd:
		e.begin(&Job{Kind: Timer, Scope: scope, Key: c.Key, Cmd: c, step: step.hold()})
	case tui.ExecCmd:
		e.begin(&Job{Kind: Exec, Scope: scope, Key: c.Key, Cmd: c, step: step.hold()})
	case tui.SuspendCmd:
		e.begin(&Job{Kind: Suspend, Scope: scope, Cmd: c, step: step.hold()})
	case tui.CancelCmd:
		e.cancelKey(scope, c.Key)
	case tui.FocusCmd:
		e.focus.requests = append(e.focus.requests, focusRequest{c, scope})
	case tui.SelectionCmd:
		e.endSelection(c, scope)
	case tui.PressCmd:
		e.presses = append(e.presses, c.Input)
	case tui.PrintCmd:
		e.Host.Print(e.render(c.Node))
	case tui.ClipboardCmd, tui.BellCmd, tui.NotifyCmd, tui.RepaintCmd:
		e.Host.Effect(cmd)
	default:
		panic(fmt.Sprintf("flipbook: %T is not a command; pass commands by value", cmd))
	}
}

// enqueue queues msg, which ends a held part of step.
func (e *Engine) enqueue(scope string, msg tui.Msg, step *sequence) {
	e.queue = append(e.queue, queued{scope, msg, step, true})
}

// fail reports err and queues it, which ends a held part of step badly.
func (e *Engine) fail(scope string, err tui.Error, step *sequence) {
	e.Host.Report(tui.Error{Key: fullKey(scope, err.Key), Err: err.Err})
	e.queue = append(e.queue, queued{scope, err, step, false})
}

func fullKey(scope, key string) string {
	if key == "" {
		return scope
	}
	return stage.Path(scope, key)
}

// MatchKey reports whether a test's pattern covers a job's path: it is the same, or ends in * and
// starts alike.
func MatchKey(pattern, path string) bool {
	if prefix, open := strings.CutSuffix(pattern, "*"); open {
		return strings.HasPrefix(path, prefix)
	}
	return pattern == path
}

// restartScope ends the work, subscriptions and queued messages of a child app that is replaced.
func (e *Engine) restartScope(scope string) {
	e.layoutDue = true // the new model may have seen another layout
	e.cancelScope(scope)
	e.unsubscribe(func(job *Job) bool { return stage.Within(job.Scope, scope) })
	for i := range e.queue {
		if q := &e.queue[i]; stage.Within(q.scope, scope) {
			q.msg, q.ok = nil, false
		}
	}
}
