package explore

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/fault"
	"github.com/flipbook/flipbook/tui"
)

const nothingExplored = "explore: nothing was explored: the app exits as it starts"

// Run explores the apps that newApp makes, and fails t with the first bug that it finds. Each call
// of newApp must give an app that shares no changing state with the others.
//
// A step is given up after 4 seconds, or 2 minutes if it runs an allowed task, and sooner if it takes a
// gigabyte of memory. The limit stretches on a slow or busy machine and under -race. Go cannot stop the
// goroutine, so shrinking tries the shortest sequences first and ends at one that sticks: at most two
// goroutines are lost, and they run until the tests end.
//
// A cursor counts as off the screen if it is outside its node too. That is not checked below the
// starting size.
//
// The printed test is copied from the source, with any helper in that file between the test and Run.
// Where Run is called from another file, the source is absent, or it spells out one of the [Words] that
// may be a secret, the report has just the steps.
func Run[M tui.App[M]](t testing.TB, newApp func() M, options ...Option) {
	t.Helper()
	newExplorer[*testkit.TestDriver[M]](t, startDriver(newApp), options).run()
}

// RunTarget is [Run] for any [Target]. Each call of start must give a fresh one, of that size, which
// uses the test that start is given.
func RunTarget[T Target](t testing.TB, start func(t testing.TB, width, height int) T, options ...Option) {
	t.Helper()
	newExplorer[T](t, startTarget(start), options).run()
}

func (e *explorer) run() {
	t, site := e.t, findCallSite()
	t.Helper()
	if text := os.Getenv("EXPLORE_RUNS"); text != "" {
		runs, err := strconv.Atoi(text)
		if err != nil || runs < 1 {
			t.Fatalf("explore: EXPLORE_RUNS is %q, not a positive number", text)
		}
		e.runs = runs
	}
	for run := range e.runs {
		if found := e.walk(dice{rand.New(rand.NewPCG(uint64(e.seed), uint64(run)))}); found != nil {
			t.Fatalf("explore: run %d of seed %d %s", run+1, e.seed, e.report(found, site))
		}
	}
	if !e.ran {
		t.Fatalf("%s", nothingExplored)
	}
	if len(e.unanswered) > 0 {
		keys := fmt.Sprintf("%q", slices.Sorted(maps.Keys(e.unanswered)))
		t.Logf("explore: this work never succeeded, for want of Outcomes or Allow: %s", e.scrub(keys))
	}
}

// Fuzz is [Run] as a fuzz target: go test -fuzz steers the walks towards code that they have not yet
// reached. Without -fuzz, a few walks are made. [Seed] and [Runs] have no effect.
func Fuzz[M tui.App[M]](f *testing.F, newApp func() M, options ...Option) {
	f.Helper()
	fuzz[*testkit.TestDriver[M]](f, startDriver(newApp), options)
}

// FuzzTarget is [Fuzz] for any [Target], started as for [RunTarget].
func FuzzTarget[T Target](f *testing.F, start func(t testing.TB, width, height int) T, options ...Option) {
	f.Helper()
	fuzz[T](f, startTarget(start), options)
}

func fuzz[T Target](f *testing.F, start starter, options []Option) {
	f.Helper()
	newExplorer[T](f, start, options) // bad options fail here, where Helper leads to the caller
	site, line := findCallSite(), fault.Caller()
	for seed := range byte(4) {
		f.Add([]byte{seed})
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		e := newExplorer[T](t, start, options)
		if found := e.walk(dice{rand.New(&fuzzed{input: input})}); found != nil {
			fault.FailAt(t, line, "explore: the walk "+e.report(found, site))
		} else if !e.ran {
			fault.FailAt(t, line, nothingExplored)
		}
	})
}

// An explorer is an app with its options.
type explorer struct {
	config
	t          testing.TB
	start      starter
	unanswered map[string]bool // keys of work
	ran        bool            // an app has outlived its start
	masked     bool            // a masked field has been drawn
	serial     int             // of the last step that was drawn
	finishes   uint            // how many trips could end with a wait
	ticks      int             // that waits have spent
	submitted  map[string]int  // how often each word was tried as a command
	places     places
	tally      tally
	commands   map[trait][]tui.Key // the characters that are commands, by screen
}

func newExplorer[T Target](t testing.TB, start starter, options []Option) *explorer {
	t.Helper()
	caps := testkit.DefaultCapabilities()
	caps.KittyKeyboard = true // so that any key can be pressed
	c := config{seed: 1, runs: 200, steps: 40, patience: defaultPatience, width: 80, height: 24, driverOptions: []testkit.Option{testkit.Capabilities(caps)}}
	for _, option := range options {
		option(&c)
	}
	if c.runs < 1 || c.steps < 1 || c.width < 1 || c.height < 1 {
		t.Fatalf("explore: cannot make %d runs of %d steps at %dx%d: each must be at least 1", c.runs, c.steps, c.width, c.height)
	}
	for _, option := range c.typed {
		if target := reflect.TypeFor[T](); !target.AssignableTo(option.target) {
			t.Fatalf("explore: the option for %q is for a %v, but the app runs in a %v", option.name, option.target, target)
		}
	}
	return &explorer{
		config: c, t: t, start: start, unanswered: map[string]bool{}, submitted: map[string]int{}, commands: map[trait][]tui.Key{},
		places: places{index: map[trait]*place{}}, tally: tally{map[use]*record{}, map[trait][]int32{}},
	}
}
