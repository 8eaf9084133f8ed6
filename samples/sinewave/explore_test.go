package main

import (
	"github.com/flipbook/flipbook/testkit/explore"
	"testing"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() wave { return wave{} }, explore.Runs(10))
}
