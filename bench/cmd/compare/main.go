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
	"strings"
)

var (
	rounds    = flag.Int("rounds", 5, "how many times to run each benchmark")
	only      = flag.String("run", ".", "a regular expression for the benchmarks to run")
	benchtime = flag.String("benchtime", "300ms", "how long to run each one in a round")
	photo     = flag.String("photo", "", "the image for the Sixel rows; by default one is generated")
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
	if _, err := output(exec.Command("go", "test", "-c", "-o", binaries+string(filepath.Separator), "./...")); err != nil {
		return err
	}
	files, err := os.ReadDir(binaries)
	if err != nil {
		return err
	}
	var all results
	for round := range *rounds {
		log.Printf("round %d of %d", round+1, *rounds)
		for _, file := range files {
			cmd := exec.Command(filepath.Join(binaries, file.Name()), "-test.run=^$", "-test.bench="+*only, "-test.benchtime="+*benchtime)
			cmd.Dir, _, _ = strings.Cut(file.Name(), ".")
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
