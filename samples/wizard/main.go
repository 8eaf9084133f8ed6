// Wizard sets up a backup of a folder under the current one, in three steps, and prints the plan as
// JSON. It only reads: nothing is backed up.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/flipbook/flipbook/runtime"
)

func main() {
	trace := flag.String("trace", "", "record the run in this new `file`, for a bug report")
	flag.Parse()
	final, err := runtime.Run(context.Background(), wizard{files: os.DirFS(".")}, runtime.Trace(*trace))
	if err != nil {
		log.Fatal(err)
	}
	if !final.finished {
		os.Exit(1)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	if err := out.Encode(final.plan()); err != nil {
		log.Fatal(err)
	}
}
