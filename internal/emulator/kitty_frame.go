package emulator

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/kitty"
)

// belowBackgrounds is the z under which a placement lies beneath coloured backgrounds as well as text.
const belowBackgrounds = math.MinInt32 / 2

// A compositor turns a snapshot of text into one in which kitty images own cells. The terminal's own lines
// never hold such cells, since the text beneath a placement comes back when that goes.
type compositor struct {
	grid.Screen
	text   *grid.Screen
	copied []bool // the rows that are no longer text's
	ids    map[look]grid.ImageID
}

type look struct {
	*view
	background grid.Color
}

// compose returns text with g's images in it. Its first row is the screen's row top.
func (g *graphics) compose(text *grid.Screen, top int) *grid.Screen {
	if len(g.direct)+len(g.virtual) == 0 {
		return text
	}
	c := &compositor{Screen: *text, text: text, copied: make([]bool, text.Height), ids: map[look]grid.ImageID{}}
	c.Rows, c.Refs = slices.Clone(text.Rows), text.Refs.Branch()
	c.showPlaceholders(g.virtual)
	stack := slices.Clone(g.direct)
	slices.SortStableFunc(stack, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.keys.Z, b.keys.Z), cmp.Compare(a.image.id, b.image.id))
	})
	c.showDirect(stack, top)
	composed := c.Screen
	return &composed
}

func (c *compositor) id(l look) grid.ImageID {
	id, ok := c.ids[l]
	if !ok {
		id = c.Refs.AppendImage(l.on(l.background))
		c.ids[l] = id
	}
	return id
}

func (c *compositor) set(col, row int, cell grid.Cell) {
	if !c.copied[row] {
		c.Rows[row], c.copied[row] = slices.Clone(c.Rows[row]), true
	}
	grid.Split(c.Rows[row], col)
	grid.Split(c.Rows[row], col+1)
	c.Rows[row][col] = cell
}

// A claim is a cell's owner so far, as placements are offered from the highest down.
type claim struct {
	owner *placed
	depth int // how many have been offered
}

// offer gives the cell to p if it has no owner, or one that paints nothing there when p does.
func (c *claim) offer(p *placed, at image.Point) {
	const maxDepth = 8 // each placement that is seen through costs its pixels
	c.depth++
	if c.owner == nil || c.depth <= maxDepth && !c.owner.paints(at.Sub(c.owner.at)) && p.paints(at.Sub(p.at)) {
		c.owner = p
	}
}

// showDirect gives each cell to the highest placement that paints it, unless text lies over that.
// A cell in which nothing else shows goes to the highest that covers it, painted or not.
func (c *compositor) showDirect(stack []placed, top int) {
	claims := make([][]claim, c.Height)
	for i := len(stack) - 1; i >= 0; i-- {
		area := stack[i].bounds().Intersect(image.Rect(0, top, c.Width, top+c.Height))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if claims[y-top] == nil {
				claims[y-top] = make([]claim, c.Width)
			}
			for x := area.Min.X; x < area.Max.X; x++ {
				claims[y-top][x].offer(&stack[i], image.Pt(x, y))
			}
		}
	}
	backgrounds := map[*placed]grid.Color{} // that of each one's first cell
	for row, line := range claims {
		for col := range line {
			p := line[col].owner
			if p == nil {
				continue
			}
			beneath, tile := c.Rows[row][col], image.Pt(col, row+top).Sub(p.at)
			background, ok := backgrounds[p]
			if !ok {
				background = beneath.Pen().Bg()
				backgrounds[p] = background
			}
			if p.covers(beneath, tile, background) {
				c.set(col, row, c.id(look{p.view, background}).Tile(tile.X, tile.Y))
			}
		}
	}
}

// covers reports whether a tile takes the place of what is in its cell.
func (p *placed) covers(c grid.Cell, tile image.Point, background grid.Color) bool {
	switch {
	case p.keys.Z < 0 && !c.IsBlank(), p.keys.Z < belowBackgrounds && c.Pen().Bg() != 0:
		return false
	case c.IsBlank() && c.Pen().Bg() == background:
		return true
	}
	return p.paints(tile)
}

// A placeholder is what one cell of text says of the image that it shows.
type placeholder struct {
	image, placement uint32 // from its colours
	row, col, high   int    // from its diacritics; high is the top byte of the image's ID
}

// showPlaceholders replaces those that name a virtual placement. Others stay text.
func (c *compositor) showPlaceholders(virtual []placed) {
	if len(virtual) == 0 {
		return
	}
	views := map[[2]uint32]*view{}
	for _, p := range slices.Backward(virtual) {
		views[[2]uint32{p.image.id, p.keys.Placement}], views[[2]uint32{p.image.id}] = p.view, p.view
	}
	for row, cells := range c.text.Rows {
		var left placeholder
		follows := false
		for col, cell := range cells {
			if left, follows = c.readPlaceholder(cell, left, follows); !follows {
				continue
			}
			background := cell.Pen().Bg()
			switch v := views[[2]uint32{left.image | uint32(left.high)<<24, left.placement}]; {
			case v == nil:
			case left.col < v.cells.X && left.row < v.cells.Y:
				c.set(col, row, c.id(look{v, background}).Tile(left.col, left.row))
			default:
				c.set(col, row, grid.Pen{}.WithBg(background).Blank())
			}
		}
	}
}

// readPlaceholder takes the diacritics that a cell lacks from the one to its left, if it follows
// one and contradicts it in nothing.
func (c *compositor) readPlaceholder(cell grid.Cell, left placeholder, follows bool) (p placeholder, ok bool) {
	marks, ok := kitty.Marks(cell, &c.Refs)
	if !ok {
		return p, false
	}
	p.image, p.placement = colorNumber(cell.Pen().Fg()), colorNumber(cell.Pen().UnderlineColor())
	follows = follows && p.image == left.image && p.placement == left.placement
	var given [3]int
	inferred, n := [3]int{left.row, left.col + 1, left.high}, 0
	for _, mark := range marks {
		number, found := slices.BinarySearch(kitty.Diacritics[:], mark)
		if !found || n == len(given) {
			break
		}
		given[n], follows = number, follows && number == inferred[n]
		n++
	}
	if follows {
		given = inferred
	}
	p.row, p.col, p.high = given[0], given[1], given[2]
	return p, true
}

func colorNumber(c grid.Color) uint32 {
	if r, g, b, ok := c.RGB(); ok {
		return uint32(r)<<16 | uint32(g)<<8 | uint32(b)
	}
	index, _ := c.Index()
	return uint32(index)
}

// withoutPlaceholders returns lines of the main screen for reading their text, in which a
// placeholder that shows an image is a space.
func (t *Terminal) withoutPlaceholders(lines []*line) []*line {
	if g := (graphics{virtual: t.main.graphics.virtual}); len(g.virtual) > 0 {
		return linesOf(g.compose(t.snapshotOf(lines), 0))
	}
	return lines
}
