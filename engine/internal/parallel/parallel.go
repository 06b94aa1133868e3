// Package parallel shares numbered tasks among goroutines.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Threads returns a wanted number of goroutines, or for 0 one for each CPU.
func Threads(wanted int) int {
	if wanted > 0 {
		return wanted
	}
	return runtime.GOMAXPROCS(0)
}

// linger is how long a helper looks for more work before it ends. Waking a sleeping
// CPU can take longer than a job, and jobs come in chains.
const linger = 500 * time.Microsecond

// Pool runs one set of tasks at a time. Its goroutines end by themselves, so it needs
// no closing. The zero Pool is ready, and must not be copied once used.
type Pool struct {
	task func(thread, i int) // read only while holding a task, so Run cannot have returned

	unclaimed  atomic.Uint64 // the first, and above it the end
	unfinished atomic.Int64
	helpers    []*helper
}

type helper struct {
	running atomic.Bool
	run     func() // made once, so that Run allocates nothing
}

// Run calls task for each i below tasks, in no set order, and waits for them all.
// Thread tells apart the calls that may run at once. It is 0 if threads is 1, and
// otherwise below the most threads that this Pool has been given.
func (c *Pool) Run(threads, tasks int, task func(thread, i int)) {
	if min(threads, tasks) <= 1 {
		for i := range tasks {
			task(0, i)
		}
		return
	}
	c.task = task
	c.unfinished.Store(int64(tasks))
	c.unclaimed.Store(uint64(tasks) << 32)
	for i := range min(threads, tasks) - 1 {
		if i == len(c.helpers) {
			h := &helper{}
			h.run = func() { c.help(i+1, h) }
			c.helpers = append(c.helpers, h)
		}
		if h := c.helpers[i]; !h.running.Swap(true) {
			go h.run()
		}
	}
	c.work(0)
	for c.unfinished.Load() > 0 {
		runtime.Gosched()
	}
}

func (c *Pool) help(thread int, h *helper) {
	defer h.running.Store(false)
	for since := time.Now(); time.Since(since) < linger; runtime.Gosched() {
		if c.work(thread) {
			since = time.Now()
		}
	}
}

// work does tasks until there are none, and reports whether it found any. Threads work
// in from the two ends, so each mostly meets the data that its cache has from the last Run.
func (c *Pool) work(thread int) (found bool) {
	for {
		span := c.unclaimed.Load()
		first, end := uint32(span), uint32(span>>32)
		if first == end {
			return found
		}
		i, rest := first, span+1
		if thread%2 == 1 {
			i, rest = end-1, span-1<<32
		}
		if c.unclaimed.CompareAndSwap(span, rest) {
			c.task(thread, int(i))
			c.unfinished.Add(-1)
			found = true
		}
	}
}
