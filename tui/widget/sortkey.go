package widget

import (
	"cmp"
	"strconv"
	"strings"
)

// A sortKey orders texts as people expect: by the number that they start with, such as -1.5,
// $3 or 1,024, and then in any letter case with runs of digits by value. Texts without a number
// come after those with one.
type sortKey struct {
	number   float64
	rest     string
	wordOnly bool
}

func newSortKey(text string) sortKey {
	text = strings.TrimSpace(text)
	rest, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	rest = strings.TrimLeft(rest, "$€£¥")
	end := digitsAt(rest, 0)
	if end == 0 {
		return sortKey{rest: strings.Map(foldRune, text), wordOnly: true}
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
	number, _ := strconv.ParseFloat(strings.ReplaceAll(rest[:end], ",", ""), 64) // too large is infinite
	if negative {
		number = -number
	}
	if number >= 1<<53 {
		end = 0 // the float has lost digits, so let them break the tie
	}
	return sortKey{number: number, rest: strings.Map(foldRune, rest[end:])}
}

// digitsAt returns the length of the run of digits at an offset.
func digitsAt(text string, at int) int {
	end := at
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return end - at
}

func (k *sortKey) compare(other *sortKey) int {
	switch {
	case k.wordOnly && !other.wordOnly:
		return 1
	case other.wordOnly && !k.wordOnly:
		return -1
	case k.number != other.number:
		return cmp.Compare(k.number, other.number)
	}
	a, b := k.rest, other.rest
	for a != "" && b != "" {
		n, m := digitsAt(a, 0), digitsAt(b, 0)
		if n == 0 || m == 0 {
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		x, y := strings.TrimLeft(a[:n], "0"), strings.TrimLeft(b[:m], "0")
		if x != y {
			return cmp.Or(len(x)-len(y), strings.Compare(x, y))
		}
		a, b = a[n:], b[m:]
	}
	return len(a) - len(b)
}
