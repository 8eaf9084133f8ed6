package emulator

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/flipbook/flipbook/internal/kitty"
)

// An upload is an image of which more chunks are to come.
type upload struct {
	kitty.Command
	data   []byte
	number uint32 // that of the image which it replaces
}

// KittyImages returns how many images the two screens hold for kitty graphics, shown or not.
func (t *Terminal) KittyImages() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.main.graphics.images) + len(t.alt.graphics.images)
}

// apc takes a command of kitty's graphics protocol. The text of each error is the protocol's reply.
func (t *Terminal) apc(data string) {
	c, payload, ok := kitty.Parse(data)
	switch {
	case !ok:
	case c.ID != 0 && c.Number != 0 && t.loading == nil:
		t.answer(c, errors.New("EINVAL:an image has an id or a number, not both"))
	case c.Transmits():
		t.transmit(c, payload)
	case c.Action == 'p':
		img := t.graphics.find(c)
		if img == nil {
			t.answer(c, errors.New("ENOENT:no such image"))
			return
		}
		c.ID = img.id
		t.answer(c, t.place(img, c))
	case c.Action == 'd':
		t.upload = nil
		t.graphics.delete(c, image.Pt(t.col, t.row))
	case c.Action == 'f' || c.Action == 'a' || c.Action == 'c':
		t.answer(c, errors.New("ENOTSUP:animation is not supported"))
	}
}

func (t *Terminal) answer(c kitty.Command, err error) {
	if !t.kittyReplies || c.ID == 0 && c.Number == 0 || c.Quiet >= kitty.Silent || c.Quiet == 1 && err == nil {
		return
	}
	var names []string
	for i, n := range []uint32{c.ID, c.Number, c.Placement} {
		if n != 0 {
			names = append(names, fmt.Sprintf("%c=%d", "iIp"[i], n))
		}
	}
	message := "OK"
	if err != nil {
		message = err.Error()
	}
	t.reply("\x1b_G%s;%s\x1b\\", strings.Join(names, ","), message)
}

// transmit takes one chunk of an image. The first has the keys for all.
func (t *Terminal) transmit(chunk kitty.Command, payload string) {
	if t.upload == nil || !chunk.Inline() {
		t.upload = &upload{Command: chunk}
		if chunk.Action == 'q' {
			t.upload.Placement = 0
		} else if t.loading == nil {
			t.upload.number = t.graphics.freeID(chunk.ID)
		} else if chunk.ID != 0 {
			t.upload.Number, t.upload.number = 0, chunk.Number
		}
	}
	u := t.upload
	u.Quiet = cmp.Or(chunk.Quiet, u.Quiet)
	err := u.add(payload)
	if err == nil && chunk.More != 0 {
		return
	}
	t.upload = nil
	if err == nil {
		err = t.store(u)
	}
	t.answer(u.Command, err)
}

// store checks a whole upload, keeps it and places it, as far as its action asks. It gives an ID to
// one that has a number.
func (t *Terminal) store(u *upload) error {
	source, err := newSource(u)
	if err != nil || u.Action == 'q' {
		return err
	}
	g := &t.graphics
	if u.ID == 0 && u.Number != 0 {
		u.ID = g.unusedID()
	}
	img := &storedImage{id: u.ID, number: cmp.Or(u.Number, u.number), source: source}
	g.freeID(u.ID) // the screen may have changed since the first chunk
	g.add(img)
	if u.Action == 'T' {
		err = t.place(img, u.Command)
	}
	g.freeUnplaced(isNameless)
	return err
}

// place makes a placement, and moves the cursor past it as kitty does.
func (t *Terminal) place(img *storedImage, c kitty.Command) error {
	switch {
	case c.Parent != 0:
		return errors.New("ENOTSUP:relative placements are not supported")
	case img.id == 0 && c.Virtual != 0:
		return nil // no placeholder can name it
	case img.id == 0:
		c.Placement = 0
	}
	p := placed{at: image.Pt(t.col, t.row)}
	cellSize := t.cellSize
	saved := t.loading.takePlacement()
	if saved != nil {
		cellSize = saved.cellSize
	}
	var err error
	if p.view, err = newView(img, c, cellSize); err != nil {
		return err
	}
	if saved != nil {
		p.at, p.cutAbove, p.cutBelow = image.Pt(saved.col, t.row-saved.above), saved.cutAbove, saved.cutBelow
	}
	t.graphics.place(p)
	if c.Virtual != 0 || c.Stay == 1 || p.bounds().Empty() {
		return nil
	}
	down := p.cells.Y - 1
	if t.col+p.cells.X >= t.width {
		t.carriageReturn()
		down++
	} else {
		t.moveTo(t.col+p.cells.X, t.row)
	}
	for ; down > 0; down-- {
		t.makeRoom(down)
		t.index()
	}
	return nil
}

// scroll moves all between the margins up by n rows, or down if n is negative. Unlike IL and DL,
// it takes placements along.
func (t *Terminal) scroll(n int) {
	if n > 0 {
		t.scrollUp(t.top, n)
	} else {
		t.scrollDown(t.top, -n)
	}
	if len(t.graphics.direct) > 0 && t.fullWidth() {
		t.scrollPlacements(clamp(n, t.top-t.bottom, t.bottom-t.top))
	}
}

// scrollPlacements moves those that lie wholly between the margins, and cuts off what passes one.
func (t *Terminal) scrollPlacements(n int) {
	moved := false
	for i := range t.graphics.direct {
		p := &t.graphics.direct[i]
		r := p.bounds()
		if t.top > 0 && r.Min.Y < t.top || t.bottom < t.height && r.Max.Y > t.bottom || n < 0 && r.Max.Y <= 0 {
			continue
		}
		p.at.Y, moved = p.at.Y-n, true
		if t.top > 0 {
			p.cutAbove += max(t.top-(r.Min.Y-n), 0)
		}
		if t.bottom < t.height {
			p.cutBelow += max(r.Max.Y-n-t.bottom, 0)
		}
	}
	if moved {
		t.dropLostPlacements(t.screen)
	}
}

// dropLostPlacements removes those that are neither on a screen nor in its scrollback.
func (t *Terminal) dropLostPlacements(s *screen) {
	top := 0
	if s == t.main {
		top = -len(t.scrollback.ring)
	}
	s.graphics.unplace(false, func(p *placed) bool {
		r := p.bounds()
		return r.Empty() || r.Max.Y <= top || r.Min.Y >= t.height
	})
}
