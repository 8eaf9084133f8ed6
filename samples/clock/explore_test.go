package main

import (
	"github.com/flipbook/flipbook/testkit/explore"
	"testing"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() clock { return clock{} }, explore.Runs(10))
}
