package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"

	"github.com/gdamore/tcell/v2"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

// Status shows the last string that it was sent.
type Status struct{ Text string }

func (s Status) Init(tui.Ctx) (Status, tui.Cmd) { return s, nil }
func (s Status) View() tui.Node                 { return tui.Root(tui.Text(s.Text)).Inline() }

func (s Status) Update(_ tui.Ctx, msg tui.Msg) (Status, tui.Cmd) {
	if text, ok := msg.(string); ok {
		s.Text = text
	}
	return s, nil
}

func ExampleRun() {
	final, err := runtime.Run(context.Background(), Status{"Ctrl+C quits"})
	if errors.Is(err, runtime.ErrNoTerminal) {
		fmt.Println(final.Text) // for cron and CI
	} else if err != nil {
		log.Fatal(err)
	}
}

func ExampleInbox() {
	ctx := context.Background()
	var inbox runtime.Inbox
	go func() {
		for _, step := range []string{"fetching", "building", "done"} {
			if inbox.Send(ctx, step) != nil {
				return // the app has ended
			}
		}
	}()
	_, err := runtime.Run(ctx, Status{}, runtime.Receive(&inbox))
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleTty() {
	serve := func(ctx context.Context, tty tcell.Tty, term string) error {
		defer tty.Close()
		_, err := runtime.Run(ctx, Status{"hello"}, runtime.Tty(tty), runtime.Env([]string{"TERM=" + term}))
		return err
	}
	tty, err := tcell.NewDevTty() // or one for each connection of a server
	if err == nil {
		err = serve(context.Background(), tty, "xterm-256color")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleLogger() {
	file, err := os.OpenFile("app.log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	logger := slog.New(slog.NewTextHandler(file, nil))
	if _, err := runtime.Run(context.Background(), Status{}, runtime.Logger(logger)); err != nil {
		log.Print(err)
	}
}

func ExampleCapture() {
	if _, err := runtime.Run(context.Background(), Status{}, runtime.Capture("run.ansi")); err != nil {
		log.Fatal(err)
	}
}
