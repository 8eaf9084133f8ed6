// Command echo shows the last key that was pressed, with no framework: the least that a Go
// program can take.
package main

import (
	"log"
	"os"

	"golang.org/x/term"
)

func main() {
	_, err := term.MakeRaw(0)
	if err == nil {
		_, err = os.Stdout.WriteString("key: _")
	}
	for out := []byte("\b_"); err == nil; {
		if _, err = os.Stdin.Read(out[1:]); err == nil {
			_, err = os.Stdout.Write(out)
		}
	}
	log.Fatal(err)
}
