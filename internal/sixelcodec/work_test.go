package sixelcodec

import (
	"errors"
	"io"
	"strings"
	"testing"
)

// Reaching maxWork takes a noticeable time, so the test starts close to it.
func TestRepaintingIsBounded(t *testing.T) {
	for _, pass := range []string{"!900~$", "!9000~$", "!9000?-"} {
		var d decoder
		d.canvas = d.recycled(true)
		d.work = maxWork - 20_000
		if _, err := io.WriteString(&d, "\x1bPq"+pass+pass); err != nil {
			t.Fatalf("%s twice: %v", pass, err)
		}
		if _, err := io.WriteString(&d, strings.Repeat(pass, 30)); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s over and over: got %v, want %v", pass, err, ErrTooLarge)
		}
	}
}
