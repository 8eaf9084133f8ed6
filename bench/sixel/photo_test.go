package sixel_test

import (
	"flag"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

var photoPath = flag.String("photo", os.Getenv("FLIPBOOK_PHOTO"), "a PNG or JPEG to measure, in place of a generated picture")

// photo returns the picture to measure, as the type that every encoder reads fastest.
func photo(tb testing.TB) *image.RGBA {
	if *photoPath == "" {
		return generatePhoto(800, 480)
	}
	f, err := os.Open(*photoPath)
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	img, _, err := image.Decode(f)
	if err != nil {
		tb.Fatalf("%s: %v", *photoPath, err)
	}
	rgba := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(rgba, rgba.Rect, img, img.Bounds().Min, draw.Src)
	return rgba
}

// generatePhoto draws a smooth sky over textured hills, with a camera's grain.
func generatePhoto(width, height int) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 2))
	var lattice [64][64]float64
	for i := range 64 * 64 {
		lattice[i/64][i%64] = random.Float64() - 0.5
	}
	mix := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	noise := func(x, y float64, octaves int) (sum float64) {
		for scale := 1.0; octaves > 0; octaves, scale = octaves-1, scale*0.6 {
			i, j, u, v := int(x)%63, int(y)%63, x-math.Floor(x), y-math.Floor(y)
			sum += scale * mix(mix(lattice[j][i], lattice[j][i+1], u), mix(lattice[j+1][i], lattice[j+1][i+1], u), v)
			x, y = x*2, y*2
		}
		return sum
	}

	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := float64(i%width)/float64(height), float64(i/width)/float64(height)
		cloud := max(0, noise(3*x, 7*y, 4))
		r, g, b := 80+200*y+130*cloud, 135+130*y+90*cloud, 215+30*cloud
		if y > 0.42+0.2*noise(2*x, 9, 5) {
			light, dry := 1+0.8*noise(9*x, 14*y, 5), noise(4*x+20, 6*y, 3)
			r, g, b = light*(105+100*dry), light*(120+20*dry), light*(60+50*noise(5*x, 5*y+30, 2))
		}
		grain := random.NormFloat64()
		level := func(v float64) uint8 { return uint8(max(0, min(255, v+grain))) }
		img.SetRGBA(i%width, i/width, color.RGBA{level(r), level(g), level(b), 255})
	}
	return img
}

// generatePlasma draws coloured clouds that are rough at every scale, as ImageMagick's plasma: does.
func generatePlasma(width, height int) *image.RGBA {
	random := rand.New(rand.NewPCG(5, 6))
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	for step, reach := 512, 100.0; step >= 1; step, reach = step/2, reach*0.75 {
		for y := 0; y < height; y += step {
			for x := 0; x < width; x += step {
				if x&step == 0 && y&step == 0 && step < 512 {
					continue // a coarser step has set it
				}
				inside := func(v, limit int) int { return min(v+v&step, (limit-1)&^(2*step-1)) }
				from, to := img.PixOffset(x&^step, y&^step), img.PixOffset(inside(x, width), inside(y, height))
				for c := range 3 {
					middle := (float64(img.Pix[from+c]) + float64(img.Pix[to+c])) / 2
					img.Pix[img.PixOffset(x, y)+c] = uint8(max(0, min(255, middle+reach*(2*random.Float64()-1))))
				}
			}
		}
	}
	return img
}

// generateChart draws coloured bars on white.
func generateChart(width, height int) *image.RGBA {
	random := rand.New(rand.NewPCG(3, 4))
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for x := 0; x < width; x += 20 {
		ink := image.NewUniform(palette.WebSafe[random.IntN(8)*25])
		draw.Draw(img, image.Rect(x, random.IntN(height), x+15, height), ink, image.Point{}, draw.Src)
	}
	return img
}
