package runtime

import (
	"io"
	"sync/atomic"
	"unicode/utf8"
)

// writePiece is about how much of a long output goes into one Write. Only a Write that
// returns tells a slow terminal from one that is blocked.
const writePiece = 2 << 10

// A transfer is a Read or Write in progress on a goroutine of its own, or its outcome.
type transfer struct {
	buf        []byte
	done       chan struct{}
	ended      func() // if not nil, is called once done is ready
	busy, over bool
	n          int
	err        error
}

func (t *transfer) begin(call func([]byte) (int, error)) {
	t.busy = true
	go func() {
		t.n, t.err = call(t.buf)
		t.done <- struct{}{}
		if t.ended != nil {
			t.ended()
		}
	}()
}

// collect reports whether the transfer has ended, and if so makes way for the next.
func (t *transfer) collect() bool {
	if !t.over && len(t.done) == 0 {
		return false
	}
	if !t.over {
		<-t.done
	}
	t.busy, t.over = false, false
	return true
}

// An outflow is a port's write, on a Writer that may block.
type outflow struct {
	transfer
	to      io.Writer
	written atomic.Int64 // bytes of buf that write has yet to report
	stopped atomic.Bool  // so the rest of buf is not to be written
}

func newOutflow(to io.Writer, ended func()) *outflow {
	return &outflow{transfer: transfer{done: make(chan struct{}, 1), ended: ended}, to: to}
}

func (o *outflow) write(buf []byte) (int, error) {
	switch {
	case !o.busy:
		o.buf = append(o.buf[:0], buf...)
		o.begin(o.writeInPieces)
	case o.collect():
		return int(o.written.Swap(0)) + o.n, o.err
	}
	return int(o.written.Swap(0)), nil
}

// writeInPieces counts each piece in o.written, except the last, whose length it returns.
func (o *outflow) writeInPieces(buf []byte) (int, error) {
	for len(buf) > 2*writePiece {
		end := writePiece
		for end < writePiece+utf8.UTFMax && !utf8.RuneStart(buf[end]) {
			end++
		}
		n, err := o.to.Write(buf[:end])
		if err != nil || o.stopped.Load() {
			return 0, err
		}
		o.written.Add(int64(n))
		buf = buf[n:]
	}
	n, err := o.to.Write(buf)
	return max(n, 0), err
}
