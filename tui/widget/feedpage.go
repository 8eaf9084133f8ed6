package widget

import (
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A feedPage is what a feed's window shows. Draw works it out, and Handle reads it from the zones.
type feedPage struct {
	items         []feedSlot // none of which is empty
	above, below  bool       // there are rows beyond the window
	width, height int        // for items
	count         int        // in the source
	cursor        int        // or -1
}

// A feedSlot is where an item is, from the top of the window.
type feedSlot struct{ index, row, height int }

// windowID names the zone around the items. It changes with what Handle must hear of even if no
// item moves, and tells a layout of the feed as it is from an earlier one.
func (f *Feed[T]) windowID() string {
	return f.ID + ".window." + strconv.Itoa(f.Items.Len()) + "." + strconv.Itoa(f.asked)
}

const (
	itemZone   = ".item."
	cursorZone = ".cursor"
)

// itemIndex returns the index of the item that a zone is, or -1.
func itemIndex(feed, zone string) int {
	if digits, ok := strings.CutPrefix(zone, feed+itemZone); ok {
		if index, err := strconv.Atoi(digits); err == nil {
			return index
		}
	}
	return -1
}

// itemAround returns the item that a zone is in, or an index of -1.
func itemAround(layout tui.Layout, feed string, zone tui.ZoneInfo) (item tui.ZoneInfo, index int) {
	for zone.Parent != "" {
		zone, _ = layout.Zone(zone.Parent)
		if index := itemIndex(feed, zone.ID); index >= 0 {
			return zone, index
		}
	}
	return zone, -1
}

func readFeedPage(layout tui.Layout, feed, windowID string, count int) (p feedPage, ok bool) {
	window, ok := layout.Zone(windowID)
	if !ok {
		return p, false
	}
	cursor, _ := layout.Zone(feed + cursorZone)
	p = feedPage{width: window.Rect.Width, height: window.Rect.Height, count: count, cursor: itemIndex(feed, cursor.Parent)}
	for _, zone := range layout.Zones() {
		if zone.Parent == windowID {
			p.add(feedSlot{itemIndex(feed, zone.ID), zone.Rect.Row - window.Rect.Row, zone.Rect.Height})
		}
	}
	return p, true
}

// add takes note of an item, which may be out of sight.
func (p *feedPage) add(s feedSlot) {
	if s.height == 0 {
		return
	}
	p.above, p.below = p.above || s.row < 0, p.below || s.row+s.height > p.height
	if s.row+s.height > 0 && s.row < p.height {
		p.items = append(p.items, s)
	}
}

// first returns the first item that shows. If none does, first and last span the source.
func (p feedPage) first() feedSlot {
	if len(p.items) == 0 {
		return feedSlot{}
	}
	return p.items[0]
}

func (p feedPage) last() feedSlot {
	if len(p.items) == 0 {
		return feedSlot{index: p.count - 1}
	}
	return p.items[len(p.items)-1]
}

func (p feedPage) ends() nearEnds {
	return endsNear(p.first().index, p.last().index+1, p.count, p.count)
}

func (p feedPage) slot(index int) (feedSlot, bool) {
	for _, s := range p.items {
		if s.index == index {
			return s, true
		}
	}
	return feedSlot{}, false
}

func (p feedPage) shows(index int) bool {
	_, ok := p.slot(index)
	return ok
}

// indexAt returns the item on a row of the window, or -1.
func (p feedPage) indexAt(row int) int {
	for _, s := range p.items {
		if s.row <= row && row < s.row+s.height {
			return s.index
		}
	}
	return -1
}

// share returns how much of what is out of sight is above the window. It counts items and parts of
// them, so it needs no other heights, and grows with each row that is scrolled.
func (p feedPage) share() float64 {
	switch {
	case !p.above:
		return 0
	case !p.below:
		return 1
	}
	first, last := p.first(), p.last()
	above := float64(first.index) - float64(first.row)/float64(first.height)
	below := float64(p.count-1-last.index) + float64(last.row+last.height-p.height)/float64(last.height)
	return above / (above + below)
}

// barUnits is the length of every feed, to its scroll bar.
const barUnits = 1 << 30

func (p feedPage) fitBar(bar *scroller, extent feedExtent) {
	if !p.above && !p.below {
		bar.resize(barUnits, barUnits)
		return
	}
	bar.resize(barUnits, int(barUnits*float64(p.height)/max(extent.rows, float64(p.height+1))))
	offset := int(p.share() * float64(bar.maxOffset()))
	if p.above && p.below {
		offset = clamp(offset, 1, bar.maxOffset()-1)
	}
	bar.scrollTo(offset)
}

// A feedExtent is an estimate of the height of all the items, for the length of the thumb. Scrolling
// leaves it alone, so that the thumb does not jitter.
type feedExtent struct {
	rows         float64
	lastRows     float64 // those of them that are the last item's
	count, width int
}

// after returns the estimate once p has been drawn.
func (e feedExtent) after(p feedPage) feedExtent {
	if len(p.items) == 0 {
		return feedExtent{}
	}
	first, last := p.first(), p.last()
	shown := float64(last.row + last.height - first.row)
	next := feedExtent{count: p.count, width: p.width}
	switch {
	case !p.above && !p.below:
		next.rows = shown
	case p.width != e.width:
		next.rows = shown * float64(p.count) / float64(last.index+1-first.index)
	case p.count == e.count:
		if next = e; e.lastRows > 0 && last.index == p.count-1 { // it may have grown
			next.rows, next.lastRows = e.rows-e.lastRows+float64(last.height), float64(last.height)
		}
		return next
	case p.count > e.count && first.index <= e.count && last.index == p.count-1: // all that is new shows
		next.rows = e.rows
		for _, s := range p.items {
			if s.index >= e.count {
				next.rows += float64(s.height)
			}
		}
	default:
		next.rows = e.rows * float64(p.count) / float64(e.count)
	}
	if last.index == p.count-1 {
		next.lastRows = float64(last.height)
	}
	return next
}
