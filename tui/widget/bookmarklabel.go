package widget

import (
	"slices"
	"strings"
	"unicode"
)

// findLabel is find for names that may repeat. Twins are told apart by the rows around them.
func (b bookmark) findLabel(count int, name func(row int) string) (row int, kept bool) {
	row, kept = b.find(count, name)
	if !b.isSet() || count == 0 || b.unchanged(count, name) {
		return row, kept
	}
	from, now := b.namesAround(row, count, name)
	if found := now[row-from]; countOf(b.names, found) < 2 && countOf(now, found) < 2 {
		return row, kept
	}
	at, places := b.row-b.first, b.align(from, now)
	for i := at; i < len(places); i++ {
		if places[i] >= 0 {
			return from + places[i], i == at
		}
	}
	for _, place := range slices.Backward(places[:at]) {
		if place >= 0 {
			return from + place, false
		}
	}
	return row, false
}

func (b bookmark) findText(texts []string) int {
	row, _ := b.findLabel(len(texts), func(i int) string { return texts[i] })
	return row
}

// findRenamed is findLabel for names that change while their item stays, as a tab's title does.
// Of the new names between the same neighbours, the item's is the only one with the same letters,
// or else the one in its place. Where rows have also been added there, that is a guess: it is
// returned, but not as kept.
func (b bookmark) findRenamed(count int, name func(row int) string) (row int, kept bool) {
	if row, kept = b.findLabel(count, name); kept || !b.isSet() || count == 0 {
		return row, kept
	}
	from, now := b.namesAround(row, count, name)
	at, places := b.row-b.first, b.align(from, now)
	first, last := at, at
	for first > 0 && places[first-1] < 0 {
		first--
	}
	for last+1 < len(places) && places[last+1] < 0 {
		last++
	}
	start, end := max(b.first-from, 0), len(now)
	if first > 0 {
		start = places[first-1] + 1
	}
	if last+1 < len(places) {
		end = places[last+1]
	}
	var added []int
	for place := start; place < end; place++ {
		if !slices.Contains(places, place) {
			added = append(added, from+place)
		}
	}
	gone, stem := b.names[first:last+1], lettersOf(b.names[at])
	alike := slices.DeleteFunc(slices.Clone(added), func(row int) bool { return lettersOf(now[row-from]) != stem })
	rivals := slices.DeleteFunc(slices.Clone(gone), func(name string) bool { return lettersOf(name) != stem })
	switch {
	case len(alike) == 1 && len(rivals) == 1 && stem != "":
		return alike[0], true
	case len(added) >= len(gone):
		return added[at-first], len(added) == len(gone)
	}
	return row, false
}

// lettersOf returns a name without the marks and counts that come and go, as in "notes*" or "Inbox (3)".
func lettersOf(name string) string {
	return strings.Join(strings.FieldsFunc(plainLine(name), func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

func (b bookmark) unchanged(count int, name func(row int) string) bool {
	for i, was := range b.names {
		if count != b.count || name(b.first+i) != was {
			return false
		}
	}
	return true
}

// namesAround returns the names of the rows near one, and the row of the first.
func (b bookmark) namesAround(row, count int, name func(row int) string) (from int, names []string) {
	near := newBookmark(row, count, len(b.names)+bookmarkReach, name)
	return near.first, near.names
}

// align returns the place in now of each remembered name, or -1. now starts at the row from.
// As in a diff, as many names as possible keep their order; among equals, they move the least.
func (b bookmark) align(from int, now []string) []int {
	const pairWorth = 1 << 40 // more than all the distances
	// best(i, j) is the worth of aligning the names from i on with those of now from j on.
	table := make([]int64, (len(b.names)+1)*(len(now)+1))
	best := func(i, j int) *int64 { return &table[i*(len(now)+1)+j] }
	paired := func(i, j int) int64 {
		if b.names[i] != now[j] {
			return -1
		}
		moved := int64(from + j - b.first - i)
		return *best(i+1, j+1) + pairWorth - max(moved, -moved)
	}
	for i := range slices.Backward(b.names) {
		for j := range slices.Backward(now) {
			*best(i, j) = max(paired(i, j), *best(i+1, j), *best(i, j+1))
		}
	}
	places, taken := slices.Repeat([]int{-1}, len(b.names)), make([]bool, len(now))
	for i, j := 0, 0; i < len(b.names) && j < len(now); {
		switch *best(i, j) {
		case paired(i, j):
			places[i], taken[j] = j, true
			i, j = i+1, j+1
		case *best(i+1, j):
			i++
		default:
			j++
		}
	}
	// A name that is left over on both sides has moved, unless it may be a twin that was out of reach.
	for i, was := range b.names {
		if len(b.names) < b.count && countOf(now, was) > 1 {
			continue
		}
		for j := 0; j < len(now) && places[i] < 0; j++ {
			if !taken[j] && now[j] == was {
				places[i], taken[j] = j, true
			}
		}
	}
	return places
}

func countOf(names []string, name string) (count int) {
	for _, other := range names {
		if other == name {
			count++
		}
	}
	return count
}
