// Package failing checks that a test which ought to fail does.
package failing

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
)

type recorder struct {
	testing.TB
	text strings.Builder
}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.text, format+"\n", args...) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

// With runs test, and fails t unless that fails with a message which has each of wants.
// It returns the message.
func With(t testing.TB, test func(testing.TB), wants ...string) string {
	t.Helper()
	r := &recorder{TB: t}
	var running sync.WaitGroup
	running.Go(func() { test(r) })
	running.Wait()
	for _, want := range wants {
		if !strings.Contains(r.text.String(), want) {
			t.Errorf("the failure lacks %q:\n%s", want, &r.text)
		}
	}
	return r.text.String()
}
