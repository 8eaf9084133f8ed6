// Package jobcontrol returns a process to the shell that started it, and waits for the terminal again.
package jobcontrol

import "time"

// SignalLag is far longer than a signal takes to reach its channel.
const SignalLag = 250 * time.Millisecond
