package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui/imagefile"
)

type picture struct {
	name string
	load func() (image.Image, error)
}

// inFolder lists the pictures in dir by name, without reading them.
func inFolder(dir string) ([]picture, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var pictures []picture
	for _, entry := range entries {
		if ext := strings.ToLower(filepath.Ext(entry.Name())); !entry.IsDir() && slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif"}, ext) {
			pictures = append(pictures, picture{entry.Name(), func() (image.Image, error) { return decode(filepath.Join(dir, entry.Name())) }})
		}
	}
	if len(pictures) == 0 {
		return nil, fmt.Errorf("%s has no PNG, JPEG or GIF files", dir)
	}
	return pictures, nil
}

func decode(path string) (image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return imagefile.Decode(data)
}

// generated returns pictures made with whole numbers only, so that they are the same on every CPU.
func generated() []picture {
	rgb := func(r, g, b int) color.RGBA { return color.RGBA{uint8(r), uint8(g), uint8(b), 255} }
	squared := func(x, y int) int { return x*x + y*y }
	return []picture{
		paint("sunset", 480, 320, func(x, y int) color.RGBA {
			switch {
			case y > 220 && squared(x-240, 0) < squared(y*y%47+20, 0):
				return rgb(250, 190, 110)
			case y > 220:
				return rgb(30, 40, 340-y)
			case squared(x-240, y-190) < 70*70:
				return rgb(255, 220, 120)
			}
			return rgb(35+y, 30+y/2, 120-y/4)
		}),
		paint("rings", 320, 320, func(x, y int) color.RGBA {
			ring := squared(x-160, y-160) / 2000
			return rgb(ring%2*200, 90+ring*6, 240-ring*8)
		}),
		paint("fractal", 480, 320, func(x, y int) color.RGBA {
			const one = 1 << 12
			for n, re, im := 0, 0, 0; n < 32; n++ {
				if re, im = (re*re-im*im)/one+(x-340)*one/150, 2*re*im/one+(y-160)*one/150; squared(re, im) > 4*one*one {
					return rgb(n*8, min(n*14, 255), 90+n*5)
				}
			}
			return rgb(0, 0, 0)
		}),
		paint("ball", 320, 320, func(x, y int) color.RGBA {
			if squared(x-160, y-160) > 150*150 {
				return color.RGBA{} // transparent
			}
			light := max(255-squared(x-110, y-110)/220, 20)
			return rgb(light/3, light, light/2)
		}),
		paint("tower", 160, 400, func(x, y int) color.RGBA { return rgb(255-y/2, (x/20+y/20)%2*140, y/2) }),
		paint("weave", 256, 256, func(x, y int) color.RGBA { return rgb(x^y, x&y, x|y) }),
		paint("horizon", 640, 128, func(x, y int) color.RGBA { return rgb(x*255/640, 2*y, 255-x*255/640) }),
	}
}

func paint(name string, width, height int, at func(x, y int) color.RGBA) picture {
	return picture{name, func() (image.Image, error) {
		img := image.NewRGBA(image.Rect(0, 0, width, height))
		for y := range height {
			for x := range width {
				img.SetRGBA(x, y, at(x, y))
			}
		}
		return img, nil
	}}
}
