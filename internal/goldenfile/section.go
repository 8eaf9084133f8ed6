package goldenfile

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/lazy"
	"github.com/flipbook/flipbook/tui/cell"
)

var (
	placePattern = lazy.Regexp(`^cols? (\d{1,9})(?:-(\d{1,9}))?, rows? (\d{1,9})(?:-(\d{1,9}))?$`)
	imagePattern = lazy.Regexp(`^(\d+x\d+) pixels, hash ([0-9a-f]{16})(, bg=[#a-z0-9-]+)?(?:, sketch ((?:[0-9a-f]{6})+))?$`)
)

// place reads what placeText writes, and charges its cells to the section.
func (p *parser) place(text string) (cell.Rect, error) {
	m := placePattern().FindStringSubmatch(text)
	if m == nil {
		return cell.Rect{}, fmt.Errorf(`%.40q is not a place like "cols 0-9, row 2"`, text)
	}
	area := cell.Rect{Col: number(m[1]), Row: number(m[3])}
	area.Width, area.Height = number(cmp.Or(m[2], m[1]))-area.Col+1, number(cmp.Or(m[4], m[3]))-area.Row+1
	if area.Empty() || !area.Within(p.frame().Bounds()) {
		return cell.Rect{}, fmt.Errorf("%q is not on the %s screen", text, sizeText(p.frame()))
	}
	if p.budget -= area.Width * area.Height; p.budget < 0 {
		return cell.Rect{}, errors.New("the places in this section overlap")
	}
	return area, nil
}

// overwrite returns the cells of area in one row, with no wide glyph left across their ends.
func (p *parser) overwrite(area cell.Rect, row int) []grid.Cell {
	cells := p.screen.Rows[row]
	grid.Split(cells, area.Col)
	grid.Split(cells, area.Right())
	return cells[area.Col:area.Right()]
}

func (p *parser) glyph(place, value string) error {
	area, err := p.place(place)
	if err != nil {
		return err
	}
	text, err := unquote(value)
	if err != nil {
		return err
	}
	if area.Width > 2 || area.Height > 1 || text == "" || grid.StripControls(text) != text {
		return errors.New("a glyph is printable text in one or two cells of a row")
	}
	cells := p.overwrite(area, area.Row)
	cells[len(cells)-1] = grid.Pen{}.Tail()
	cells[0] = p.table.Glyph(text, area.Width == 2, grid.Pen{})
	return nil
}

func (p *parser) style(place, value string) error {
	area, err := p.place(place)
	if err != nil {
		return err
	}
	var style cell.Style
	if err := style.UnmarshalText([]byte(value)); err != nil {
		return err
	}
	pen := grid.Pack(&style).WithLink(p.table.Link(style.Link))
	for _, cells := range p.screen.Rows[area.Row:area.Bottom()] {
		for col := area.Col; col < area.Right(); col++ {
			cells[col] = cells[col].WithPen(pen)
		}
	}
	return nil
}

func (p *parser) image(places, value string) error {
	m := imagePattern().FindStringSubmatch(strings.ToLower(value))
	if m == nil {
		return fmt.Errorf(`%.60q is not like "100x60 pixels, hash 0123456789abcdef"`, value)
	}
	var areas []cell.Rect
	var bounds cell.Rect
	for place := range strings.SplitSeq(places, " + ") {
		area, err := p.place(place)
		if err != nil {
			return err
		}
		areas, bounds = append(areas, area), bounds.Union(area)
	}
	id := p.table.AddImage(placeholder(bounds))
	means, _ := hex.DecodeString(m[4])
	p.images = append(p.images, imageEntry{place: placeText(bounds), size: m[1], hash: m[2], background: m[3], sketch: means})
	for _, area := range areas {
		for row := area.Row; row < area.Bottom(); row++ {
			cells := p.overwrite(area, row)
			for i := range cells {
				cells[i] = id.Tile(area.Col+i-bounds.Col, row-bounds.Row)
			}
		}
	}
	return nil
}

// placeholder returns a grey image of one pixel a cell.
func placeholder(area cell.Rect) *grid.Image {
	size := image.Pt(area.Width, area.Height)
	return &grid.Image{Size: size, CellSize: image.Pt(1, 1), Pixels: sync.OnceValue(func() *image.NRGBA {
		img := image.NewNRGBA(image.Rectangle{Max: size})
		draw.Draw(img, img.Rect, image.NewUniform(color.Gray{Y: 0x60}), image.Point{}, draw.Src)
		return img
	})}
}
