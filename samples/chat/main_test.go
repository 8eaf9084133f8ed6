package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
)

func start(t *testing.T) *testkit.TestDriver[chat] {
	return testkit.New(chat{respond: cannedResponder(0)}, 64, 20, testkit.Wire(t))
}

func TestAReplyStreamsToItsEnd(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type(" \n"))
	testkit.AssertContains(t, driver.Frame(), "Type a message")
	driver.Send(keysim.Type("How does this work\n"))
	driver.Source("reply1").Run(t.Context())
	golden.Assert(t, driver.Frame(), "replied")
	if subs := driver.Subs(); len(subs) > 0 {
		t.Errorf("still subscribed to %v", subs)
	}
}

func TestEscCancelsTheReply(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type("Hello\n"))
	reply := driver.Source("reply1")
	reply.Send(chunk("Good "), chunk("morning"))
	testkit.AssertContains(t, driver.Frame(), "replying", "esc stop")
	driver.Send(keysim.Escape)
	reply.Send(chunk(" too late"))
	testkit.Assert(t, driver.Frame(), testkit.Shows("Good morning\nStopped"), testkit.Lacks("too late"), testkit.Lacks("replying"))
	if !reply.Cancelled() {
		t.Error("the reply was not cancelled")
	}
}

func TestANewPromptReplacesTheReply(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type("One\n"))
	first := driver.Source("reply1")
	driver.Send(keysim.Type("Two\n"))
	first.Send(chunk("too late"))
	driver.Source("reply2").Send(chunk(strings.Repeat("line\n\n", 15)+"last"), finished{errors.New("connection lost")})
	testkit.AssertContains(t, driver.Frame(), "last\nFailed: connection lost")
	driver.Send(keysim.PageUp, keysim.PageUp, keysim.PageUp)
	testkit.AssertContains(t, driver.Frame(), "You\nOne")
	if got := driver.Model().turns[0]; got != (turn{prompt: "One", ending: "Stopped"}) {
		t.Errorf("the first turn is %+v", got)
	}
}

func TestExplore(t *testing.T) {
	explore.Run(t, func() chat { return chat{} }, explore.Runs(20), explore.Size(40, 12),
		explore.Outcomes("reply*", chunk("some **words\n"), chunk("- [a]("), finished{}, finished{errors.New("lost")}))
}
