package widget

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/internal/lazy"
)

// A collator makes keys whose bytes order texts by Unicode's default collation, in any letter case.
// Its zero value is ready for use.
type collator struct {
	letters, accents *collate.Collator // made for the first text outside ASCII
	buffer           collate.Buffer
}

// asciiKeys holds the key of each ASCII character, since a table is many times faster than a Collator.
var asciiKeys = sync.OnceValue(func() *[utf8.RuneSelf][]byte {
	var (
		keys   [utf8.RuneSelf][]byte
		buffer collate.Buffer
	)
	letters := collate.New(language.Und, collate.Loose)
	for char := range keys {
		keys[char] = letters.Key(&buffer, []byte{byte(char)})
	}
	return &keys
})

// appendNatural appends a key that orders texts as people expect: by the number that they start
// with, such as -1.5, $3 or 1,024, and then by their letters with runs of digits by value. Texts
// without a number come after those with one.
func (c *collator) appendNatural(key []byte, text string) []byte {
	text = norm.NFKC.String(text)
	number, rest, ok := cutNumber(strings.TrimSpace(text))
	if bits := math.Float64bits(number); !ok {
		key = append(key, 0xff, 0xff) // above infinity
	} else if number < 0 {
		key = binary.BigEndian.AppendUint64(key, ^bits)
	} else {
		key = binary.BigEndian.AppendUint64(key, bits|1<<63)
	}
	for rest != "" {
		size := digitsAt(rest, 0)
		if size > 0 {
			digits := strings.TrimLeft(rest[:size], "0")
			key = append(append(c.appendLetters(key, "0"), byte(min(len(digits), math.MaxUint8))), digits...)
		} else {
			for size < len(rest) && digitsAt(rest, size) == 0 {
				size++
			}
			key = c.appendLetters(key, rest[:size])
		}
		rest = rest[size:]
	}
	return c.appendAccents(key, text)
}

// appendText appends a key that takes digits as characters.
func (c *collator) appendText(key []byte, text string) []byte {
	text = norm.NFKC.String(text)
	return c.appendAccents(c.appendLetters(key, text), text)
}

// appendLetters appends the key of text without its accents.
func (c *collator) appendLetters(key []byte, text string) []byte {
	if isASCII(text) {
		keys := asciiKeys()
		for i := range len(text) {
			key = append(key, keys[text[i]]...)
		}
		return key
	}
	if c.letters == nil {
		c.letters = collate.New(language.Und, collate.Loose)
	}
	c.buffer.Reset()
	return append(key, c.letters.KeyFromString(&c.buffer, text)...)
}

// appendAccents ends a key with what orders texts of the same letters.
func (c *collator) appendAccents(key []byte, text string) []byte {
	if isASCII(text) {
		return key
	}
	if c.accents == nil {
		c.accents = collate.New(language.Und, collate.IgnoreCase)
	}
	c.buffer.Reset()
	return append(append(key, 0, 0), c.accents.KeyFromString(&c.buffer, text)...)
}

// cutNumber takes the number from the start of text, if there is one.
func cutNumber(text string) (number float64, rest string, ok bool) {
	rest, negative := cutSign(text)
	rest = strings.TrimLeftFunc(rest, isCurrency)
	if !negative {
		rest, negative = cutSign(rest)
	}
	end := digitsAt(rest, 0)
	for end > 0 && strings.HasPrefix(rest[end:], ",") && digitsAt(rest, end+1) == 3 {
		end += 4
	}
	// A second point makes it a version or an address, whose parts are whole numbers.
	if strings.HasPrefix(rest[end:], ".") {
		if after := end + 1 + digitsAt(rest, end+1); !strings.HasPrefix(rest[after:], ".") {
			end = after
		}
	}
	if end == 0 || rest[:end] == "." {
		return 0, text, false
	}
	if strings.HasPrefix(rest[end:], "e") || strings.HasPrefix(rest[end:], "E") {
		end += len(strings.TrimSuffix(exponent().FindString(rest[end:]), " "))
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

// exponent needs a sign, since a hash can begin with 2e5.
var exponent = lazy.Regexp(`^[eE][-+]\d{1,3}( |$)`)

func cutSign(text string) (rest string, negative bool) {
	if rest, negative = strings.CutPrefix(strings.TrimPrefix(text, "+"), "-"); negative {
		return rest, true
	}
	return strings.CutPrefix(rest, "−")
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

// digitsAt returns the length of the run of digits at an offset.
func digitsAt(text string, at int) int {
	end := at
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return end - at
}
