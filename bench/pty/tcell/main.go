// Command tcell shows the last key that was pressed.
package main

import (
	"log"

	"github.com/gdamore/tcell/v2"
)

func main() {
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		log.Fatal(err)
	}
	screen.PutStr(0, 0, "key: _")
	for {
		screen.Show()
		if key, ok := screen.PollEvent().(*tcell.EventKey); ok {
			screen.SetContent(5, 0, key.Rune(), nil, tcell.StyleDefault)
		}
	}
}
