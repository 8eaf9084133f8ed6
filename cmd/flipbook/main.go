// Flipbook records, replays, shows, snapshots and tests any terminal program. Run flipbook --help,
// or see docs/command.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/flipbook/flipbook/cmd/flipbook/internal/job"
)

// A command declares its flags, and returns what to do once they are parsed.
type command struct {
	name, summary string
	usage         []string
	setUp         func(*flag.FlagSet) func(operands) error
}

var commands = []command{
	{"record", "Run a program in this terminal, and capture its output", []string{"-o FILE -- CMD..."}, setUpRecord},
	{"replay", "Play a recording into this terminal", []string{"FILE"}, setUpReplay},
	{"view", "Show a recording or a program through the headless terminal", []string{"FILE", "-- CMD..."}, setUpView},
	{"snapshot", "Write the final screen of a recording or a program", []string{"FILE", "-- CMD..."}, setUpSnapshot},
	{"test", "Run plain-text UI tests", []string{"SCRIPT..."}, setUpTest},
}

// The exit statuses of flipbook itself. Those from 124 up are the ones of timeout(1) and of shells.
const (
	statusFailure     = 1
	statusUsage       = 2
	statusTimeout     = 124
	statusCannotRun   = 127
	statusInterrupted = 130
)

// An exitError ends the command with a status, and with a message unless err is nil.
type exitError struct {
	status int
	err    error
}

func (e exitError) Error() string { return fmt.Sprint(e.err) }

func usageErrorf(format string, args ...any) error {
	return exitError{statusUsage, fmt.Errorf(format, args...)}
}

func main() { os.Exit(report(run(os.Args[1:]))) }

func report(err error) (status int) {
	if err == nil {
		return 0
	}
	status = statusFailure
	if exit, ok := errors.AsType[exitError](err); ok {
		status, err = exit.status, exit.err
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "flipbook:", strings.TrimPrefix(err.Error(), "flipbook: ")) // as the runtime's errors start
	}
	return status
}

func run(args []string) error {
	if len(args) == 0 {
		printHelp(os.Stderr)
		return exitError{status: statusUsage}
	}
	if args[0] == job.LeadCommand {
		return exitError{status: job.Lead(args[1:])}
	}
	switch args[0] {
	case "help", "--help", "-help", "-h":
		if len(args) > 1 && args[0] == "help" {
			return run([]string{args[1], "--help"})
		}
		printHelp(os.Stdout)
		return nil
	case "version", "--version", "-version":
		fmt.Println("flipbook", version())
		return nil
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return usageErrorf("unknown command %q: see flipbook --help", args[0])
	}
	c := commands[i]
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.setUp(flags)
	ops, err := parse(flags, args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(flags)
		return nil
	case err != nil:
		return usageErrorf("%w: see flipbook %s --help", err, c.name)
	}
	return act(ops)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printHelp(w io.Writer) {
	fmt.Fprint(w, "Record, replay, show, snapshot and test any terminal program.\n\nUsage: flipbook COMMAND [FLAGS] ...\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-10s%s\n", c.name, c.summary)
	}
	fmt.Fprint(w, `
A recording is a capture, a saved state, raw output, a script(1) typescript or
an asciicast. The FILE - is standard input.

flipbook COMMAND --help lists a command's flags; --version gives the version.
`)
}

func (c command) printHelp(flags *flag.FlagSet) {
	fmt.Printf("%s.\n\nUsage:\n", c.summary)
	for _, usage := range c.usage {
		fmt.Printf("  flipbook %s [FLAGS] %s\n", c.name, usage)
	}
	fmt.Println("\nFlags:")
	flags.VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "false", "0s"}, f.DefValue) {
			text += " (default " + f.DefValue + ")"
		}
		fmt.Printf("  %-18s%s\n", strings.Repeat("-", min(len(f.Name), 2))+f.Name+" "+value, text)
	})
	if c.name == "test" {
		fmt.Print(scriptHelp)
	}
}

// cleanUpTime is how long we may take to stop. Output to a full pipe cannot be interrupted, so it must
// be given up.
const cleanUpTime = time.Second

// untilInterrupted returns a context that the signals which ask us to stop cancel. From then on the
// process has cleanUpTime to live.
func untilInterrupted() context.Context {
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() { exitSoon(statusInterrupted) })
	return ctx
}

func exitSoon(status int) { time.AfterFunc(cleanUpTime, func() { os.Exit(status) }) }
