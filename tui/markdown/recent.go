package markdown

import "sync/atomic"

// recent remembers a layout at the latest widths. A scroll view tries two, and a resize compares two more.
type recent[K comparable, V any] struct {
	entries atomic.Pointer[[4]entry[K, V]]
}

type entry[K comparable, V any] struct {
	used  bool
	key   K
	value V
}

func (r *recent[K, V]) get(key K, compute func() V) V {
	kept := r.entries.Load()
	for i := 0; kept != nil && i < len(kept); i++ {
		if kept[i].used && kept[i].key == key {
			return kept[i].value
		}
	}
	entries := &[4]entry[K, V]{{true, key, compute()}}
	if kept != nil {
		copy(entries[1:], kept[:])
	}
	r.entries.Store(entries)
	return entries[0].value
}
