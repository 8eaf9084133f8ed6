package runtime

import (
	"errors"
	"fmt"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/flipbook/flipbook/internal/wincon"
)

var resizeSignals, resumeSignals []os.Signal

var readConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleInputW")

const (
	// The mouse comes as sequences while an app asks for it. To ask for its records would
	// keep the user from selecting text in any app.
	cookedInput = windows.ENABLE_PROCESSED_INPUT | windows.ENABLE_LINE_INPUT | windows.ENABLE_ECHO_INPUT | windows.ENABLE_MOUSE_INPUT
	rawInput    = windows.ENABLE_WINDOW_INPUT | windows.ENABLE_VIRTUAL_TERMINAL_INPUT
	// LF still returns the carriage, so that a panic's stack can be read. Frames have no bare LF.
	rawOutput = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_WRAP_AT_EOL_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
)

// A console is the process's console. It is read only when it holds input, so no read is ever
// left waiting. Both ways it carries UTF-16, on which its code pages have no bearing.
type console struct {
	in, out consoleFile
	raw     bool
	waker   *waker
	flow    *outflow // since a write blocks while the user selects text

	records    []wincon.Record // scratch
	translator wincon.Translator
	unread     []byte

	resized func()
	told    WindowSize // by size, last
}

// A consoleFile is a console's input or its screen.
type consoleFile struct {
	*os.File
	handle windows.Handle
	found  uint32 // its mode
}

func openConsoleFile(name string) (consoleFile, error) {
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return consoleFile{}, err
	}
	f := consoleFile{File: file, handle: windows.Handle(file.Fd())}
	if err := windows.GetConsoleMode(f.handle, &f.found); err != nil {
		return consoleFile{}, errors.Join(os.NewSyscallError("GetConsoleMode", err), file.Close())
	}
	return f, nil
}

func (f consoleFile) setMode(mode uint32) error {
	return os.NewSyscallError("SetConsoleMode", windows.SetConsoleMode(f.handle, mode))
}

func openDevice(resized func()) (_ port, err error) {
	c := &console{resized: resized}
	if c.in, err = openConsoleFile("CONIN$"); err != nil {
		return nil, err
	}
	if c.out, err = openConsoleFile("CONOUT$"); err != nil {
		return nil, errors.Join(err, c.in.Close())
	}
	if c.waker, err = newWaker(); err != nil {
		return nil, errors.Join(err, c.in.Close(), c.out.Close())
	}
	c.flow = newOutflow(c.out, c.wake)
	return c, nil
}

// deviceGarblesAnswers reports whether the console is Wine's, which passes a question on to the
// terminal around it, and types the end of the answer.
func deviceGarblesAnswers() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}

func (c *console) start() error {
	c.raw = true // even a mode that is refused can take effect
	c.flow.stopped.Store(false)
	if err := c.out.setMode(rawOutput); err != nil {
		return fmt.Errorf("the console takes no escape sequences, which need Windows 10 and \"Use legacy console\" off: %w", err)
	}
	return c.in.setMode(c.in.found&^cookedInput | rawInput)
}

func (c *console) stop() error {
	if !c.raw {
		return nil
	}
	c.raw = false
	c.flow.stopped.Store(true)
	return errors.Join(c.in.setMode(c.in.found), c.out.setMode(c.out.found))
}

func (c *console) close() error {
	err := errors.Join(c.waker.close(), c.in.Close())
	if c.flow.busy { // Close waits for the write
		go c.out.Close()
		return err
	}
	return errors.Join(err, c.out.Close())
}

func (c *console) size() (_ WindowSize, err error) {
	c.told, err = c.window()
	return c.told, err
}

// window returns the size of what is in sight. That of the buffer includes the scrollback.
func (c *console) window() (WindowSize, error) {
	var info windows.ConsoleScreenBufferInfo
	if err := windows.GetConsoleScreenBufferInfo(c.out.handle, &info); err != nil {
		return WindowSize{}, os.NewSyscallError("GetConsoleScreenBufferInfo", err)
	}
	return WindowSize{Width: int(info.Window.Right-info.Window.Left) + 1, Height: int(info.Window.Bottom-info.Window.Top) + 1}, nil
}

// read takes no more records than p has bytes, so that what is typed ahead stays in the console.
func (c *console) read(p []byte) (int, error) {
	for len(c.unread) == 0 {
		records, err := c.takeRecords(len(p))
		if len(records) == 0 {
			return 0, err
		}
		for _, r := range records {
			c.unread = c.translator.Append(c.unread, r)
			if r.Kind == wincon.ResizeEvent {
				c.checkWindow()
			}
		}
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// checkWindow reports a resize if there was one. Consoles also announce one when they scroll
// or switch screens, which a repaint can cause.
func (c *console) checkWindow() {
	if now, _ := c.window(); now != c.told {
		c.resized()
	}
}

// takeRecords returns up to limit of the records that are waiting.
func (c *console) takeRecords(limit int) ([]wincon.Record, error) {
	var n uint32
	if err := windows.GetNumberOfConsoleInputEvents(c.in.handle, &n); err != nil || n == 0 {
		return nil, os.NewSyscallError("GetNumberOfConsoleInputEvents", err)
	}
	if len(c.records) < limit {
		c.records = make([]wincon.Record, limit)
	}
	ok, _, err := readConsoleInput.Call(uintptr(c.in.handle), uintptr(unsafe.Pointer(&c.records[0])), uintptr(limit), uintptr(unsafe.Pointer(&n)))
	if ok == 0 {
		return nil, os.NewSyscallError("ReadConsoleInput", err)
	}
	return c.records[:n], nil
}

func (c *console) write(p []byte) (int, error) { return c.flow.write(p) }

func (c *console) wait(deadline time.Time, read, write bool) error {
	if read && len(c.unread) > 0 || write && (!c.flow.busy || len(c.flow.done) > 0) {
		return nil
	}
	if !deadline.IsZero() { // the system's own timeout is rounded up to 16 ms
		defer time.AfterFunc(time.Until(deadline), c.wake).Stop()
	}
	handles := []windows.Handle{c.waker.event, c.in.handle}
	if !read {
		handles = handles[:1]
	}
	_, err := windows.WaitForMultipleObjects(handles, false, windows.INFINITE)
	return os.NewSyscallError("WaitForMultipleObjects", err)
}

func (c *console) wake() { c.waker.wake() }

func (c *console) streams() (in, out *os.File, done func(), err error) {
	return c.in.File, c.out.File, func() {}, nil
}
