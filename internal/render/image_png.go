package render

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
)

// A pngFormat encodes a patch as a PNG in base64, for kitty graphics. It is padded to whole cells with
// clear pixels, since a terminal scales an image to its cells.
//
// Package image/png is not used, because importing it would register a format in the app's process.
type pngFormat struct{}

func (pngFormat) encode(p patch) encoding {
	const (
		signature = "\x89PNG\r\n\x1a\n"
		rgba8     = "\x08\x06\x00\x00\x00"
		filterUp  = 2 // each byte less the one above it, which makes a photo far smaller
	)
	pixels, size := p.image.Crop(p.tiles), p.pixels().Size()
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // the level is valid, and a Buffer takes every write
	line, above, filtered := make([]byte, 4*size.X), make([]byte, 4*size.X), make([]byte, 1+4*size.X)
	filtered[0] = filterUp
	for y := range size.Y {
		clear(line)
		if y < pixels.Rect.Dy() {
			copy(line, pixels.Pix[y*pixels.Stride:][:4*pixels.Rect.Dx()])
		}
		for i, level := range line {
			filtered[1+i] = level - above[i]
		}
		_, _ = w.Write(filtered)
		line, above = above, line
	}
	_ = w.Close()

	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	file := appendChunk([]byte(signature), "IHDR", append(header, rgba8...))
	file = appendChunk(appendChunk(file, "IDAT", packed.Bytes()), "IEND", nil)
	return encoding{data: base64.StdEncoding.AppendEncode(nil, file)}
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
