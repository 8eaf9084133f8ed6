package explore

import (
	"errors"
	"reflect"
	"slices"

	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/probe"
	"github.com/flipbook/flipbook/tui"
)

// ErrInjected is the error with which tasks and child programs are made to fail.
var ErrInjected = errors.New("injected failure")

// known is what was noted of work when it began.
type known struct {
	origin   origin
	outcomes []tui.Msg
}

// work is a task, source or child program that waits for its outcome.
type work struct {
	known
	key     string
	nth     int // among the work with its key
	resolve func(tui.Msg)
	fail    func(error) // nil for a source
	execute func()      // nil unless it is allowed
}

// kitsChildKey is the key of any child program of a Bubble Tea app. Its name may come from the environment.
const kitsChildKey = "exec"

func childWork(key string, finish func(error)) work {
	return work{known: known{outcomes: []tui.Msg{nil}}, key: key, fail: finish, resolve: func(tui.Msg) { finish(nil) }}
}

// pending returns the work that can end now.
func (s *session) pending() []work {
	if finish := s.kitsChild(); finish != nil {
		return []work{childWork(kitsChildKey, finish)}
	}
	if s.driver == nil {
		return nil
	}
	var all []work
	counts := map[string]int{}
	add := func(serial int, w work) {
		w.origin, w.nth = s.known[serial].origin, counts[w.key]
		if !s.allows(w.key) {
			w.execute = nil
		}
		if len(w.outcomes) == 0 && w.fail == nil { // a source; noteTasks sees to the rest
			s.unanswered[w.key] = true
		}
		counts[w.key]++
		all = append(all, w)
	}
	if execs := s.driver.Execs(); len(execs) > 0 {
		child := execs[0]
		w := childWork(child.Key, child.Finish)
		w.execute = func() { child.Finish(child.Cmd.Run()) }
		add(probe.Open(child).Serial, w)
		return all
	}
	for _, task := range s.driver.Tasks() {
		add(probe.Open(task).Serial, work{known: s.known[probe.Open(task).Serial], key: task.Key, resolve: task.Resolve, fail: task.Fail, execute: task.Run})
	}
	for _, source := range s.driver.Sources() {
		add(probe.Open(source).Serial, work{known: known{outcomes: s.outcomesOf(source.Key)}, key: source.Key, resolve: func(msg tui.Msg) {
			if err, failed := msg.(error); failed && !errors.As(err, new(tui.Error)) {
				msg = tui.Error{Err: err}
			}
			source.Send(msg)
		}})
	}
	return all
}

func (s *session) allows(key string) bool {
	return slices.ContainsFunc(s.allowed, func(pattern string) bool { return engine.MatchKey(pattern, key) })
}

// noteTasks asks for the outcomes of new tasks, while the model is the one that queued them.
func (s *session) noteTasks() {
	for _, task := range s.driver.Tasks() {
		if _, seen := s.known[probe.Open(task).Serial]; seen {
			continue
		}
		outcomes := s.outcomesOf(task.Key)
		if len(outcomes) == 0 && task.Result.Size() == 0 {
			outcomes = []tui.Msg{reflect.Zero(task.Result).Interface()}
		}
		if len(outcomes) == 0 && !s.allows(task.Key) {
			s.unanswered[task.Key] = true
		}
		s.current.nth++
		s.known[probe.Open(task).Serial] = known{s.current, outcomes}
	}
}

func (s *session) outcomesOf(key string) []tui.Msg {
	for _, option := range s.outcomes {
		if engine.MatchKey(option.key, key) {
			return option.of(s.target)
		}
	}
	return nil
}

// prepareWork is prepare for the steps that end work. It brings the step's key up to date.
func (s *session) prepareWork(step *Step) func() {
	all := s.pending()
	i := slices.IndexFunc(all, func(w work) bool { return step.origin.nth > 0 && w.origin == step.origin })
	if i < 0 {
		i = slices.IndexFunc(all, func(w work) bool { return w.key == step.text && w.nth == step.args[0] })
	}
	if i < 0 {
		return nil
	}
	w := all[i]
	var end func()
	step.text, step.args[0], step.origin = w.key, w.nth, w.origin
	switch choice := step.args[1]; {
	case step.kind == fail && w.fail != nil:
		end = func() { w.fail(ErrInjected) }
	case step.kind == execute && w.execute != nil:
		end = w.execute
	case step.kind == resolve && choice >= 0 && choice < len(w.outcomes):
		outcome := w.outcomes[choice]
		step.msg, end = outcome, func() { w.resolve(outcome) }
		if err, failed := outcome.(error); failed && w.fail != nil {
			end = func() { w.fail(err) }
		}
	default:
		return nil
	}
	return func() {
		end()
		s.check()
	}
}
