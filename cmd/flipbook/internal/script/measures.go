package script

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/flipbook/flipbook/internal/capture"
)

var sizePattern = regexp.MustCompile(`^(\d{1,9})(?: ?[xX×] ?| )(\d{1,9})$`)

// ParseSize reads columns and rows, as in 80x24.
func ParseSize(s string) (width, height int, err error) {
	match := sizePattern.FindStringSubmatch(strings.Join(strings.Fields(s), " "))
	if match == nil {
		return 0, 0, fmt.Errorf("%q is not a size: want columns and rows, as in 80x24", s)
	}
	width, _ = strconv.Atoi(match[1])
	height, _ = strconv.Atoi(match[2])
	return width, height, capture.CheckSize(width, height)
}

// ParseDuration reads the length of a wait, such as 300ms or 5s.
func ParseDuration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(s, " ", "")))
	if err != nil || d <= 0 || d > 24*time.Hour {
		return 0, fmt.Errorf("%q is not a time above zero and up to 24h, with its unit, as in 300ms or 5s", s)
	}
	return d, nil
}
