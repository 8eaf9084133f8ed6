//go:build linux || darwin

package child

import (
	"io"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// members returns the processes of a session. A shell gives each job a process group of its own, so
// signalling the leader's group would miss them.
func members(sid int) (pids []int) {
	for _, pid := range processes() {
		if s, err := unix.Getsid(pid); err == nil && s == sid {
			pids = append(pids, pid)
		}
	}
	return pids
}

// killSession kills every process in a session.
func killSession(sid int) {
	killed := map[int]bool{}
	for before := -1; len(killed) > before; { // one may fork while we look
		before = len(killed)
		for _, pid := range members(sid) {
			killed[pid] = true
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	}
}

// tetherScript ends the session $1 if its input closes without a line, as it does when this process
// dies. Without /proc it finds only the leader's process group.
const tetherScript = `read -r _ && exit
sid=$1
signal() {
	signal=$1
	kill -s $signal -- -$sid
	for stat in /proc/[0-9]*/stat; do
		read -r line <$stat && set -- ${line##*) } && [ "$4" = $sid ] && kill -s $signal ${line%% *}
	done
}
signal HUP; sleep 0.25; signal KILL; signal KILL`

// tether starts a shell that ends a session if this process dies. Call end when the leader has exited.
func tether(sid int) (end func()) {
	watcher := exec.Command("/bin/sh", "-c", tetherScript, "flipbook-tether", strconv.Itoa(sid))
	watcher.Dir, watcher.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true} // out of reach of our terminal's signals
	orders, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	return func() {
		if left := members(sid); left != nil {
			for _, pid := range left {
				_ = unix.Kill(pid, unix.SIGHUP)
			}
			time.Sleep(grace)
			killSession(sid)
		}
		if err == nil { // on a system with no shell, a crash leaves only the hangup
			_, _ = io.WriteString(orders, "\n")
			_ = watcher.Wait()
		}
	}
}
