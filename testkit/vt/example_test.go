package vt_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui"
)

func Example() {
	term := vt.New(20, 3)
	fmt.Fprint(term, "working\r\x1b[K\x1b[1;32mdone\x1b[m\r\n")

	frame := term.Frame()
	fmt.Println(frame.Text())           // done
	fmt.Println(frame.Cell(0, 0).Style) // fg=green bold
	// Output:
	// done
	// fg=green bold
}

func ExampleTerminal_TakeReplies() {
	term := vt.New(80, 24)
	term.WriteString("hello\x1b[6n")
	fmt.Printf("%q\n", term.TakeReplies())
	// Output: "\x1b[1;6R"
}

func ExampleTerminal_Encode() {
	term := vt.New(80, 24)
	term.WriteString("\x1b[?1h")
	up, err := term.Encode(tui.KeyUp)
	fmt.Printf("%q %v\n", up, err)
	// Output: "\x1bOA" <nil>
}

func ExampleTerminal_CheckRestored() {
	term := vt.New(80, 24)
	term.WriteString("\x1b[?1049h\x1b[?25l\x1b[?1049l")
	fmt.Println(term.CheckRestored())
	// Output: the program left the terminal with the cursor off (mode 25)
}

func ExampleReplay() {
	file := strings.NewReader(`{"version": 2, "width": 40, "height": 10}
[0.5, "o", "$ ls\r\n"]
[0.6, "o", "go.mod\r\n"]`)

	term, err := vt.Replay(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(term.Frame().Text())
	// Output:
	// $ ls
	// go.mod
}

func ExampleLoad() {
	term := vt.New(20, 3)
	term.WriteString("saved \x1b[3") // in the middle of a sequence

	loaded, err := vt.Load(bytes.NewReader(term.State()))
	if err != nil {
		log.Fatal(err)
	}
	term.WriteString("1mred")
	loaded.WriteString("1mred")
	fmt.Println(vt.Compare(loaded, term)) // <nil>
	// Output: <nil>
}

func ExampleTerminal_Record() {
	term := vt.New(20, 3)
	term.WriteString("before, ")

	var file bytes.Buffer
	stop := term.Record(&file)
	term.WriteString("after")
	if err := stop(); err != nil {
		log.Fatal(err)
	}

	replayed, err := vt.Replay(&file)
	fmt.Println(replayed.Frame().Text(), err)
	// Output: before, after <nil>
}
