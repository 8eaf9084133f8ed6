package widget

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// appendSortKey appends bytes that order texts as people expect: by the number that they start
// with, such as -1.5, $3 or 1,024, and then in any letter case with runs of digits by value. Texts
// without a number come after those with one.
func appendSortKey(key []byte, text string) []byte {
	number, rest, ok := cutNumber(strings.TrimSpace(text))
	if bits := math.Float64bits(number); !ok {
		key = append(key, 0xff, 0xff) // above infinity
	} else if number < 0 {
		key = binary.BigEndian.AppendUint64(key, ^bits)
	} else {
		key = binary.BigEndian.AppendUint64(key, bits|1<<63)
	}
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		if '0' <= r && r <= '9' {
			size = digitsAt(rest, 0)
			digits := strings.TrimLeft(rest[:size], "0")
			key = append(append(key, '0', byte(min(len(digits), math.MaxUint8))), digits...)
		} else {
			key = utf8.AppendRune(key, foldRune(r))
		}
		rest = rest[size:]
	}
	return key
}

// cutNumber takes the number from the start of text, if there is one.
func cutNumber(text string) (number float64, rest string, ok bool) {
	rest, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	rest = strings.TrimLeft(rest, "$€£¥")
	end := digitsAt(rest, 0)
	if end == 0 {
		return 0, text, false
	}
	for strings.HasPrefix(rest[end:], ",") && digitsAt(rest, end+1) == 3 {
		end += 4
	}
	// A second point makes it a version or an address, whose parts are whole numbers.
	if strings.HasPrefix(rest[end:], ".") {
		if after := end + 1 + digitsAt(rest, end+1); !strings.HasPrefix(rest[after:], ".") {
			end = after
		}
	}
	number, _ = strconv.ParseFloat(strings.ReplaceAll(rest[:end], ",", ""), 64) // too large is infinite
	if negative {
		number = -number
	}
	if number >= 1<<53 {
		end = 0 // the float has lost digits, so leave them to break the tie
	}
	return number, rest[end:], true
}

// digitsAt returns the length of the run of digits at an offset.
func digitsAt(text string, at int) int {
	end := at
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return end - at
}

// A textSort orders texts eight bytes of their keys at a time. Comparing those in place is many
// times faster than following a pointer to each text.
type textSort struct {
	keys       []byte
	starts     []int // of each key, and then the end of the last
	descending bool
}

type sortEntry struct {
	chunk uint64
	place int
}

// sortTexts returns the places of count texts in their order. Equal texts keep theirs.
func sortTexts(count int, text func(place int) string, descending bool) []int {
	s, entries := textSort{starts: make([]int, count+1), descending: descending}, make([]sortEntry, count)
	for i := range entries {
		s.keys = appendSortKey(s.keys, text(i))
		s.starts[i+1], entries[i].place = len(s.keys), i
	}
	s.sort(entries, 0)
	places := s.starts[:count]
	for i := range places {
		places[i] = entries[i].place
	}
	return places
}

// sort orders entries whose keys agree in their first depth bytes.
func (s *textSort) sort(entries []sortEntry, depth int) {
	more := false
	for i, e := range entries {
		var chunk [8]byte
		key := s.keys[s.starts[e.place]:s.starts[e.place+1]]
		copy(chunk[:], key[min(depth, len(key)):])
		more = more || len(key) > depth+len(chunk)
		if entries[i].chunk = binary.BigEndian.Uint64(chunk[:]); s.descending {
			entries[i].chunk = ^entries[i].chunk
		}
	}
	slices.SortFunc(entries, func(a, b sortEntry) int {
		if a.chunk != b.chunk {
			return cmp.Compare(a.chunk, b.chunk)
		}
		return a.place - b.place
	})
	for more && len(entries) > 1 {
		tied := 1
		for tied < len(entries) && entries[tied].chunk == entries[0].chunk {
			tied++
		}
		if tied > 1 {
			s.sort(entries[:tied], depth+8)
		}
		entries = entries[tied:]
	}
}

// sortItems returns the places of items in their order. Equal items keep theirs.
func sortItems[T any](items []T, compare func(a, b T) int, descending bool) []int {
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int {
		if descending {
			return cmp.Or(compare(items[b], items[a]), a-b)
		}
		return cmp.Or(compare(items[a], items[b]), a-b)
	})
	return places
}
