package clock_test

import (
	"fmt"
	"time"

	"github.com/flipbook/flipbook/clock"
)

func ExampleManualClock() {
	var c clock.ManualClock
	c.Every(100*time.Millisecond, func() { fmt.Println(c.Now().Format("05.000")) })
	c.Advance(300 * time.Millisecond)
	// Output:
	// 00.100
	// 00.200
	// 00.300
}
