// Package parallel runs numbered tasks on several goroutines.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Threads returns wanted, or the number of CPUs if wanted is 0.
func Threads(wanted int) int {
	if wanted > 0 {
		return wanted
	}
	return runtime.GOMAXPROCS(0)
}

// spinTime is how long an idle worker polls for more tasks before it exits. Waking a sleeping CPU
// can take longer than a job, and one job usually follows another.
const spinTime = 500 * time.Microsecond

// Pool is a worker pool that runs one set of tasks at a time. Its goroutines exit by themselves,
// so it does not need to be closed. The zero Pool is ready to use, and must not be copied after
// use.
type Pool struct {
	task func(thread, i int) // read only after claiming a task, so Run has not returned

	unclaimed  atomic.Uint64 // the range of unclaimed tasks: first in the low 32 bits, end in the high 32
	unfinished atomic.Int64
	workers    []*worker

	ranges struct { // the arguments of RunRanges
		items int
		task  func(first, end int)
		run   func(thread, i int) // made once, so that RunRanges allocates nothing
	}
}

type worker struct {
	running atomic.Bool
	run     func() // made once, so that Run allocates nothing
}

// Run calls task for each i in [0, tasks), in any order, and waits for all the calls. Calls that
// run at the same time get different thread numbers. The thread number is 0 if threads is 1, and
// is otherwise less than the largest threads that this Pool has ever been given.
func (p *Pool) Run(threads, tasks int, task func(thread, i int)) {
	if min(threads, tasks) <= 1 {
		for i := range tasks {
			task(0, i)
		}
		return
	}
	p.task = task
	p.unfinished.Store(int64(tasks))
	p.unclaimed.Store(uint64(tasks) << 32)
	for i := range min(threads, tasks) - 1 {
		if i == len(p.workers) {
			w := &worker{}
			w.run = func() { p.spin(i+1, w) }
			p.workers = append(p.workers, w)
		}
		if w := p.workers[i]; !w.running.Swap(true) {
			go w.run()
		}
	}
	p.runTasks(0)
	for p.unfinished.Load() > 0 {
		runtime.Gosched()
	}
}

// RunRanges is like Run, for many small items: it calls task for consecutive ranges that cover [0, items).
func (p *Pool) RunRanges(threads, items int, task func(first, end int)) {
	const size = 2048
	if p.ranges.items, p.ranges.task = items, task; p.ranges.run == nil {
		p.ranges.run = func(_, i int) { p.ranges.task(i*size, min((i+1)*size, p.ranges.items)) }
	}
	p.Run(threads, (items+size-1)/size, p.ranges.run)
}

func (p *Pool) spin(thread int, w *worker) {
	defer w.running.Store(false)
	for since := time.Now(); time.Since(since) < spinTime; runtime.Gosched() {
		if p.runTasks(thread) {
			since = time.Now()
		}
	}
}

// runTasks runs tasks until none is left, and reports whether it ran any. Even threads take tasks
// from the start of the range and odd threads from the end, so a thread mostly gets the data that
// is still in its cache from the last Run.
func (p *Pool) runTasks(thread int) (found bool) {
	for {
		span := p.unclaimed.Load()
		first, end := uint32(span), uint32(span>>32)
		if first == end {
			return found
		}
		i, rest := first, span+1
		if thread%2 == 1 {
			i, rest = end-1, span-1<<32
		}
		if p.unclaimed.CompareAndSwap(span, rest) {
			p.task(thread, int(i))
			p.unfinished.Add(-1)
			found = true
		}
	}
}
