// Package runtime runs an app in a real terminal.
//
//	final, err := runtime.Run(context.Background(), app)
//
// [Run] draws on the controlling terminal, whatever the standard streams are, and gives it
// back as it found it however the app ends. With [Tty], one process can serve many
// terminals at once.
//
// # What is sent to a terminal
//
// The kitty keyboard protocol is turned on, with flags 1 and 4, once the terminal has acknowledged it.
// Keypad, cursor-key and mouse modes that an earlier program left on are turned off, but tmux's keypad
// is put in application mode, in which its Enter is Enter. An xterm behind GNU screen or tmux, known by
// XTERM_VERSION or a TERM that starts with screen.xterm, has metaSendsEscape set while the app runs, or
// Alt would type accented letters.
//
// Styled underlines go to terminals that are known to have them, by TERM, TERM_PROGRAM, their own
// variables or their answer to XTVERSION. GNU screen is known by STY, or by a TERM that starts with
// screen outside tmux; rxvt and the Linux console by the start of TERM. A terminal that does not answer
// is not asked again, and keys that are typed while an answer is awaited go to the app.
//
// How a terminal rewraps its lines is judged by its name, or else by its environment, or else by where
// a resize moves its cursor. Until 300 ms after a resize, each inline frame first asks for the terminal's
// size and cursor. Where the view's place is in doubt, an old row is left rather than another's erased.
// tmux puts the cursor too high after it rewraps long lines of wide characters, so there the view is
// found from below. The tmux command's capture-pane settles doubts, and its resize-pane -T brings
// back rows of the view that have gone into the scrollback.
//
// On Linux the end of a crashed process is held back by inotify instances, which are slow to
// close, so that the terminal is restored before the shell goes on. On Windows the console is read and
// written in UTF-16, its code pages and QuickEdit are left alone, and the size is the window's, not the
// buffer's.
//
// # How keys are read
//
// Without the kitty protocol, the place of a non-Latin letter is that of the standard Russian,
// Ukrainian, Belarusian, Greek, Hebrew or Arabic layout. A Latin layout keeps its own letters. The
// keypad's 5 without Num Lock is no key, and neither is an answer to a query or an escape in a paste.
// 8-bit controls and xterm's Sun function keys are decoded. Where terminals disagree, TERM and the
// terminal's own name decide:
//   - ESC O X is F9, as in PuTTY's VT100+ mode, if the terminal gives no name or TERM names PuTTY.
//     Otherwise it is the keypad's =.
//   - ESC [ and a letter is an SCO function key if TERM ends in -sco. In xterm, tmux and a terminal
//     with no name it is too, if it means nothing else.
//   - ESC and a letter is Alt with the letter, or with TERM=xterm-hp an HP function key if it is one.
//   - ESC and Tab is Shift+Tab on the Linux console, and otherwise Alt+Tab.
package runtime
