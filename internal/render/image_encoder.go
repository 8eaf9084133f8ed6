package render

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"weak"

	"github.com/flipbook/flipbook/internal/grid"
)

// What an encoder keeps of the sequences that have been sent.
const (
	maxCachedBytes = 32 << 20
	cacheOverhead  = 4 << 10 // charged for each, which bounds their number
)

// A job is a patch to encode.
type job struct {
	patch
	format format
}

// A format is a way to encode a patch. It is comparable.
type format interface{ encode(patch) encoding }

// A jobKey names a job's result without keeping its picture alive.
type jobKey struct {
	image  weak.Pointer[grid.Image]
	tiles  image.Rectangle
	format format
}

func (j job) key() jobKey { return jobKey{weak.Make(j.image), j.tiles, j.format} }

// An encoding is a job's result.
type encoding struct {
	data    []byte
	opaque  []bool      // of Sixel, by cell in reading order: every pixel of it is painted
	lastRow []grid.Cell // of Sixel for tmux: the text to put under its last row of cells
	used    int         // when it was last asked for
}

func (j job) run() encoding { return j.format.encode(j.patch) }

// An encoder scales and encodes pictures, and remembers the results. With a ready function it does so on
// a goroutine that lives only while there is work.
type encoder struct {
	mu      sync.Mutex
	ready   func()
	queue   []job
	idle    chan struct{}           // closed when the goroutine ends; nil if there is none
	latest  map[image.Rectangle]job // the last to finish for each place that waits
	taken   []job                   // those of latest that have been shown
	failure error                   // a panic in the app's image

	cache       map[jobKey]encoding
	bytes, time int
}

// EncodeInBackground makes Frame leave out the pictures that are not yet encoded, so that it never waits
// for one. Another goroutine calls ready, which must not block, when it is worth calling Frame again.
func (r *Renderer) EncodeInBackground(ready func()) {
	e := &r.images.encoder
	e.mu.Lock()
	defer e.mu.Unlock()
	e.ready = ready
}

// StopEncoding undoes [Renderer.EncodeInBackground]: ready is not called again. It returns a channel that is
// closed when the picture in hand is finished, or nil if there is none.
func (r *Renderer) StopEncoding() <-chan struct{} {
	e := &r.images.encoder
	e.mu.Lock()
	defer e.mu.Unlock()
	e.ready, e.queue = nil, nil
	return e.idle
}

// inBackground reports whether a later frame can be counted on to show what this one leaves out.
func (e *encoder) inBackground() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.ready != nil
}

// get returns the result of j, unless that has to be made in the background.
func (e *encoder) get(j job) (encoding, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.failure; err != nil {
		e.failure = nil
		panic(err) // here, where the terminal can be restored
	}
	key := j.key()
	result, ok := e.cache[key]
	if !ok && e.ready != nil {
		return encoding{}, false
	}
	if !ok {
		result = j.run()
	}
	e.store(key, result)
	return result, true
}

// finishedAt returns the last job that has finished for a place, until the next request.
func (e *encoder) finishedAt(cells image.Rectangle) (job, encoding, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	j, ok := e.latest[cells]
	if !ok {
		return job{}, encoding{}, false
	}
	e.taken = append(e.taken, j)
	result, ok := e.cache[j.key()]
	return j, result, ok
}

// request replaces the jobs that wait. A place keeps its turn, so that one animation cannot hold up the rest.
func (e *encoder) request(jobs []job) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(jobs) == 0 {
		e.queue, e.latest, e.taken = nil, nil, nil
		return
	}
	lead, latest := map[image.Rectangle]int{}, map[image.Rectangle]job{}
	for i, j := range e.queue {
		lead[j.cells()] = len(e.queue) - i
	}
	for _, j := range jobs {
		if done, ok := e.latest[j.cells()]; ok && !slices.Contains(e.taken, done) {
			latest[j.cells()] = done
		}
	}
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(lead[b.cells()], lead[a.cells()]) })
	e.queue, e.latest, e.taken = jobs, latest, nil
	if e.idle == nil {
		e.idle = make(chan struct{})
		go e.work()
	}
}

func (e *encoder) work() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for len(e.queue) > 0 {
		j := e.queue[0]
		e.queue = e.queue[1:]
		if _, done := e.cache[j.key()]; !done {
			e.mu.Unlock()
			result, err := j.runGuarded()
			e.mu.Lock()
			e.store(j.key(), result)
			if e.failure = cmp.Or(e.failure, err); e.latest != nil {
				e.latest[j.cells()] = j
			}
		}
		if e.ready != nil {
			e.ready()
		}
	}
	close(e.idle)
	e.idle, e.queue = nil, nil
}

func (j job) runGuarded() (result encoding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("reading an image's pixels: %v\n%s", cause, debug.Stack())
		}
	}()
	return j.run(), nil
}

// store makes result the most recent entry of the cache, and when that is full drops the older half.
func (e *encoder) store(key jobKey, result encoding) {
	cost := func(entry encoding) int { return len(entry.data) + len(entry.opaque) + cacheOverhead }
	if e.cache == nil {
		e.cache = map[jobKey]encoding{}
	}
	if _, ok := e.cache[key]; !ok {
		e.bytes += cost(result)
	}
	e.time++
	result.used = e.time
	e.cache[key] = result
	if e.bytes <= maxCachedBytes {
		return
	}
	oldestFirst := slices.SortedFunc(maps.Keys(e.cache), func(a, b jobKey) int { return cmp.Compare(e.cache[a].used, e.cache[b].used) })
	for _, old := range oldestFirst {
		if old != key && e.bytes > maxCachedBytes/2 {
			e.bytes -= cost(e.cache[old])
			delete(e.cache, old)
		}
	}
}
