// Package program tests how a kit serves an app that calls its tea.Program, for both versions of Bubble Tea.
package program

import (
	"testing"
	"time"

	"github.com/flipbook/flipbook/compat/script"
	"github.com/flipbook/flipbook/tui"
)

// A Kit is one version of Bubble Tea, with its driver.
type Kit struct {
	Start           func(t testing.TB, app App, width, height int, beforeRun func(Program)) Driver
	Batch, Sequence func(...Cmd) Cmd
}

// A Cmd is a tea.Cmd.
type Cmd func() tui.Msg

// An App is a model that changes in place. It gets a [Key] or a [Size] for Bubble Tea's own message.
type App interface {
	Init() Cmd
	Update(tui.Msg) Cmd
	View() string
}

// A Key is the name of one that was pressed.
type Key string

// Size stands for a tea.WindowSizeMsg.
type Size struct{}

// A Program is a *tea.Program.
type Program interface {
	Send(tui.Msg)
	Println(...any)
	Quit()
	Kill()
	ReleaseTerminal() error
	RestoreTerminal() error
}

// A Driver is a kit's.
type Driver interface {
	script.Player
	Do(func())
	Now() time.Time
	Exited() bool
	Program() Program
}

// Convert turns a command into one of another type. A nil one stays nil.
func Convert[To ~func() T, T, F any](cmd func() F) To {
	if cmd == nil {
		return nil
	}
	return func() T {
		msg, _ := tui.Msg(cmd()).(T)
		return msg
	}
}

// Joining returns tea.Batch or tea.Sequence for a [Kit].
func Joining[C ~func() M, M any](join func(...C) C) func(...Cmd) Cmd {
	return func(cmds ...Cmd) Cmd {
		var converted []C
		for _, cmd := range cmds {
			converted = append(converted, Convert[C](cmd))
		}
		return Convert[Cmd](join(converted...))
	}
}

// Test runs every test on the kit.
func (k Kit) Test(t *testing.T) {
	t.Run("CommandsSendUnderALock", k.commandsSendUnderALock)
	t.Run("GoroutinesSendUnderALock", k.goroutinesSendUnderALock)
	t.Run("CommandsThatWakeTogetherSendInStartOrder", k.commandsThatWakeTogetherSendInStartOrder)
	t.Run("CommandsThatUpdateWakesSendInStartOrder", k.commandsThatUpdateWakesSendInStartOrder)
	t.Run("ASendStaysBehindOneThatCausedIt", k.aSendStaysBehindOneThatCausedIt)
	t.Run("CommandsThatWakeTogetherSendInTheOrderOfTheirLock", k.commandsThatWakeTogetherSendInTheOrderOfTheirLock)
	t.Run("ACommandDoesNotWaitForOneThatWaitsForItOutside", k.aCommandDoesNotWaitForOneThatWaitsForItOutside)
	t.Run("AnEndlessSenderIsHeldUpUntilUpdateStopsIt", k.anEndlessSenderIsHeldUpUntilUpdateStopsIt)
	t.Run("KillKeepsItsPlaceAmongMessages", k.killKeepsItsPlaceAmongMessages)
	t.Run("ReleaseAndRestoreTerminal", k.releaseAndRestoreTerminal)
	t.Run("SendFromTheProgramsOwnLoopFails", k.sendFromTheProgramsOwnLoopFails)
	t.Run("UpdateMaySendWithGoAndKill", k.updateMaySendWithGoAndKill)
}
