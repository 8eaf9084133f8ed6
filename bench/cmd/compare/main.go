// Compare runs the benchmarks of flipbook and its peers in interleaved rounds, and prints the
// medians with their ratios. Run it in the bench folder.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

var (
	rounds    = flag.Int("rounds", 5, "how many times to run each benchmark")
	only      = flag.String("run", ".", "a regular expression for the benchmarks to run")
	benchtime = flag.String("benchtime", "300ms", "how long to run each one in a round")
	photo     = flag.String("photo", "", "the absolute path of an image for the Sixel rows; by default one is generated")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	binaries, err := os.MkdirTemp("", "flipbook-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(binaries)
	tests, _ := filepath.Glob("*/*_test.go") // only a bad pattern is an error
	var topics []string
	for _, test := range tests {
		topics = append(topics, filepath.Dir(test))
	}
	topics = slices.Compact(topics)
	binary := func(topic string) string { return filepath.Join(binaries, topic+".exe") }
	for _, topic := range topics {
		if _, err := output(exec.Command("go", "test", "-c", "-o", binary(topic), "./"+topic)); err != nil {
			return err
		}
	}
	var all results
	for round := range *rounds {
		log.Printf("round %d of %d", round+1, *rounds)
		for _, topic := range topics {
			cmd := exec.Command(binary(topic), "-test.run=^$", "-test.bench="+*only, "-test.benchtime="+*benchtime)
			cmd.Dir = topic
			if *photo != "" {
				cmd.Env = append(os.Environ(), "FLIPBOOK_PHOTO="+*photo)
			}
			text, err := output(cmd)
			if err != nil {
				return err
			}
			all.add(text)
		}
	}
	return all.write(os.Stdout)
}

func output(cmd *exec.Cmd) (string, error) {
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", cmd, err, text)
	}
	return string(text), nil
}
