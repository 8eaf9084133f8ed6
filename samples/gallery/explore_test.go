package main

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
)

func TestExplore(t *testing.T) {
	small := image.NewGray(image.Rect(0, 0, 12, 9))
	pictures := slices.Repeat([]picture{
		{"small", func() (image.Image, error) { return small, nil }},
		{"broken", func() (image.Image, error) { return nil, errors.New("not a picture") }},
	}, 4)
	explore.Run(t, func() gallery { return gallery{pictures: pictures} }, explore.Runs(8), explore.Allow("*"), explore.Driver(testkit.CellSize(2, 6)))
}
