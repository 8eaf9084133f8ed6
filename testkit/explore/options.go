package explore

import (
	"reflect"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/tui"
)

// An Option changes how an app is explored.
type Option func(*config)

type config struct {
	seed, runs, steps int
	width, height     int
	patience          time.Duration // with a step that does not end
	driverOptions     []testkit.Option

	words    []string
	keys     [][]tui.Key
	messages []tui.Msg
	allowed  []string

	invariants []invariant
	outcomes   []outcomes
	typed      []typedOption
}

type invariant struct {
	name  string
	check func(Target) error
}

type outcomes struct {
	key string
	of  func(Target) []tui.Msg
}

// A typedOption suits only one type of target, which newExplorer checks.
type typedOption struct {
	name   string
	target reflect.Type
}

// Seed chooses other random walks. The default is 1.
func Seed(seed int) Option { return func(c *config) { c.seed = seed } }

// Runs sets how many runs are made. The default is 200. The environment
// variable EXPLORE_RUNS overrides it, for a longer search that begins with the same walks.
func Runs(n int) Option { return func(c *config) { c.runs = n } }

// Steps sets the length of a run. The default is 40. A run may be spent on several short trips, each
// with a fresh app, and a trip may first retrace the way to a state that an earlier one found.
func Steps(n int) Option { return func(c *config) { c.steps = n } }

// Size sets the size that the screen starts with. The default is 80×24.
func Size(width, height int) Option {
	return func(c *config) { c.width, c.height = width, height }
}

// Driver passes options to the test driver. It is always in wire mode, and has a kitty keyboard
// unless these say otherwise.
func Driver(options ...testkit.Option) Option {
	return func(c *config) { c.driverOptions = append(c.driverOptions, options...) }
}

// Words adds text to type and paste, such as what a form needs to pass its validation.
func Words(words ...string) Option { return func(c *config) { c.words = append(c.words, words...) } }

// Keys adds keys or chords to prefer, as if they were bound: those that Update handles itself.
// It panics on a misspelt key.
func Keys(keys ...string) Option {
	chords := tui.On(nil, keys...).Keys()
	return func(c *config) { c.keys = append(c.keys, chords...) }
}

// Messages adds messages that may arrive at any time, as from a runtime.Inbox.
func Messages(msgs ...tui.Msg) Option {
	return func(c *config) { c.messages = append(c.messages, msgs...) }
}

// Invariant adds a check of the app, which is made at the start and after each step, also the one on
// which the app exits. It is given the app's driver or other [Target], which it must only read.
func Invariant[T Target](name string, check func(T) error) Option {
	return func(c *config) {
		c.invariants = append(c.invariants, invariant{name, func(target Target) error { return check(target.(T)) }})
		c.typed = append(c.typed, typedOption{name, reflect.TypeFor[T]()})
	}
}

// Outcomes lists what the tasks with a key may give, or what a Listen source with it may send. An
// outcome that is an error is a failure. A key that ends in * stands for all that start alike, and
// the first option that matches counts.
//
// A task without outcomes can only fail, unless its result is an empty struct. A source without them
// is silent. A child program ends well or badly, and needs none.
func Outcomes(key string, msgs ...tui.Msg) Option {
	return func(c *config) {
		c.outcomes = append(c.outcomes, outcomes{key, func(Target) []tui.Msg { return msgs }})
	}
}

// OutcomesFrom is [Outcomes] for results that depend on the request. For a task, from is given
// the model as it was after the task was queued. For a source it is given the current one.
func OutcomesFrom[M tui.App[M]](key string, from func(model M) []tui.Msg) Option {
	return func(c *config) {
		c.outcomes = append(c.outcomes, outcomes{key, func(target Target) []tui.Msg { return from(target.(*testkit.TestDriver[M]).Model()) }})
		c.typed = append(c.typed, typedOption{key, reflect.TypeFor[*testkit.TestDriver[M]]()})
	}
}

// Allow lets the tasks and child programs with these keys run for real, one at a time and
// many times over. A key may end in *, as for [Outcomes].
func Allow(keys ...string) Option { return func(c *config) { c.allowed = append(c.allowed, keys...) } }
