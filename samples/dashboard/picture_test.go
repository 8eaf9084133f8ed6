package main

import (
	"testing"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
)

func TestThePictureInTheREADME(t *testing.T) {
	frame := testkit.New(dashboard{}, 100, 28).Frame()
	golden.Assert(t, frame, "start")
	docpicture.Update(t, frame, "dashboard")
}
