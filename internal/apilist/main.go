// Apilist compares the exported API of the module in the current folder with a listing, or with -w
// rewrites the listing. Either way it fails if a public signature names an internal type.
//
// Usage:
//
//	apilist [-w] FILE
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// systems are all read on every machine, so that the listing is the same wherever it is made.
var systems = []string{"darwin", "linux", "windows"}

func main() {
	write := flag.Bool("w", false, "rewrite the listing")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: apilist [-w] FILE")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(path string, write bool) error {
	lines, leaks, err := list()
	if err != nil {
		return err
	}
	if write {
		err = os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666)
	} else {
		err = compare(path, lines)
	}
	if len(leaks) > 0 {
		err = errors.Join(err, fmt.Errorf("these name an internal type:\n%s", strings.Join(leaks, "\n")))
	}
	return err
}

// list returns the lines of the listing in order, and those of them that name an internal type. A line
// that holds only on some systems ends with their names.
func list() (lines, leaks []string, err error) {
	found := map[entry][]string{}
	for _, system := range systems {
		packages, err := load(system)
		if err != nil {
			return nil, nil, fmt.Errorf("loading the packages for %s: %w", system, err)
		}
		for name, pkg := range packages {
			for _, e := range describe(name, pkg) {
				found[e] = append(found[e], system)
			}
		}
	}
	for _, e := range slices.SortedFunc(maps.Keys(found), entry.compare) {
		line := e.pkg + ": " + e.text
		if on := found[e]; len(on) < len(systems) {
			line += " // " + strings.Join(on, ", ")
		}
		lines = append(lines, line)
		if e.leaks {
			leaks = append(leaks, line)
		}
	}
	return lines, leaks, nil
}

func compare(path string, lines []string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	listed := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	changes := slices.Concat(only("- ", listed, lines), only("+ ", lines, listed))
	if len(changes) > 0 {
		return fmt.Errorf("the API differs from %s; if that is meant, run make api:\n%s", path, strings.Join(changes, "\n"))
	}
	return nil
}

// only returns the lines that others lacks, each after a mark.
func only(mark string, lines, others []string) (marked []string) {
	for _, line := range lines {
		if !slices.Contains(others, line) {
			marked = append(marked, mark+line)
		}
	}
	return marked
}
