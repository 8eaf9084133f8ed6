package main

import (
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/flipbook/flipbook/testkit/goldiekit"
	"github.com/flipbook/flipbook/testkit/keysim"
)

// A project that keeps its fixtures with goldie can keep frames with them. go test -update writes this one.
func TestWithGoldie(t *testing.T) {
	driver := start(t)
	driver.Send(keysim.Type("--"))

	g := goldie.New(t, goldie.WithTestNameForDir(true))
	goldiekit.Assert(t, g, driver.Frame(), "negative")
}
