package ranges

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// idleSleep is how long a thread with no task sleeps between syncs.
const idleSleep = time.Millisecond

// thread is the workers that one goroutine runs: one worker for each of its channels.
//
// A thread must keep reading all its depots while it waits. A depot frees a slot only
// after every worker has read the slot. If thread X stopped reading while it waited
// for thread Y, then Y could be waiting for a free slot, and the two would deadlock.
type thread []*worker

// bind tells each worker which thread it belongs to.
func (t thread) bind() {
	for _, w := range t {
		w.thread = t
	}
}

// spinUntil waits until done returns true, and returns how long that took.
func (t thread) spinUntil(done func() bool) Wait {
	const (
		spinsBeforeSleep = 200
		sleep            = 50 * time.Microsecond
	)
	start := time.Now()
	for spins := 0; !done(); spins++ {
		for _, w := range t {
			w.syncWritten()
		}
		// With more workers than cores, the awaited worker may need this core.
		if spins < spinsBeforeSleep {
			runtime.Gosched()
		} else {
			time.Sleep(sleep)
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
// when all the tasks are done.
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
			w.runTasks()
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
