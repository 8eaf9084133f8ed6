package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// historyLength is how many samples, one a second, are kept.
const historyLength = 61

// A history is samples, oldest first.
type history []float64

func (h history) last() float64 { return h[len(h)-1] }

func (h history) with(value int) history {
	return append(slices.Clone(h[max(len(h)+1-historyLength, 0):]), float64(value))
}

type service struct {
	name       string
	usualRate  int
	usualDelay int
	load       int // in percent of the usual

	rate, median, tail history // requests a second, and their latency in milliseconds
}

func (s service) cpu() int    { return min(s.load/2, 100) }
func (s service) memory() int { return 25 + s.load/5 + len(s.name) }
func (s service) busy() bool  { return s.load > 130 }

func (s service) report() string {
	return fmt.Sprintf("In the last minute it served %.0f to %.0f requests a second, and its p99 peaked at %.0f ms.",
		slices.Min(s.rate), slices.Max(s.rate), slices.Max(s.tail))
}

// A fleet is a seeded simulation, so every run shows the same numbers.
type fleet struct {
	services         []service
	rate, tail, busy history
	random           rand.PCG
}

func newFleet() fleet {
	f := fleet{random: *rand.NewPCG(7, 11)}
	for name := range strings.FieldsSeq("gateway auth search checkout payments catalog images inventory mailer ratings shipping billing") {
		f.services = append(f.services, service{name: name, usualRate: 40 + f.upTo(900), usualDelay: 8 + f.upTo(70), load: 50 + f.upTo(100)})
	}
	for range historyLength {
		f = f.next()
	}
	return f
}

func (f *fleet) upTo(n int) int { return int(f.random.Uint64() % uint64(n+1)) }

// next returns the fleet a second later.
func (f fleet) next() fleet {
	f.services = slices.Clone(f.services)
	var total, slowest, busy int
	for i := range f.services {
		s := &f.services[i]
		s.load = min(max(s.load+f.upTo(20)-10+(100-s.load)/50, 20), 200)
		rate, median := s.usualRate*s.load/100, s.usualDelay*(100+s.load)/200
		tail := median + s.usualDelay*s.load*(s.load+f.upTo(20))/5000
		s.rate, s.median, s.tail = s.rate.with(rate), s.median.with(median), s.tail.with(tail)
		total, slowest = total+rate, max(slowest, tail)
		if s.busy() {
			busy++
		}
	}
	f.rate, f.tail, f.busy = f.rate.with(total), f.tail.with(slowest), f.busy.with(busy)
	return f
}
