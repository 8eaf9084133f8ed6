package main

import (
	"github.com/flipbook/flipbook/testkit/explore"
	"testing"
)

func TestExplore(t *testing.T) {
	explore.Run(t, func() counter { return counter{} }, explore.Runs(20), explore.Words(":add 5\n", ":set -3\n", "set 9223372036854775807"))
}
