package sixel_test

import (
	"errors"
	"fmt"
	"image"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/tui/cell"
)

// In a test, images comes from the Sixels method of a driver, a terminal or a program.
var (
	logo   = sixel.Region{Col: 2, Row: 1, Width: 10, Height: 5, PixelWidth: 100, PixelHeight: 100}
	photo  = sixel.Region{Col: 20, Row: 10, Width: 15, Height: 10, PixelWidth: 150, PixelHeight: 200}
	images = sixel.NewCapture(logo, photo)
	pane   = cell.Rect{Width: 30, Height: 19}
)

func ExampleCaptureFrame() {
	frame := screenOf("\x1b[10;10H\x1bPq\"1;1;100;50#0~\x1b\\")
	fmt.Println(sixel.CaptureFrame(frame).Regions())
	// Output: [10x3 at col 9, row 9 (100x50 pixels)]
}

func ExampleNewCapture() {
	fmt.Println(sixel.NewCapture(sixel.Region{Col: 4, Row: 2, Width: 3, Height: 1}).BoundingBox())
	// Output: 3x1 at col 4, row 2 true
}

func ExampleNewRegion() {
	fmt.Println(sixel.NewRegion(0, 0, image.NewGray(image.Rect(0, 0, 100, 60)), 8, 6))
	// Output: 13x10 at col 0, row 0 (100x60 pixels) <nil>
}

func ExampleRegion_Bounds() {
	fmt.Println(photo.Bounds())
	// Output: 15x10 at col 20, row 10
}

func ExampleRegion_End() {
	fmt.Println(photo.End())
	// Output: 35 20
}

func ExampleRegion_IsAt() {
	fmt.Println(photo.IsAt(20, 10), photo.IsAt(21, 10))
	// Output: true false
}

func ExampleRegion_Within() {
	fmt.Println(logo.Within(pane), photo.Within(pane))
	// Output: true false
}

func ExampleRegion_Overlaps() {
	fmt.Println(photo.Overlaps(pane), photo.Overlaps(logo.Bounds()))
	// Output: true false
}

func ExampleRegion_String() {
	fmt.Println(photo.String())
	// Output: 15x10 at col 20, row 10 (150x200 pixels)
}

func ExampleRegion_Pixels() {
	region, _ := imagesOf(redBlock).At(0, 0)
	fmt.Println(region.Pixels().Bounds(), region.Pixels().At(0, 0))
	// Output: (0,0)-(30,36) {255 0 0 255}
}

func ExampleRegion_Raw() {
	region, _ := imagesOf("\x1bPq~\x1b\\").At(0, 0)
	fmt.Printf("%q\n", region.Raw())
	// Output: "\x1bPq~\x1b\\"
}

func ExampleCapture_Count() {
	fmt.Println(images.Count())
	// Output: 2
}

func ExampleCapture_IsEmpty() {
	fmt.Println(images.IsEmpty(), sixel.NewCapture().IsEmpty())
	// Output: false true
}

func ExampleCapture_Regions() {
	fmt.Println(images.Regions())
	// Output: [10x5 at col 2, row 1 (100x100 pixels) 15x10 at col 20, row 10 (150x200 pixels)]
}

func ExampleCapture_At() {
	fmt.Println(images.At(20, 10))
	// Output: 15x10 at col 20, row 10 (150x200 pixels) true
}

func ExampleCapture_Within() {
	fmt.Println(images.Within(pane))
	// Output: [10x5 at col 2, row 1 (100x100 pixels)]
}

func ExampleCapture_Outside() {
	fmt.Println(images.Outside(pane))
	// Output: [15x10 at col 20, row 10 (150x200 pixels)]
}

func ExampleCapture_Overlapping() {
	fmt.Println(len(images.Overlapping(pane)))
	// Output: 2
}

func ExampleCapture_OnRow() {
	fmt.Println(images.OnRow(10), images.OnRow(11))
	// Output: [15x10 at col 20, row 10 (150x200 pixels)] []
}

func ExampleCapture_AnyWithin() {
	fmt.Println(images.AnyWithin(pane), sixel.NewCapture(photo).AnyWithin(pane))
	// Output: true false
}

func ExampleCapture_Coverage() {
	fmt.Println(images.Coverage(), sixel.NewCapture(logo, logo).Coverage())
	// Output: 200 100
}

func ExampleCapture_BoundingBox() {
	fmt.Println(images.BoundingBox())
	fmt.Println(sixel.NewCapture().BoundingBox())
	// Output:
	// 33x19 at col 2, row 1 true
	// 0x0 at col 0, row 0 false
}

func ExampleCapture_DiffersFrom() {
	fmt.Println(images.DiffersFrom(sixel.NewCapture(photo, logo)), images.DiffersFrom(sixel.NewCapture(logo)))
	// Output: false true
}

func ExampleCapture_ClearedSince() {
	fmt.Println(sixel.NewCapture().ClearedSince(images), sixel.NewCapture(logo).ClearedSince(images))
	// Output: true false
}

func ExampleCapture_AssertWithin() {
	fmt.Println(images.AssertWithin(pane))
	// Output:
	// 1 of 2 images outside the area 30x19 at col 0, row 0:
	//   15x10 at col 20, row 10 (150x200 pixels): out by 5 columns on the right, 1 row at the bottom
	// hint: give the image a rectangle inside the area, or let it fit rather than fixing its size
}

func ExampleCapture_AssertNoOverlap() {
	fmt.Println(images.AssertNoOverlap(cell.Rect{Width: 4, Height: 24}))
	// Output:
	// 1 of 2 images overlapping the area 4x24 at col 0, row 0:
	//   10x5 at col 2, row 1 (100x100 pixels): overlaps by 2x5 at col 2, row 1
	// hint: move or clip the image; if it is left from an earlier screen, erase its cells
}

func ExampleAreaError() {
	var stray *sixel.AreaError
	if errors.As(images.AssertWithin(pane), &stray) {
		fmt.Println(len(stray.Offenders), stray.Offenders[0].Right)
	}
	// Output: 1 5
}

func ExampleAnyImage() {
	fmt.Println(sixel.AnyImage().Check(screenOf("text")))
	// Output: the screen has 0 images
}

func ExampleImageCount() {
	fmt.Println(sixel.ImageCount(2).Check(screenOf(redBlock)))
	// Output: the screen has 1 image
}

func ExampleAllWithin() {
	fmt.Println(sixel.AllWithin(pane).Check(screenOf(redBlock)))
	// Output: <nil>
}

func ExampleCleared() {
	fmt.Println(sixel.Cleared().Check(screenOf(redBlock + "\x1b[2J")))
	// Output: <nil>
}

func ExampleClearedSince() {
	fmt.Println(sixel.ClearedSince(imagesOf(redBlock)).Check(screenOf(blueBlock)))
	// Output: <nil>
}
