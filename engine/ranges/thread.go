package ranges

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// idleSleep is how long a thread with no task sleeps between syncs.
const idleSleep = time.Millisecond

// thread is a goroutine's workers: one for each channel that it serves.
//
// No thread may stop reading a depot while it waits. A full depot frees a slot
// only once all have read it, so the one that it waits for may be waiting for it.
type thread []*worker

// bind tells the workers which others to keep reading while they wait.
func (t thread) bind() {
	for _, w := range t {
		w.thread = t
	}
}

// await returns once a worker has what it needs.
func (t thread) await(w *worker, n need) Wait {
	if w.has(n) {
		return Wait{}
	}
	const (
		eagerSpins = 200
		nap        = 50 * time.Microsecond
	)
	start := time.Now()
	for spins := 0; !w.has(n); spins++ {
		for _, each := range t {
			each.drain()
		}
		// With more workers than cores, the one awaited may need this core.
		if spins < eagerSpins {
			runtime.Gosched()
		} else {
			time.Sleep(nap)
		}
	}
	return Wait{Time: time.Since(start)}
}

func (t thread) idle() {
	for _, w := range t {
		w.idle()
	}
}

// runOnThreads runs each worker's tasks on a goroutine of its own, and returns
// when all are done.
func (ch *channel) runOnThreads() {
	var (
		threads sync.WaitGroup
		busy    atomic.Int32
	)
	start, done := make(chan struct{}), make(chan struct{})
	busy.Store(int32(len(ch.workers)))
	for _, w := range ch.workers {
		threads.Go(func() {
			t := thread{w}
			t.bind()
			<-start
			w.work()
			if busy.Add(-1) == 0 {
				close(done)
			}
			for {
				select {
				case <-done:
					return
				case <-time.After(idleSleep):
					t.idle()
				}
			}
		})
	}
	close(start)
	threads.Wait()
}
