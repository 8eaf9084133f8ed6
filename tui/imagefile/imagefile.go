// Package imagefile decodes picture files for tui.Image. Importing it registers PNG, JPEG and GIF with
// package image.
package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	_ "image/gif" // the formats that image.Decode reads
	_ "image/jpeg"
	_ "image/png"
	"io"
)

const maxMegapixels = 120

// Decode returns the picture in a file. A few bytes can claim any size, so before making room for a
// picture it refuses one of over 120 megapixels, or of more than the file could hold. What is no picture
// gives [image.ErrFormat].
func Decode(data []byte) (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if int64(config.Width)*int64(config.Height) > maxMegapixels*1e6 {
		return nil, fmt.Errorf("%d×%d is over %d megapixels", config.Width, config.Height, maxMegapixels)
	}
	if int64(len(data)) < leastBytes(data, format, config) {
		return nil, fmt.Errorf("%d bytes are too few for a %s of %d×%d: %w", len(data), format, config.Width, config.Height, io.ErrUnexpectedEOF)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return img, nil
}

// leastBytes returns a length that no whole file with this header is under, however well it is compressed.
func leastBytes(data []byte, format string, config image.Config) int64 {
	pixels := int64(config.Width) * int64(config.Height)
	switch format {
	case "png": // deflate takes two bits or more for 258 bytes
		depth, colorType := int64(data[24]), data[25]
		channels := [...]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colorType]
		return pixels * channels * depth / 8 / (258 * 4)
	case "jpeg": // a block takes a bit or more, and subsampling leaves over one for two 8×8 squares
		return pixels / (2 * 8 * 8) / 8
	case "gif": // a code of 12 bits stands for under 4,096 pixels, and a shorter one for fewer to the bit
		return firstFramePixels(data) / 4096 * 12 / 8
	}
	return 0
}

// firstFramePixels returns the area of a GIF's first frame, which can be far smaller than its header says,
// or 0 if there is none.
func firstFramePixels(data []byte) int64 {
	const header, hasPalette, extension, frame = 13, 0x80, '!', ','
	at := header
	if flags := data[10]; flags&hasPalette != 0 {
		at += 3 * (2 << (flags & 7))
	}
	for ; at < len(data) && data[at] == extension; at++ {
		for at += 2; at < len(data) && data[at] != 0; {
			at += 1 + int(data[at])
		}
	}
	if at+9 > len(data) || data[at] != frame {
		return 0
	}
	return int64(binary.LittleEndian.Uint16(data[at+5:])) * int64(binary.LittleEndian.Uint16(data[at+7:]))
}
