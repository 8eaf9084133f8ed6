package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/flipbook/flipbook/cmd/flipbook/internal/script"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/headless"
)

const scriptHelp = `
A script has one command a line, and # begins a comment:
  size 80x24, timeout 5s, env NAME=TEXT, kitty-graphics, run COMMAND
  type TEXT, paste TEXT, press KEY..., click TEXT, click COL ROW,
  scroll COL ROW down, resize 100x30, signal TERM
  wait TEXT, wait-gone TEXT, wait-images [COUNT], wait-idle [TIME],
  wait-exit [STATUS]
  golden NAME, golden-tolerant NAME, restored

UPDATE_GOLDENS=1 writes the goldens, in goldens/NAME/ beside the script NAME.EXT.
`

func setUpTest(flags *flag.FlagSet) func(operands) error {
	size := sizeFlag(flags, "a script that sets none")
	timeout := durationFlag(flags, "timeout", headless.DefaultTimeout, "the longest `TIME` that a line waits")
	return func(ops operands) error {
		paths := append(ops.files, ops.program...)
		if len(paths) == 0 {
			return usageErrorf("test takes one SCRIPT or more")
		}
		update, err := goldenfile.Updating()
		if err != nil {
			return err
		}
		return runScripts(paths, script.Options{
			Width: size.width, Height: size.height, Timeout: timeout.Duration,
			Update: update, Log: os.Stdout, Claims: new(goldenfile.Claims),
		})
	}
}

func runScripts(paths []string, options script.Options) error {
	ctx := untilInterrupted()
	failed := 0
	for _, path := range paths {
		switch err := script.Run(ctx, path, options); {
		case ctx.Err() != nil:
			return exitError{statusInterrupted, context.Cause(ctx)}
		case err != nil:
			failed++
			fmt.Fprintln(os.Stderr, err)
			fmt.Println("FAIL ", path)
		default:
			fmt.Println("ok   ", path)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d scripts failed", failed, len(paths))
	}
	return nil
}
