package tui

import "os/exec"

// ExecCmd is the Cmd that [Exec] returns.
type ExecCmd struct {
	Key  string
	Cmd  *exec.Cmd
	Done Msg
}

// Exec hands the terminal to a child program, such as an editor, until it exits. Update
// then receives done, or an [Error] that carries the key if the program failed. Standard
// streams that cmd leaves nil are the terminal. The key works as for [Task].
//
// The app stands still meanwhile: results wait, and each timer fires once afterwards. What is typed
// after the key that starts the child goes to the child. If the run must end, the child gets SIGTERM,
// and SIGKILL a second later. Modes that a crashed child left on are reset. If the terminal takes no
// output for 2 s, Exec and Suspend fail with an error that wraps os.ErrDeadlineExceeded, and the app
// goes on.
func Exec(key string, cmd *exec.Cmd, done Msg) Cmd { return ExecCmd{key, cmd, checkMsg("Exec", done)} }

// SuspendCmd is the Cmd that [Suspend] returns.
type SuspendCmd struct{}

// Suspend gives the terminal back to the shell and stops the process, as Ctrl+Z does in
// other programs. Update receives [Resumed] after fg.
//
// It stops the whole process group. With no shell to return to, the app goes on.
func Suspend() Cmd { return SuspendCmd{} }

// Resumed is the message that ends a [Suspend].
type Resumed struct{}

// PrintCmd is the Cmd that [Print] and [Println] return.
type PrintCmd struct{ Node Node }

// Print draws a node once, above an inline app, where it stays in the scrollback. What a
// full-screen app prints appears when it returns to inline mode or exits.
//
// Each line of a [TextNode] stays one line, for the terminal to wrap, so that it can be copied,
// unless the text has an alignment or an ellipsis. Any other node is laid out in the terminal's
// width: to break text between words, print it in a [Column]. Even there an address, a word that is
// longer than a row and a line of code stay whole, if no border or other text is beside them.
func Print(node Node) Cmd { return PrintCmd{node} }

// Println prints text as [Print] does. As in [Text], escape sequences are left out.
func Println(text string) Cmd { return Print(Text(text).Wrap()) }

// ClipboardCmd is the Cmd that [SetClipboard] returns.
type ClipboardCmd struct{ Text string }

// SetClipboard asks the terminal to copy text (OSC 52). Some terminals decline.
func SetClipboard(text string) Cmd { return ClipboardCmd{text} }

// BellCmd is the Cmd that [Bell] returns.
type BellCmd struct{}

// Bell rings the terminal's bell.
func Bell() Cmd { return BellCmd{} }

// NotifyCmd is the Cmd that [Notify] returns.
type NotifyCmd struct{ Title, Body string }

// Notify asks the terminal to show a desktop notification.
func Notify(title, body string) Cmd { return NotifyCmd{StripANSI(title), StripANSI(body)} }

// RepaintCmd is the Cmd that [Repaint] returns.
type RepaintCmd struct{}

// Repaint draws the whole view again, to repair what another program has written to the terminal.
// Apps usually bind it to Ctrl+L.
func Repaint() Cmd { return RepaintCmd{} }

func (RepaintCmd) isCmd()   {}
func (ExecCmd) isCmd()      {}
func (SuspendCmd) isCmd()   {}
func (PrintCmd) isCmd()     {}
func (ClipboardCmd) isCmd() {}
func (BellCmd) isCmd()      {}
func (NotifyCmd) isCmd()    {}
