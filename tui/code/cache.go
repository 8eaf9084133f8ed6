package code

import "sync"

// A cache remembers what a slow function of its key gives. It holds two generations, each up to a
// weight in bytes, and what is used moves to the newer.
type cache[K comparable, V any] struct {
	mutex         sync.Mutex
	newer, older  map[K]V
	weight, limit int
}

const entryWeight = 64

func newCache[K comparable, V any](limit int) *cache[K, V] {
	return &cache[K, V]{newer: map[K]V{}, limit: limit}
}

func (c *cache[K, V]) get(key K, weight int, compute func() V) V {
	c.mutex.Lock()
	value, isNew := c.newer[key]
	old, isOld := c.older[key]
	c.mutex.Unlock()
	switch {
	case isNew:
		return value
	case isOld:
		value = old
	default:
		value = compute()
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.weight > c.limit {
		c.newer, c.older, c.weight = map[K]V{}, c.newer, 0
	}
	c.newer[key], c.weight = value, c.weight+weight+entryWeight
	return value
}
