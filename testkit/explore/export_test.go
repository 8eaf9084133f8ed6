package explore

import "time"

// Patience sets how long a step may take.
func Patience(d time.Duration) Option { return func(c *config) { c.patience = d } }
