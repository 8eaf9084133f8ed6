package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/report"
	"github.com/flipbook/flipbook/tui"
)

// open returns a gallery whose first page has loaded.
func open(t *testing.T, pictures []picture, options ...testkit.Option) *testkit.TestDriver[gallery] {
	driver := testkit.New(gallery{pictures: pictures}, 80, 19, append(options, testkit.Wire(t), report.Film(t))...)
	driver.RunTasks()
	return driver
}

func TestImagesStayInTheirPanes(t *testing.T) {
	driver := open(t, generated())
	golden.Assert(t, driver.Frame(), "pictures")

	for _, size := range []tui.Resize{{Width: 80, Height: 19}, {Width: 120, Height: 40}, {Width: 41, Height: 11}} {
		driver.Send(size)
		images := driver.Sixels()
		if err := images.AssertNoOverlap(driver.Zone("sidebar")); err != nil {
			t.Error(err)
		}
		thumbnails := driver.Zone("thumbnails")
		if got := len(images.Within(thumbnails)); got != pageSize {
			t.Errorf("%d thumbnails are in their pane", got)
		}
		if err := sixel.NewCapture(images.Outside(thumbnails)...).AssertWithin(driver.Zone("preview")); err != nil {
			t.Error(err)
		}
	}
}

func TestThumbnailsFillTheirBoxes(t *testing.T) {
	driver := open(t, generated())
	for at := range pageSize {
		box := driver.Zone(slotID(at))
		if region, ok := driver.Sixels().At(box.Col+1, box.Row+1); !ok || region.Width != box.Width-2 || region.Height != box.Height-2 {
			t.Errorf("the box %v holds %v", box, region)
		}
	}
}

func TestCoverage(t *testing.T) {
	driver := open(t, generated())
	const thumbnails = pageSize * 12 * 4
	if got, want := driver.Sixels().Coverage(), thumbnails+34*12; got != want {
		t.Errorf("fitted, the images cover %d cells, want %d", got, want)
	}
	driver.Send(keysim.Char('f'))
	if got, want := driver.Sixels().Coverage(), thumbnails+34*16; got != want {
		t.Errorf("filled, the images cover %d cells, want %d", got, want)
	}
}

func TestThePreviewReturnsFromUnderThePopup(t *testing.T) {
	driver := open(t, generated())
	before := driver.Sixels()

	driver.Send(keysim.Char('i'))
	golden.Assert(t, driver.Frame(), "popup")
	if err := driver.Sixels().AssertNoOverlap(driver.Zone("details")); err != nil {
		t.Error(err)
	}

	driver.Send(keysim.Escape)
	if driver.Sixels().DiffersFrom(before) {
		t.Error("the pictures are not as they were")
	}
}

func TestTheMenuClearsTheImages(t *testing.T) {
	driver := open(t, generated())
	driver.Send(keysim.Char('m'))
	golden.Assert(t, driver.Frame(), "menu")
	testkit.Assert(t, driver.Frame(), sixel.Cleared())

	driver.ClickText("back")
	testkit.Assert(t, driver.Frame(), sixel.ImageCount(pageSize+1))
}

func TestTurningThePageReplacesTheImages(t *testing.T) {
	driver := open(t, generated())
	first := driver.Sixels()
	driver.ClickText("horizon")
	driver.RunTasks()
	testkit.Assert(t, driver.Frame(), sixel.ClearedSince(first), sixel.ImageCount(2))
}

func TestWithoutSixel(t *testing.T) {
	driver := open(t, generated(), testkit.Capabilities(tui.Capabilities{Colors: tui.Colors256}))
	testkit.Assert(t, driver.Frame(), sixel.Cleared(), testkit.Shows("▀▀▀▀▀▀▀▀▀▀▀▀"))
}

func TestAFolder(t *testing.T) {
	dir := t.TempDir()
	if _, err := inFolder(dir); err == nil {
		t.Error("an empty folder was accepted")
	}
	var good bytes.Buffer
	if err := png.Encode(&good, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"broken.jpg": []byte("?"), "good.PNG": good.Bytes(), "notes.txt": nil} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pictures, err := inFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Assert(t, open(t, pictures).Frame(),
		testkit.Shows("good.PNG"), testkit.Lacks("notes"), testkit.Shows("unknown format"), sixel.ImageCount(1))
}
