// Package faults_test holds exploration, with no options, to finding real faults in other libraries.
// It is a package of its own because an endless loop keeps a core until the tests end.
package faults_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// inRelease skips the test unless the function is of the release that has the fault.
func inRelease(t *testing.T, function any, release string) {
	entry := reflect.ValueOf(function).Pointer()
	if file, _ := runtime.FuncForPC(entry).FileLine(entry); !strings.Contains(file, "@"+release+"/") {
		t.Skipf("the fault is known in %s, and this is %s", release, file)
	}
}

type spy struct {
	testing.TB
	report string
}

func (s *spy) Fatalf(format string, args ...any) {
	s.report = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// finds checks that exploration fails with a short test, and a report that has the texts.
func finds(t *testing.T, explore func(testing.TB), texts ...string) {
	t.Helper()
	const maxSteps = 8 // shrinking ends where no step can go, which may be two more than the fewest
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		explore(s)
	}()
	<-done
	right := strings.Count(s.report, "\texplore.") <= maxSteps
	for _, text := range texts {
		right = right && strings.Contains(s.report, text)
	}
	if !right {
		t.Errorf("want %q and at most %d steps, got:\n%s", texts, maxSteps, s.report)
	}
}
