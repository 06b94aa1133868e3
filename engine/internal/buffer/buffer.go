// Package buffer provides double buffering. Its read-only and write-only types let a job's
// signature show what the job may read and what it may write.
package buffer

import "slices"

// View is a slice that can only be read.
type View[T any] struct{ items []T }

// Read returns a View of items.
func Read[T any](items []T) View[T] { return View[T]{items} }

// Len returns how many items there are.
func (v View[T]) Len() int { return len(v.items) }

// At returns a copy of one item.
func (v View[T]) At(i int32) T { return v.items[i] }

// Span is a part of a back buffer, which can only be written.
type Span[T any] struct {
	items []T
	first int32
}

// Set writes one item, by its index in the whole buffer. It panics if the index
// belongs to another Span.
func (s Span[T]) Set(i int32, item T) { s.items[i-s.first] = item }

// Double is a front buffer to read and a back buffer to write. The zero Double is empty.
type Double[T any] struct {
	sides [2][]T
	front int
	swaps int
}

// Reset makes room for n items, and puts the first side in front.
func (d *Double[T]) Reset(n int) {
	for i, side := range d.sides {
		d.sides[i] = slices.Grow(side[:0], n)[:n]
	}
	d.front, d.swaps = 0, 0
}

// Front returns what the last job wrote.
func (d *Double[T]) Front() View[T] { return View[T]{d.sides[d.front]} }

// Back returns the items in [first, last) to write. They start as a copy of the front buffer.
func (d *Double[T]) Back(first, last int32) Span[T] {
	back := d.sides[1-d.front][first:last]
	copy(back, d.sides[d.front][first:last])
	return Span[T]{back, first}
}

// Swap ends a job: the back buffer becomes the front buffer.
func (d *Double[T]) Swap() { d.front, d.swaps = 1-d.front, d.swaps+1 }

// Pass ends a job that had nothing to write. Side changes as it does after Swap, but the same
// memory stays in front, which saves a copy.
func (d *Double[T]) Pass() { d.swaps++ }

// Side returns which buffer is in front: 0 or 1.
func (d *Double[T]) Side() int { return d.swaps % 2 }
