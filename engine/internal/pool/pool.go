// Package pool holds many short lists that grow and shrink all the time. Each has
// little more room than it needs, and what one gives up the next takes, so a
// steady state allocates nothing.
package pool

import (
	"math/bits"
	"sync"
)

// Pool recycles the memory of lists. Goroutines may share it, but not a list. The
// zero Pool is ready.
type Pool[T any] struct {
	mu    sync.Mutex
	free  [128][][]T // by class
	spare int
}

const leastSpare = 64

// SetListCount says about how many lists there are, which bounds the spare ones.
func (p *Pool[T]) SetListCount(lists int) { p.spare = lists / 64 }

// grain is the step between capacities near n: four to each doubling.
func grain(n int) int { return 1 << max(bits.Len(uint(n))-3, 3) }

// class numbers a capacity that is a whole number of grains.
func class(capacity int) int {
	shift := bits.TrailingZeros(uint(grain(capacity)))
	return 4*(shift-3) + capacity>>shift
}

// Resize returns a list of length n that begins as this one does. The old one must not be used again.
func (p *Pool[T]) Resize(list []T, n int) []T {
	if room := cap(list) - n; room >= 0 && room <= 2*grain(n) {
		return list[:n]
	}
	return p.move(list, n)
}

func (p *Pool[T]) move(list []T, n int) (moved []T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	capacity := (n + grain(n) - 1) &^ (grain(n) - 1)
	free := &p.free[class(capacity)]
	if larger := &p.free[class(capacity)+1]; len(*larger) > len(*free) && n > 0 && len(*free) < leastSpare {
		free = larger // which evens the two out, so that neither runs dry
	}
	if len(*free) > 0 {
		last := len(*free) - 1
		moved = (*free)[last][:n]
		(*free)[last] = nil
		*free = (*free)[:last]
	} else {
		moved = make([]T, n, capacity)
	}
	copy(moved, list)

	if old := cap(list) &^ (grain(cap(list)) - 1); old > 0 && len(p.free[class(old)]) < leastSpare+p.spare {
		p.free[class(old)] = append(p.free[class(old)], list[:0:old])
	}
	return moved
}

// Insert puts an item in a list at an index.
func (p *Pool[T]) Insert(list []T, i int, item T) []T {
	if n := len(list); n < cap(list) {
		list = list[:n+1]
	} else {
		list = p.move(list, n+1)
	}
	copy(list[i+1:], list[i:])
	list[i] = item
	return list
}

// Delete takes out the item at an index.
func (p *Pool[T]) Delete(list []T, i int) []T {
	copy(list[i:], list[i+1:])
	return p.Resize(list, len(list)-1)
}

// Replace gives a list other items.
func (p *Pool[T]) Replace(list, items []T) []T {
	list = p.Resize(list[:0], len(items))
	copy(list, items)
	return list
}

// ResetBuffer empties a buffer that is filled on each tick. It lets go of one that is far
// larger than was last needed, as after the tick on which everyone enters.
func ResetBuffer[T any](buffer []T, needed int) []T {
	if cap(buffer) > 8*needed+1024 {
		return make([]T, 0, 2*needed)
	}
	return buffer[:0]
}

// Prefetch reads the start of a list into the cache. A loop of these has many misses
// in flight at once, where the work that follows would wait for each in turn. The
// result must be stored somewhere, or the compiler drops the reads.
func Prefetch[T ~int32 | ~uint32](list []T) (sum T) {
	const perLine, most = 16, 128
	for i := 0; i < min(len(list), most); i += perLine {
		sum += list[i]
	}
	if len(list) > 0 {
		sum += list[len(list)-1]
	}
	return sum
}
