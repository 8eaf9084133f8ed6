package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/flipbook/flipbook/internal/capture"
)

// A speed is a flag for how many times faster than life to play.
type speed float64

func speedFlag(flags *flag.FlagSet) *speed {
	s := speed(1)
	flags.Var(&s, "speed", "play an asciicast `N` times as fast; inf has no pauses")
	return &s
}

func (s *speed) String() string { return fmt.Sprint(float64(*s)) }

func (s *speed) Set(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if *s = speed(value); err != nil || math.IsNaN(value) || value < 0.01 {
		return errors.New("want a number from 0.01 up")
	}
	return nil
}

// play hands each piece of a recording to show when its time has come.
func play(ctx context.Context, r io.Reader, speed speed, show func([]byte) error) error {
	start := time.Now()
	for event, err := range capture.Events(r) {
		if wait := time.Duration(float64(event.Time)/float64(speed)) - time.Since(start); wait > 0 {
			select {
			case <-ctx.Done():
			case <-time.After(wait):
			}
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := show(event.Data); err != nil {
			return err
		}
	}
	return nil
}

func setUpReplay(flags *flag.FlagSet) func(operands) error {
	speed := speedFlag(flags)
	return func(ops operands) error {
		if len(ops.files) != 1 || len(ops.program) > 0 {
			return usageErrorf("replay takes one FILE")
		}
		return replay(ops.files[0], *speed)
	}
}

func replay(path string, speed speed) error {
	file, err := openRecording(path)
	if err != nil {
		return err
	}
	defer file.Close()
	ctx := untilInterrupted()

	width, height, noTerminal := term.GetSize(int(os.Stdout.Fd()))
	var mu sync.Mutex // never unlocked at the end, since a read from a pipe cannot be interrupted
	f := filter{width: width}
	played := make(chan error, 1)
	go func() {
		played <- play(ctx, file, speed, func(data []byte) error {
			mu.Lock()
			defer mu.Unlock()
			_, err := os.Stdout.Write(f.pass(data))
			return err
		})
	}()
	select {
	case err = <-played:
	case <-ctx.Done():
	}
	mu.Lock()
	_, failure := os.Stdout.Write(f.finish())
	switch {
	case ctx.Err() != nil:
		return exitError{status: statusInterrupted}
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case noTerminal == nil && (f.largest.width > width || f.largest.height > height):
		fmt.Fprintf(os.Stderr, "flipbook: the recording needs %v and this terminal is %dx%d: flipbook view shows it at any size\n", &f.largest, width, height)
	}
	return failure
}
