package main

import (
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/teakit"
)

func TestSave(t *testing.T) {
	driver := teakit.New(t, initialModel, 80, 24)
	driver.Send(keysim.Type("hi\n"))
	driver.AdvanceTime(time.Minute) // tea.Tick, time.Sleep and time.Now are virtual
	golden.Assert(t, driver.Frame(), "saved")
}

func TestExplore(t *testing.T) { teakit.Explore(t, initialModel) }

func TestWorker(t *testing.T) {
	var saves chan savedMsg
	driver := teakit.New(t, initialModel, 80, 24, teakit.BeforeRun(func(p *tea.Program) {
		saves = make(chan savedMsg) // made in the bubble
		go func() { p.Send(<-saves) }()
	}))
	driver.Do(func() { saves <- savedMsg{} })
	testkit.AssertContains(t, driver.Frame(), "(saved)")
}
