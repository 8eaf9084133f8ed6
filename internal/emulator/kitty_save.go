package emulator

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/flipbook/flipbook/internal/kitty"
)

// graphics writes the commands that store and place a screen's kitty images.
func (s *saver) graphics(g *graphics, name string) {
	s.begin("the kitty images of " + name)
	direct, virtual := g.direct, g.virtual
	for _, img := range g.images {
		placements := slices.Concat(take(&direct, img), take(&virtual, img))
		var c kitty.Command
		if isNameless(img) { // it can only be placed as it is sent
			c, placements = s.placement(placements[0]), nil
			c.Action = 'T'
		}
		c.ID, c.Number, c.Quiet, c.Format, c.Compression = img.id, img.number, kitty.Silent, img.format, img.compression
		c.Width, c.Height = uint32(img.size.X), uint32(img.size.Y)
		s.buf = c.Append(s.buf, img.data)
		for _, p := range placements {
			s.buf = s.placement(p).Append(s.buf, nil)
		}
	}
}

// placement writes where p stands, and returns the command that must follow.
func (s *saver) placement(p placed) kitty.Command {
	if p.keys.Virtual != 0 {
		p.at = image.Point{}
	} else {
		s.printf("\x1b[%d;%dH", max(p.at.Y, 0)+1, p.at.X+1)
	}
	s.directive(opPlacement, p.cellSize.X, p.cellSize.Y, p.at.X, max(-p.at.Y, 0), p.cutAbove, p.cutBelow)
	c := p.keys
	c.Action, c.ID, c.Quiet, c.Stay = 'p', p.image.id, kitty.Silent, 1
	return c
}

// freeImages follows an erasure of the screen, which spares the images of virtual placements.
func (s *saver) freeImages() {
	s.buf = kitty.Command{Action: 'd', Delete: 'R', X: 1, Y: math.MaxUint32}.Append(s.buf, nil)
}

func (s *saver) upload(u *upload) {
	s.begin("an unfinished kitty image")
	if u != nil {
		c := u.Command
		c.Number = cmp.Or(c.Number, u.number)
		s.buf = c.Append(s.buf, u.data)
	}
}

// A savedPlacement is what a saved state says of the next placement, beyond its command.
type savedPlacement struct {
	cellSize                       image.Point
	col, above, cutAbove, cutBelow int
}

func (l *loader) takePlacement() *savedPlacement {
	if l == nil {
		return nil
	}
	p := l.placement
	l.placement = nil
	return p
}
