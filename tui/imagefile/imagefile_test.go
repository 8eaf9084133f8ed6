package imagefile

import (
	"bytes"
	"errors"
	"image"
	"image/png"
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
