package main

import (
	"github.com/flipbook/flipbook/testkit/explore"
	"testing"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() signup { return signup{} }, explore.Runs(8), explore.Words("ann@example.com\n", "Ann\nann@example.com\nlong enough\n"))
}
