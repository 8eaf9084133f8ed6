package runtime

import (
	"io"
	"os"
)

// WindowSize is the size of a terminal: tcell.WindowSize, field for field. The pixels are 0 if unknown.
type WindowSize struct{ Width, Height, PixelWidth, PixelHeight int }

// A Terminal is any tcell.Tty, whose S is tcell.WindowSize, or the same with [WindowSize]. It is
// spelt out here because importing tcell would make every app slower to start.
type Terminal[S ~struct{ Width, Height, PixelWidth, PixelHeight int }] interface {
	io.ReadWriteCloser
	Start() error        // enters raw mode
	Stop() error         // leaves it
	Drain() error        // makes a waiting Read return
	NotifyResize(func()) // nil ends the calls
	WindowSize() (S, error)
}

// A userTty is a Terminal with any type of size.
type userTty struct {
	Terminal[WindowSize]
	file func() *os.File // returns the device; nil if the terminal does not tell
}

type sizeAdapter[S ~struct{ Width, Height, PixelWidth, PixelHeight int }] struct{ Terminal[S] }

func (t sizeAdapter[S]) WindowSize() (WindowSize, error) {
	size, err := t.Terminal.WindowSize()
	return WindowSize(size), err
}

func newUserTty[S ~struct{ Width, Height, PixelWidth, PixelHeight int }](tty Terminal[S]) *userTty {
	if tty == nil {
		return nil
	}
	user := &userTty{Terminal: sizeAdapter[S]{tty}}
	if device, ok := tty.(interface{ File() *os.File }); ok {
		user.file = device.File
	}
	return user
}
