package child

import "golang.org/x/sys/unix"

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

func processes() []int {
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var pids []int
	for _, info := range infos {
		if pid := int(info.Proc.P_pid); pid > 0 { // to Getsid and Kill, 0 means ourselves
			pids = append(pids, pid)
		}
	}
	return pids
}

// DiscardInput drops the input that the program has not read.
func (p *Process) DiscardInput() {
	_ = control(p.slave, func(fd int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, unix.TCIFLUSH) })
}
