// Package imagefile decodes picture files for tui.Image. Importing it registers PNG, JPEG and GIF with
// package image.
package imagefile

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // the formats that image.Decode reads
	_ "image/jpeg"
	_ "image/png"
)

const maxMegapixels = 120

// Decode returns the picture in a file. It refuses one of over 120 megapixels before making room for it,
// since a few bytes can claim any size. What is no picture gives [image.ErrFormat].
func Decode(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if int64(config.Width)*int64(config.Height) > maxMegapixels*1e6 {
		return nil, fmt.Errorf("%d×%d is over %d megapixels", config.Width, config.Height, maxMegapixels)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return img, nil
}
