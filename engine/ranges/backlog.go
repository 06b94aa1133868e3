package ranges

import (
	"sync"
	"sync/atomic"
)

// backlog counts the work that has been accepted but not finished. Unlike a
// sync.WaitGroup, it may grow from zero while a goroutine is waiting.
type backlog struct {
	count atomic.Int64
	mu    sync.Mutex
	empty sync.Cond
}

func (b *backlog) add() { b.count.Add(1) }

func (b *backlog) done() {
	if b.count.Add(-1) == 0 {
		b.mu.Lock()
		b.empty.Broadcast()
		b.mu.Unlock()
	}
}

func (b *backlog) wait() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.count.Load() > 0 {
		b.empty.Wait()
	}
}
