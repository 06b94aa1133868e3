// Package parallel shares numbered tasks among goroutines.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns a wanted number of goroutines, or for 0 one for each CPU.
func Threads(wanted int) int {
	if wanted > 0 {
		return wanted
	}
	return runtime.GOMAXPROCS(0)
}

// Crew runs one set of tasks at a time. It keeps no goroutine between them, so it
// needs no closing. The zero Crew is ready, and must not be copied once used.
type Crew struct {
	task          func(thread, i int)
	tasks         int
	next, threads atomic.Int64
	helpers       sync.WaitGroup
	help          func() // made once, so that Run allocates nothing
}

// Run calls task for each i below tasks, in no set order, and waits for them all.
// Thread is below threads, and tells apart the calls that may run at once.
func (c *Crew) Run(threads, tasks int, task func(thread, i int)) {
	if c.help == nil {
		c.help = func() {
			defer c.helpers.Done()
			c.work(int(c.threads.Add(1)))
		}
	}
	c.task, c.tasks = task, tasks
	c.next.Store(0)
	c.threads.Store(0)
	for range min(threads, tasks) - 1 {
		c.helpers.Add(1)
		go c.help()
	}
	c.work(0)
	c.helpers.Wait()
}

func (c *Crew) work(thread int) {
	for i := int(c.next.Add(1)) - 1; i < c.tasks; i = int(c.next.Add(1)) - 1 {
		c.task(thread, i)
	}
}
