// Package pool is a size-class allocator for many short lists that often grow and shrink. Each
// list has only a little spare capacity, and memory that one list releases is reused for another,
// so a steady state allocates nothing.
package pool

import (
	"math/bits"
	"sync"
)

// Pool recycles the memory of lists. Goroutines may share a Pool, but not a list. The zero Pool is
// ready to use.
type Pool[T any] struct {
	mu             sync.Mutex
	free           [128][][]T // by size class
	extraFreeLists int
}

const minFreeLists = 64

// SetListCount says about how many lists are in use. This limits how many free lists are kept.
func (p *Pool[T]) SetListCount(lists int) { p.extraFreeLists = lists / 64 }

// sizeStep returns the step between the size classes near n. There are four classes for each
// doubling.
func sizeStep(n int) int { return 1 << max(bits.Len(uint(n))-3, 3) }

// sizeClass returns the class of a capacity, which must be a multiple of its sizeStep.
func sizeClass(capacity int) int {
	shift := bits.TrailingZeros(uint(sizeStep(capacity)))
	return 4*(shift-3) + capacity>>shift
}

// Resize returns a list of length n that starts with the items of list. The old list must not be
// used again.
func (p *Pool[T]) Resize(list []T, n int) []T {
	if room := cap(list) - n; room >= 0 && room <= 2*sizeStep(n) {
		return list[:n]
	}
	return p.reallocate(list, n)
}

func (p *Pool[T]) reallocate(list []T, n int) (moved []T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	capacity := (n + sizeStep(n) - 1) &^ (sizeStep(n) - 1)
	free := &p.free[sizeClass(capacity)]
	if larger := &p.free[sizeClass(capacity)+1]; len(*larger) > len(*free) && n > 0 && len(*free) < minFreeLists {
		free = larger // take from the fuller class, so that neither class runs out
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

	if old := cap(list) &^ (sizeStep(cap(list)) - 1); old > 0 && len(p.free[sizeClass(old)]) < minFreeLists+p.extraFreeLists {
		p.free[sizeClass(old)] = append(p.free[sizeClass(old)], list[:0:old])
	}
	return moved
}

// Insert puts an item in a list at an index.
func (p *Pool[T]) Insert(list []T, i int, item T) []T {
	if n := len(list); n < cap(list) {
		list = list[:n+1]
	} else {
		list = p.reallocate(list, n+1)
	}
	copy(list[i+1:], list[i:])
	list[i] = item
	return list
}

// Delete removes the item at an index.
func (p *Pool[T]) Delete(list []T, i int) []T {
	copy(list[i:], list[i+1:])
	return p.Resize(list, len(list)-1)
}

// Replace replaces the contents of a list with a copy of items.
func (p *Pool[T]) Replace(list, items []T) []T {
	list = p.Resize(list[:0], len(items))
	copy(list, items)
	return list
}

// Grow is like [slices.Grow], but it at least doubles a buffer that is too small. append grows a large
// slice in smaller steps, and would copy the million events of a large first tick about five times.
func Grow[T any](buffer []T, n int) []T {
	if len(buffer)+n <= cap(buffer) {
		return buffer
	}
	return append(make([]T, 0, max(2*cap(buffer), len(buffer)+n)), buffer...)
}

// ResetBuffer empties a buffer that is refilled on each tick. It releases a buffer that is much
// larger than needed, for example after the first tick, when every pair enters.
func ResetBuffer[T any](buffer []T, needed int) []T {
	if cap(buffer) > 8*needed+1024 {
		return make([]T, 0, 2*needed)
	}
	return buffer[:0]
}
