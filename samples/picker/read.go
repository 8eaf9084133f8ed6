package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A batch is the message for more lines of input.
type batch []string

// readLines sends lines as soon as no more are at hand, so that a fast input costs few messages
// and a slow one shows at once.
func readLines(ctx context.Context, input io.Reader, send func(tui.Msg)) {
	const maxBatch = 10_000
	reader := bufio.NewReaderSize(input, 1<<16)
	var lines batch
	for start := true; ctx.Err() == nil; start = false {
		line, err := reader.ReadString('\n')
		if start {
			line = strings.TrimPrefix(line, "\ufeff")
		}
		if line = strings.TrimRight(line, "\r\n"); line != "" {
			lines = append(lines, line)
		}
		atHand, _ := reader.Peek(reader.Buffered())
		if len(lines) > 0 && (bytes.IndexByte(atHand, '\n') < 0 || len(lines) == maxBatch) {
			send(lines)
			lines = nil
		}
		if err != nil {
			if err != io.EOF {
				send(tui.Error{Err: err})
			}
			return
		}
	}
}
