//go:build linux

package runtime

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

func TestParkingEnds(t *testing.T) {
	// Each event comes at the last moment, once park has found nothing ready.
	for name, event := range map[string]func(*parking, *os.File) error{
		"input":      func(_ *parking, master *os.File) error { _, err := master.WriteString("\n"); return err },
		"hangup":     func(_ *parking, master *os.File) error { return master.Close() },
		"interrupt":  func(p *parking, _ *os.File) error { p.interrupt(); return nil },
		"a deadline": nil,
	} {
		t.Run(name, func(t *testing.T) {
			master, terminal, err := pty.Open()
			if err != nil {
				t.Fatal(err)
			}
			defer master.Close()
			defer terminal.Close()
			fd := int(terminal.Fd())
			if err := unix.SetNonblock(fd, true); err != nil {
				t.Fatal(err)
			}
			var p parking
			deadline := time.Now().Add(time.Minute)
			if event == nil {
				deadline = time.Now().Add(5 * time.Millisecond)
			}
			err = p.park(fd, deadline, func() bool {
				if event != nil {
					if err := event(&p, master); err != nil {
						t.Error(err)
					}
				}
				return false
			})
			if err = errors.Join(err, p.close()); err != nil {
				t.Error(err)
			}
			if expired := !time.Now().Before(deadline); expired != (event == nil) {
				t.Errorf("the deadline has passed: %v", expired)
			}
		})
	}
}
