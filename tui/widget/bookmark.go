package widget

// A bookmark remembers a cursor by the names of its row and of those around it, so that it can be
// found again when the rows change. It holds the names since the old rows may be changed in place.
// It never changes once it is made.
type bookmark struct {
	row, count int // the cursor's, and how many rows there were
	first      int // the row of names[0]
	names      []string
	ends       [2]string // the names of the first and last rows
	hasEnds    bool
}

// How many rows a bookmark remembers on each side of the cursor. It must hold all that the user saw.
const (
	bookmarkReach = 32  // or as many as show, if that is more
	labelReach    = 256 // of labels, which cost nothing to read: more than a screen has
)

// newBookmark marks one of count rows. The zero bookmark is for none.
func newBookmark(row, count, reach int, name func(row int) string) bookmark {
	if row < 0 || row >= count {
		return bookmark{}
	}
	b := bookmark{row: row, count: count, first: max(row-reach, 0)}
	b.names = make([]string, min(row+reach+1, count)-b.first)
	for i := range b.names {
		b.names[i] = name(b.first + i)
	}
	return b
}

// bookmarkKeys is newBookmark for the keys of a source's rows.
func bookmarkKeys[T any](source Source[T], row, count, reach int, key func(row int) string) bookmark {
	b := newBookmark(row, count, reach, key)
	if b.hasEnds = source.isCheap() && b.isSet() && len(b.names) < count; b.hasEnds {
		b.ends = [...]string{key(0), key(count - 1)}
	}
	return b
}

func bookmarkText(texts []string, row int) bookmark {
	return newBookmark(row, len(texts), labelReach, func(i int) string { return texts[i] })
}

func (b bookmark) isSet() bool { return len(b.names) > 0 }

// find returns the row for the cursor among count new ones, and whether that is its own item's.
// If that has gone, it is the row of the next that is left, or else of the nearest before it.
// It is for keys, which are all different.
func (b bookmark) find(count int, name func(row int) string) (row int, kept bool) {
	return b.findWithin(0, count, count, name)
}

// findWithin is find where only the rows from one up to another need be read.
func (b bookmark) findWithin(from, to, count int, name func(row int) string) (row int, kept bool) {
	at := b.row - b.first
	row, which := b.nearest(from, to, name)
	switch {
	case which < 0:
		row = b.rowByEnds(count, name)
	case which < at && b.first+len(b.names) < b.count: // what follows is too far to have been remembered
		row++
	}
	return clamp(row, 0, count-1), which == at
}

// rowByEnds is for when all that was around the cursor has gone. It keeps the cursor's distance from
// the end that is left, which leads to the cut if rows expired or were cut off, or else to near it.
func (b bookmark) rowByEnds(count int, name func(row int) string) int {
	sum, left := 0, 0
	for row := 0; b.hasEnds && row < count; row++ {
		switch name(row) {
		case b.ends[0]:
			sum, left = sum+row+b.row, left+1
		case b.ends[1]:
			sum, left = sum+row-(b.count-1-b.row), left+1
		}
	}
	if left == 0 {
		return b.row
	}
	return sum / left
}

// nearest is nearestLeft for the bookmark's names.
func (b bookmark) nearest(from, to int, name func(row int) string) (row, which int) {
	return nearestLeft(b.names, b.row-b.first, b.row, from, to, name)
}

// hasAny reports whether some rows have an item that the bookmark knows.
func (b bookmark) hasAny(from, to int, name func(row int) string) bool {
	_, which := b.nearest(from, to, name)
	return which >= 0
}

// hasOwnOrLater reports whether some rows have the cursor's item, or one that followed it.
func (b bookmark) hasOwnOrLater(from, to int, name func(row int) string) bool {
	_, which := b.nearest(from, to, name)
	return which >= b.row-b.first
}

// hasShifted reports whether another item has moved into the cursor's row, as against its own having
// changed there: its name and another have left their rows, and one of those is now within reach.
func (b bookmark) hasShifted(reach, count int, name func(row int) string) bool {
	if !b.isSet() || b.row >= count || name(b.row) == b.names[b.row-b.first] {
		return false
	}
	var left []string
	for i, was := range b.names {
		if row := b.first + i; row >= count || name(row) != was {
			left = append(left, was)
		}
	}
	_, which := nearestLeft(left, 0, b.row, max(b.row-reach, 0), min(b.row+reach, count), name)
	return len(left) > 1 && which >= 0
}

// nearestLeft looks through some rows, outwards from one, for was[at]. Failing that it takes the
// first after that in was, and then the last before it. which is the place in was, or -1.
func nearestLeft[K comparable](was []K, at, start, from, to int, name func(row int) K) (row, which int) {
	if len(was) == 0 || from >= to {
		return 0, -1
	}
	start = clamp(start, from, to-1)
	if name(start) == was[at] {
		return start, at
	}
	placeOf := func(rank int) int {
		if at+rank < len(was) {
			return at + rank
		}
		return len(was) - 1 - rank
	}
	ranks := make(map[K]int, len(was))
	for rank := len(was) - 1; rank >= 0; rank-- {
		ranks[was[placeOf(rank)]] = rank
	}
	best := len(was)
	for distance := 0; best > 0 && (start-distance >= from || start+distance < to); distance++ {
		for _, near := range [...]int{start - distance, start + distance + 1} {
			if near < from || near >= to {
				continue
			}
			if rank, ok := ranks[name(near)]; ok && rank < best {
				row, best = near, rank
			}
		}
	}
	if best == len(was) {
		return 0, -1
	}
	return row, placeOf(best)
}
