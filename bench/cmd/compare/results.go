package main

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// results is every round of every benchmark, in the order first seen.
type results []*result

type result struct {
	work, side string               // Benchmark<work>/<side>
	values     map[string][]float64 // by unit
}

var resultLine = regexp.MustCompile(`(?m)^Benchmark([^/\s-]+)(?:/(\S*?))?(?:-\d+)?\s+\d+\s+(.*)$`)

func (all results) find(work, side string) *result {
	for _, r := range all {
		if r.work == work && r.side == side {
			return r
		}
	}
	return nil
}

// add reads the output of a test binary. A benchmark whose sides take turns reports each as
// the metric <side>-ns/op.
func (all *results) add(output string) {
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		for pair := range slices.Chunk(strings.Fields(match[3]), 2) {
			value, err := strconv.ParseFloat(pair[0], 64)
			if err != nil || len(pair) != 2 {
				continue
			}
			if side, ok := strings.CutSuffix(pair[1], "-ns/op"); ok {
				all.record(match[1], side, "ns/op", value)
			} else {
				all.record(match[1], match[2], pair[1], value)
			}
		}
	}
}

func (all *results) record(work, side, unit string, value float64) {
	r := all.find(work, side)
	if r == nil {
		r = &result{work, side, map[string][]float64{}}
		*all = append(*all, r)
	}
	r.values[unit] = append(r.values[unit], value)
}

func (r *result) median(unit string) float64 {
	sorted := slices.Sorted(slices.Values(r.values[unit]))
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func (all results) write(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\tside\ttime\tover flipbook's\t")
	for _, r := range all {
		var took, ratio string
		if ns := r.median("ns/op"); ns > 0 {
			took = rounded(ns)
			if ours := all.find(r.work, "flipbook"); ours != nil && ours != r {
				ratio = fmt.Sprintf("%.2f×", ns/ours.median("ns/op"))
			}
		}
		var others []string
		for _, unit := range slices.Sorted(maps.Keys(r.values)) {
			if unit != "ns/op" && unit != "B/op" {
				others = append(others, fmt.Sprintf("%.6g %s", r.median(unit), unit))
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.work, r.side, took, ratio, strings.Join(others, ", "))
	}
	return table.Flush()
}

// rounded writes a time to three significant digits.
func rounded(ns float64) string {
	if ns < 100 {
		return fmt.Sprintf("%.3gns", ns)
	}
	unit := time.Duration(1)
	for unit*1000 < time.Duration(ns) {
		unit *= 10
	}
	return time.Duration(ns).Round(unit).String()
}
