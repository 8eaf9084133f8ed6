package capture

import (
	"bytes"
	"fmt"
	"io"
	"strconv"

	"github.com/flipbook/flipbook/internal/lazy"
)

// StateEnd matches the last directive of a saved state. Its group is how many bytes, those of an
// unfinished sequence, still belong to the state.
var StateEnd = lazy.Regexp(fmt.Sprintf(`\x1b\]%d;end;[01];(\d{1,9})(?:;\d+)?\x1b\\`, StateOSC))

// maxStateEnd is more bytes than that directive has.
const maxStateEnd = 64

// IsBlank reports whether p holds no more than an editor may add at the end of a file.
func IsBlank(p []byte) bool { return len(bytes.TrimLeft(p, " \t\r\n")) == 0 }

// A stateTrimmer passes on a capture, but for blank lines that are all that follows a saved state.
type stateTrimmer struct {
	out        io.Writer
	recent     []byte // the last bytes, until the state's end has come
	ended      bool
	unfinished int    // the bytes of the state that are still to come after that
	held       []byte // what has followed the state, while it is blank
	resumed    bool   // output has followed it
}

func (t *stateTrimmer) Write(p []byte) (int, error) {
	if t.resumed {
		return t.out.Write(p)
	}
	n := t.stateBytes(p)
	state, after := p[:n], p[n:]
	t.held = append(t.held, after...)
	if !IsBlank(after) || len(t.held) > sniffBytes {
		state, t.resumed = append(state[:n:n], t.held...), true
	}
	if len(state) == 0 {
		return len(p), nil
	}
	_, err := t.out.Write(state)
	return len(p), err
}

// stateBytes returns how much of p comes before the end of the state.
func (t *stateTrimmer) stateBytes(p []byte) int {
	if !t.ended {
		seen := append(t.recent, p...)
		at := StateEnd().FindSubmatchIndex(seen)
		if at == nil {
			t.recent = append(seen[:0], seen[max(len(seen)-maxStateEnd, 0):]...)
			return len(p)
		}
		unfinished, _ := strconv.Atoi(string(seen[at[2]:at[3]]))
		t.ended, t.unfinished = true, at[1]-len(t.recent)+unfinished
	}
	n := min(t.unfinished, len(p))
	t.unfinished -= n
	return n
}
