package sixelcodec_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	_ "github.com/flipbook/flipbook/runtime" // what every app links
)

func TestAnAppDoesNotRegisterTheFormat(t *testing.T) {
	if _, format, err := image.Decode(strings.NewReader("\x1bPq~\x1b\\")); !errors.Is(err, image.ErrFormat) {
		t.Errorf("image.Decode read the format %q: %v", format, err)
	}
}
