package widget

import (
	"encoding/binary"
	"math"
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
			key = utf8.AppendRune(key, max(foldRune(r), 1)) // a zero would tie with the end of a key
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
