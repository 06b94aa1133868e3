// Package buffer provides double buffering.
package buffer

import "slices"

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

// Front returns what the last job wrote. The caller must not write to it.
func (d *Double[T]) Front() []T { return d.sides[d.front] }

// Back returns the buffer that a job must fill.
func (d *Double[T]) Back() []T { return d.sides[1-d.front] }

// Swap ends a job: the back buffer becomes the front buffer.
func (d *Double[T]) Swap() { d.front, d.swaps = 1-d.front, d.swaps+1 }

// Pass ends a job that had nothing to write. Side changes as it does after Swap, but the same
// memory stays in front, which saves a copy.
func (d *Double[T]) Pass() { d.swaps++ }

// Side returns which buffer is in front: 0 or 1.
func (d *Double[T]) Side() int { return d.swaps % 2 }
