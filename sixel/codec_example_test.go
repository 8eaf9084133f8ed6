package sixel_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"strings"

	"github.com/flipbook/flipbook/sixel"
)

func ExampleEncode() {
	img := image.NewRGBA(image.Rect(0, 0, 8, 6))
	for x := range 8 {
		img.Set(x, 0, color.RGBA{R: 255, A: 255})
	}

	var out bytes.Buffer
	if err := sixel.Encode(&out, img, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", out.String())
	// Output: "\x1bP0;1q\"1;1;8;6#0;2;100;0;0#0!8@\x1b\\"
}

func ExampleEncode_options() {
	img := image.NewGray(image.Rect(0, 0, 256, 12))
	for i := range img.Pix {
		img.Pix[i] = uint8(i)
	}

	var out bytes.Buffer
	if err := sixel.Encode(&out, img, &sixel.Options{Colors: 16, Dither: true}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(out.String(), ";2;"), "colours")
	// Output: 16 colours
}

func ExampleDecode() {
	file := strings.NewReader("A red bar:\n\x1bPq#1;2;100;0;0!20~\x1b\\\n")
	img, err := sixel.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds(), img.At(0, 0))
	// Output: (0,0)-(20,6) {255 0 0 255}
}

func ExampleDecode_tooLarge() {
	_, err := sixel.Decode(strings.NewReader("\x1bPq\"1;1;99999;99999\x1b\\"))
	fmt.Println(errors.Is(err, sixel.ErrTooLarge))
	fmt.Println(err)
	// Output:
	// true
	// sixel: image too large: 99999×99999 pixels, and the limits are 16384 a side and 33554432 in all
}

func ExampleDecodeConfig() {
	// The raster attributes say 4×4, but more is painted.
	config, err := sixel.DecodeConfig(strings.NewReader("\x1bPq\"1;1;4;4#1!20~\x1b\\"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.Width, config.Height)
	// Output: 20 6
}

func ExampleDecodeShown() {
	img, err := sixel.DecodeShown(strings.NewReader("\x1bPq\"1;1;100;50#0;2;0;0;100#1~\x1b\\"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.At(99, 49))
	// Output: {0 0 255 255}
}
