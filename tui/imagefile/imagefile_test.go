package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"testing"
)

func TestDecode(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	if img, err := Decode(file.Bytes()); err != nil || img.Bounds().Size() != image.Pt(3, 2) {
		t.Errorf("got %v, %v", img, err)
	}
	if img, err := Decode(file.Bytes()[:file.Len()-20]); img != nil || err == nil {
		t.Errorf("a file that is cut short: got %v, %v", img, err)
	}
	if _, err := Decode([]byte("text")); !errors.Is(err, image.ErrFormat) {
		t.Errorf("text: got %v", err)
	}
	if _, err := Decode([]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")); err == nil || err.Error() != "65535×65535 is over 120 megapixels" {
		t.Errorf("a huge picture: got %v", err)
	}
}

func encoded(t *testing.T, format string, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	var err error
	switch format {
	case "png":
		err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, img)
	case "jpeg":
		err = jpeg.Encode(&file, img, nil)
	case "gif": // with a delay, so that an extension comes before the frame
		err = gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{img.(*image.Paletted)}, Delay: []int{1}})
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func blank(side int) *image.Paletted {
	return image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.Black, color.White})
}

func TestAFileTooShortForItsSizeTakesNoMemory(t *testing.T) {
	const side = 10_000
	big, little := []byte{side >> 8, side & 0xff, side >> 8, side & 0xff}, []byte{side & 0xff, side >> 8, side & 0xff, side >> 8}
	files := map[string][]byte{}
	for name, img := range map[string]image.Image{"1-bit png": blank(1), "64-bit png": image.NewNRGBA64(blank(1).Rect)} {
		file := encoded(t, "png", img)
		binary.BigEndian.PutUint64(file[16:], side<<32|side)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		files[name] = file
	}
	files["padded 64-bit png"] = append(bytes.Clone(files["64-bit png"]), make([]byte, 100<<10)...)
	for name, marker := range map[string]byte{"jpeg": 0xc0, "progressive jpeg": 0xc2} {
		file := encoded(t, "jpeg", blank(1))
		start := file[bytes.Index(file, []byte{0xff, 0xc0}):]
		start[1] = marker
		copy(start[5:], big)
		files[name] = file
	}
	file := encoded(t, "gif", blank(1))
	copy(file[6:], little)
	if img, err := Decode(file); err != nil || img.Bounds() != blank(1).Rect {
		t.Errorf("a small frame on a large canvas: got %v, %v", img, err)
	}
	copy(file[bytes.IndexByte(file, ',')+5:], little)
	files["gif"] = file

	for name, file := range files {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(file)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, io.ErrUnexpectedEOF) || used > 1<<20 {
			t.Errorf("%s: got %v, using %d bytes", name, err, used)
		}
		for length := range min(len(file), 700) {
			if _, err := Decode(file[:length]); err == nil {
				t.Errorf("%s: its first %d bytes decode", name, length)
			}
		}
	}
}

func TestABlankPictureIsNotTooShort(t *testing.T) {
	area := image.Rect(0, 0, 1500, 1500)
	for _, c := range []struct {
		format string
		img    image.Image
	}{
		{"png", blank(4000)}, {"png", image.NewGray(area)}, {"png", image.NewNRGBA64(area)},
		{"jpeg", image.NewGray(area)}, {"gif", blank(4000)},
	} {
		if img, err := Decode(encoded(t, c.format, c.img)); err != nil || img.Bounds() != c.img.Bounds() {
			t.Errorf("%s of %T: got %v", c.format, c.img, err)
		}
	}
}
