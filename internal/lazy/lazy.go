// Package lazy puts off work that would otherwise be done as every program starts.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles pattern when it is first called.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
