// Package depot is the DataDepot: the one ordered queue through which a
// worker's changes reach every replica.
//
// It is a bounded, multi-producer broadcast ring buffer that is built on atomics and
// never blocks. Callers ask whether a slot is ready and do their own waiting, so the
// same code serves simulated workers and goroutines.
package depot

import "sync/atomic"

// Index numbers the actions, from 1. A reader's SyncIndex is the last Index that
// it has read. A writer's PropagateIndex is the Index that it has reserved.
type Index int64

// Depot delivers every value to a fixed number of readers, in the same order for each.
type Depot[T any] struct {
	slots   []slot[T]
	readers int32
	head    atomic.Int64 // the last Index reserved
	freed   atomic.Int64 // the last Index that every reader has read
}

type slot[T any] struct {
	written atomic.Int64 // the Index of value
	unread  atomic.Int32 // how many readers have not read value yet
	value   T
}

// New returns an empty Depot whose first Index is head+1.
func New[T any](capacity, readers int, head Index) *Depot[T] {
	d := &Depot[T]{slots: make([]slot[T], capacity), readers: int32(readers)}
	d.head.Store(int64(head))
	d.freed.Store(int64(head))
	return d
}

// Capacity is how many values may be written and not yet freed.
func (d *Depot[T]) Capacity() int { return len(d.slots) }

// Head returns the last Index reserved.
func (d *Depot[T]) Head() Index { return Index(d.head.Load()) }

// Freed returns the last Index that every reader has read.
func (d *Depot[T]) Freed() Index { return Index(d.freed.Load()) }

// Reserve returns the next Index. The caller must Write that Index, because readers
// cannot read past it until then.
func (d *Depot[T]) Reserve() Index { return Index(d.head.Add(1)) }

// HasRoom reports whether the slot of a reserved Index is free to Write.
func (d *Depot[T]) HasRoom(i Index) bool { return i-d.Freed() <= Index(len(d.slots)) }

// Write fills a reserved slot. HasRoom must be true for i.
func (d *Depot[T]) Write(i Index, value T) {
	s := d.slot(i)
	s.value = value
	s.unread.Store(d.readers)
	s.written.Store(int64(i))
}

// Written reports whether i can be read. The caller must not have read i already.
func (d *Depot[T]) Written(i Index) bool { return Index(d.slot(i).written.Load()) == i }

// Read returns the value at i, which must be Written. Each reader must read each Index
// exactly once, in order. The last reader frees the slot.
func (d *Depot[T]) Read(i Index) T {
	s := d.slot(i)
	value := s.value
	if s.unread.Add(-1) == 0 {
		// The last reader of i stores this before it reads i+1, so freed never decreases.
		d.freed.Store(int64(i))
	}
	return value
}

func (d *Depot[T]) slot(i Index) *slot[T] { return &d.slots[i%Index(len(d.slots))] }
