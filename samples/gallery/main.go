// Gallery shows the pictures in a folder, or generated ones: images in a layout, under a popup,
// and gone when the screen changes.
//
//	go run ./samples/gallery [folder]
package main

import (
	"context"
	"image"
	"log"
	"os"
	"slices"

	"github.com/flipbook/flipbook/runtime"
	"github.com/flipbook/flipbook/tui"
)

// The thumbnails of one page.
const (
	gridColumns = 2
	gridRows    = 3
	pageSize    = gridColumns * gridRows
)

type gallery struct {
	pictures []picture
	selected int
	page     [pageSize]slot // only these are held, so a folder may be of any size

	fill, popup, menu bool
}

// A slot is a picture of the page: loading, loaded or failed.
type slot struct {
	image image.Image
	err   error
}

type (
	move       int
	choose     int
	toggleFill struct{}
	showPopup  bool
	showMenu   bool
	loaded     struct {
		index int
		slot
	}
)

func (g gallery) Init(tui.Ctx) (gallery, tui.Cmd) { return g.loadPage() }

func (g gallery) Update(_ tui.Ctx, msg tui.Msg) (gallery, tui.Cmd) {
	switch msg := msg.(type) {
	case move:
		return g.choose(g.selected + int(msg))
	case choose:
		return g.choose(int(msg))
	case toggleFill:
		g.fill = !g.fill
	case showPopup:
		g.popup = bool(msg)
	case showMenu:
		g.menu = bool(msg)
	case loaded:
		if at := msg.index - g.first(); at >= 0 && at < pageSize {
			g.page[at] = msg.slot
		}
	}
	return g, nil
}

// first returns the index of the page's first picture.
func (g gallery) first() int { return g.selected / pageSize * pageSize }

func (g gallery) onPage() []picture {
	return g.pictures[g.first():min(g.first()+pageSize, len(g.pictures))]
}

func (g gallery) choose(index int) (gallery, tui.Cmd) {
	was := g.first()
	if g.selected = min(max(index, 0), len(g.pictures)-1); g.first() == was {
		return g, nil
	}
	return g.loadPage()
}

// loadPage has one key for each slot, so turning the page drops what the last was loading.
func (g gallery) loadPage() (gallery, tui.Cmd) {
	g.page = [pageSize]slot{}
	var tasks []tui.Cmd
	for at, p := range g.onPage() {
		tasks = append(tasks, tui.Task(slotID(at), func(context.Context) (loaded, error) {
			img, err := p.load()
			return loaded{g.first() + at, slot{img, err}}, nil
		}))
	}
	return g, tui.Batch(tasks...)
}

func main() {
	log.SetFlags(0)
	pictures, args := generated(), os.Args[1:]
	if len(args) > 1 || slices.Contains(args, "-h") || slices.Contains(args, "--help") {
		log.Fatal("usage: gallery [folder]")
	}
	if len(args) == 1 {
		var err error
		if pictures, err = inFolder(args[0]); err != nil {
			log.Fatal(err)
		}
	}
	if _, err := runtime.Run(context.Background(), gallery{pictures: pictures}); err != nil {
		log.Fatal(err)
	}
}
