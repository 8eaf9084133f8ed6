//go:build linux || darwin

package runtime

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// keeperScript reads orders until the Run or the process ends. It obeys the last: a + if the
// terminal is raw or else a -, and the bytes that undo its modes. Then it shows the spool (3) and what
// comes through the pipe (4), which children of the app may hold for much longer. It copies the first
// lines itself, since on a busy system cat could start too late, and so it has to end the last one.
// It copies only a few, as it reads a byte at a time and the last words are at the end.
// Where the terminal may close with the process, it is in a hurry, and does not let stty go first.
// A flood takes longer to show than the exit can be delayed, so there the last lines of over 32 KiB are also
// shown first. dd takes all that is in the pipe with one read, and does not wait for children.
//
// A crash stops every goroutine before it prints, so a long dump would fill the pipe and never
// end. The background loop sleeps until a write sends it SIGIO, and then pings the app (5). If
// there is no answer for a second, it moves the pipe to the spool in the app's place.
const keeperScript = `trap '' HUP INT TTOU IO
{
	echo >&5; read -r _ <&5
	while (trap - IO; read -r _ <&5); [ $? -gt 128 ]; do
		sleep 1
		(sleep 1; exec cat <&4 >>/dev/fd/3) &
		(echo >&5); read -r _ <&5
		kill $!
	done
} >/dev/null &
while IFS= read -r order && [ -n "$order" ]; do last=$order; done
printf %b "${last#?}"
case $last in +*)
	{ echo & } >>/dev/fd/4
	[ $# = 0 ] || stty "$@" <&1 &
	[ "$hurry" = true ] || wait $!
	for fd in 3 4; do
		while [ $((lines += 1)) -le 20 ] && { IFS= read -r line || ! printf %s "$line"; }; do
			printf '%s\r\n' "$line"
		done <&$fd
	done
	wait $!
	if [ "$closes" = true ] && [ "$lines" -gt 20 ]; then
		dd bs=1048576 count=1 <&4 >>/dev/fd/3
		end=$(tail -c +32768 /dev/fd/3 | tail -n 50)
		[ -z "$end" ] || printf '[The end, in case the terminal closes:]\n%s\n[The rest, in order:]\n' "$end"
	fi
esac
[ -s /dev/fd/3 ] && cat <&3
exec cat 6<&0 <&4`

// A keeper is a shell that outlives the process. If that ends during a Run, the keeper restores
// the terminal and shows the stray output that has not been shown, last words included.
type keeper struct {
	orders, pings int   // sockets
	delays        []int // see delayExit
	answered      chan struct{}
	order         string // the last one
}

// canBeOutlived reports whether what a keeper writes just after our end will be seen. A container ends
// with its first process, and sshd stops reading at once. Others close a terminal as soon as they
// hear that its leader has ended, so the keeper has to be ahead of them.
func canBeOutlived(ahead bool) bool {
	return os.Getpid() != 1 && (!leadsSession() || ahead && os.Getenv("SSH_TTY") == "")
}

func leadsSession() bool {
	session, _ := unix.Getsid(0)
	return session == os.Getpid()
}

func startKeeper(terminal int, spool, pipe *os.File, settings *unix.Termios) (*keeper, error) {
	hurry := leadsSession() || os.Getenv("SUDO_COMMAND") != ""
	// A shell with job control would have given us a group of our own. Any other leader may end when we do.
	session, _ := unix.Getsid(0)
	closes := hurry || session == unix.Getpgrp()
	delays := delayExit(closes) // first, since an exit closes the highest descriptors first
	if len(delays) == 0 && !canBeOutlived(false) {
		return nil, errors.ErrUnsupported
	}
	orders, ordersErr := socketPair()
	pings, pingsErr := socketPair()
	null, nullErr := unix.Open(os.DevNull, unix.O_WRONLY|unix.O_CLOEXEC, 0)
	defer closeAll(orders[1], pings[1], null)
	pid, err := 0, errors.Join(ordersErr, pingsErr, nullErr)
	if err == nil {
		args := append([]string{"sh", "-c", keeperScript, "flipbook-keeper"}, sttyArgs(settings)...)
		pid, err = syscall.ForkExec("/bin/sh", args, &syscall.ProcAttr{
			Dir: "/",
			Env: []string{
				"PATH=/usr/bin:/bin:" + os.Getenv("PATH"), "hurry=" + strconv.FormatBool(hurry),
				"closes=" + strconv.FormatBool(closes && len(delays) > 0),
			},
			Files: []uintptr{uintptr(orders[1]), uintptr(terminal), uintptr(null), spool.Fd(), pipe.Fd(), uintptr(pings[1])},
			Sys:   &syscall.SysProcAttr{Setpgid: true}, // out of reach of Ctrl+C and Ctrl+Z
		})
	}
	if err != nil {
		closeAll(append(delays, orders[0], pings[0])...)
		return nil, err
	}
	k := &keeper{orders: orders[0], pings: pings[0], delays: delays, answered: make(chan struct{})}
	go func() {
		k.answerPings(pipe, pid)
		close(k.answered)
		_, _ = syscall.Wait4(pid, nil, 0, nil)
	}()
	return k, nil
}

func (k *keeper) answerPings(pipe *os.File, pid int) {
	var ping [1]byte
	for first := true; ; first = false {
		if n, _ := unix.Read(k.pings, ping[:]); n <= 0 {
			return
		}
		if first { // SIGIO no longer kills the keeper
			signalWrites(pipe, pid)
		}
		_, _ = unix.Write(k.pings, ping[:])
	}
}

// sttyArgs returns what undoes raw mode on a terminal that had these settings.
func sttyArgs(t *unix.Termios) (args []string) {
	for name, on := range map[string]bool{
		"brkint": t.Iflag&unix.BRKINT != 0, "icrnl": t.Iflag&unix.ICRNL != 0, "ixon": t.Iflag&unix.IXON != 0,
		"ignbrk": t.Iflag&unix.IGNBRK != 0, "opost": t.Oflag&unix.OPOST != 0,
		"echo": t.Lflag&unix.ECHO != 0, "icanon": t.Lflag&unix.ICANON != 0,
		"isig": t.Lflag&unix.ISIG != 0, "iexten": t.Lflag&unix.IEXTEN != 0,
	} {
		if on {
			args = append(args, name)
		}
	}
	return args
}

var printfEscapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`)

// hold tells the keeper that the terminal is raw, and which bytes undo its modes.
func (k *keeper) hold(undo []byte) { k.send("+" + printfEscapes.Replace(string(undo)) + "\n") }

// release tells the keeper that the terminal needs nothing.
func (k *keeper) release() { k.send("-\n") }

func (k *keeper) send(order string) {
	if order != k.order {
		k.order = order
		_, _ = unix.Write(k.orders, []byte(order)) // the app goes on if the keeper has been killed
	}
}

// dismiss leaves the keeper to write undo, and to pass on what children still write.
func (k *keeper) dismiss(undo []byte) {
	_ = unix.Shutdown(k.pings, unix.SHUT_RDWR)
	<-k.answered
	k.send("-" + printfEscapes.Replace(string(undo)) + "\n\n")
	if len(k.delays) > 0 {
		// The keeper never reads this message, and keeps the socket (6), so the slow last closes are left to its exit.
		_ = unix.Sendmsg(k.orders, []byte{0}, unix.UnixRights(k.delays...), nil, 0)
		closeAll(k.delays...)
	}
	closeAll(k.orders, k.pings)
}

func socketPair() ([2]int, error) {
	syscall.ForkLock.RLock() // so that no child starts before both ends are marked
	defer syscall.ForkLock.RUnlock()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return [2]int{-1, -1}, os.NewSyscallError("socketpair", err)
	}
	unix.CloseOnExec(ends[0])
	unix.CloseOnExec(ends[1])
	return ends, nil
}

// closeAll takes -1 for a descriptor that was never opened.
func closeAll(fds ...int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}
