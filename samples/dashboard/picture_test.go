package main

import (
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
)

func TestTheFirstFrame(t *testing.T) {
	frame := testkit.New(dashboard{}, 100, 28).Frame()
	golden.Assert(t, frame, "start")
}
