package program

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"
)

// wakeTogether runs commands that each sleep for a second first, and lets that second pass.
func (k Kit) wakeTogether(driver Driver, bodies ...func()) {
	var cmds []Cmd
	for _, body := range bodies {
		cmds = append(cmds, command(func() {
			time.Sleep(time.Second)
			body()
		}))
	}
	driver.Send(running(k.Batch(cmds...)))
	driver.AdvanceTime(time.Second)
}

func (k Kit) commandsThatWakeTogetherSendInStartOrder(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1)) // a goroutine that helps the collector must still count as busy
	for range 50 {
		p, driver := k.startPane(t)
		twice := func(name string) func() {
			return func() {
				for range 2 {
					p.program.Send(name + "1")
					p.program.Send(name + "2")
					time.Sleep(time.Minute)
				}
			}
		}
		k.wakeTogether(driver, twice("a"), twice("b"), twice("c"))
		driver.AdvanceTime(time.Minute)
		p.expect(t, slices.Repeat([]string{"a1", "a2", "b1", "b2", "c1", "c2"}, 2)...)
	}
}

func (k Kit) commandsThatUpdateWakesSendInStartOrder(t *testing.T) {
	for range 50 {
		p, driver := k.startPane(t)
		var start chan struct{}
		sending := func(text string) Cmd { return command(func() { <-start; p.program.Send(text) }) }
		driver.Do(func() { start = make(chan struct{}) })
		driver.Send(running(k.Batch(sending("a"), sending("b"), sending("c"))), step{func() Cmd { close(start); return nil }})
		p.expect(t, "a", "b", "c")
	}
}

func (k Kit) aSendStaysBehindOneThatCausedIt(t *testing.T) {
	for range 50 {
		p, driver := k.startPane(t)
		var sent chan struct{}
		driver.Do(func() { sent = make(chan struct{}) })
		k.wakeTogether(driver,
			func() { <-sent; p.program.Send("effect") },
			func() { p.program.Send("cause"); close(sent) },
			func() { p.program.Send("other") })
		p.expect(t, "cause", "effect", "other")
	}
}

func (k Kit) commandsThatWakeTogetherSendInTheOrderOfTheirLock(t *testing.T) {
	for range 50 {
		p, driver := k.startPane(t)
		var mu sync.Mutex
		count := 0
		k.wakeTogether(driver, slices.Repeat([]func(){func() {
			mu.Lock()
			defer mu.Unlock()
			count++
			fmt.Fprint(p, count)
		}}, 4)...)
		p.expect(t, "1", "2", "3", "4")
	}
}

// A pipe from outside stands for a child program that cannot end until its output has been read.
func (k Kit) aCommandDoesNotWaitForOneThatWaitsForItOutside(t *testing.T) {
	t.Parallel() // it takes half of the driver's patience
	p, driver := k.startPane(t)
	reader, writer := io.Pipe()
	k.wakeTogether(driver,
		func() { _, _ = io.ReadAll(reader); p.program.Send("ended") },
		func() { p.program.Send("line"); _ = writer.Close() })
	p.expect(t, "line", "ended")
}
