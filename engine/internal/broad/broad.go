// Package broad finds which of many moving boxes touch. It is a hashed grid that
// is filled afresh each tick, and then read by any number of goroutines.
package broad

import (
	"math"
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
)

// mostCells is how many one box may be filed in. A larger one is a giant, which
// every query tries.
const mostCells = 64

// Index holds boxes, numbered in the order that they were added. The zero Index is empty.
type Index struct {
	items   []item
	giants  []int32
	starts  []int32 // by bucket, and one more: where its entries begin
	entries []entry
	shift   int // a cell is 1<<shift centimetres
}

type cell struct{ x, y int32 }

type item struct {
	box         geom.Box
	space       uint32
	first, last cell
}

type entry struct {
	cell cell
	item int32
}

// Reset empties the Index.
func (x *Index) Reset() { x.items = x.items[:0] }

// Add puts a box in. Boxes in different spaces never touch.
func (x *Index) Add(box geom.Box, space uint32) {
	x.items = append(x.items, item{box: box, space: space})
}

// Len returns how many boxes have been added.
func (x *Index) Len() int { return len(x.items) }

// Box returns what was added.
func (x *Index) Box(i int32) geom.Box { return x.items[i].box }

// Build must follow the last Add.
func (x *Index) Build() {
	x.chooseCell()
	buckets := 1 << bits.Len(uint(2*len(x.items)))
	x.starts, x.giants = slices.Grow(x.starts[:0], buckets+1)[:buckets+1], x.giants[:0]
	clear(x.starts)
	for i := range x.items {
		it := &x.items[i]
		if x.locate(it); it.cells() > mostCells {
			x.giants = append(x.giants, int32(i))
			continue
		}
		for c := range it.covered {
			x.starts[x.bucket(c, it.space)]++
		}
	}
	for b := range buckets {
		x.starts[b+1] += x.starts[b]
	}
	x.entries = slices.Grow(x.entries[:0], int(x.starts[buckets]))[:x.starts[buckets]]
	for i := len(x.items) - 1; i >= 0; i-- {
		if it := &x.items[i]; it.cells() <= mostCells {
			for c := range it.covered {
				b := x.bucket(c, it.space)
				x.starts[b]--
				x.entries[x.starts[b]] = entry{c, int32(i)}
			}
		}
	}
}

// chooseCell makes it two to four times the size of nine boxes in ten.
func (x *Index) chooseCell() {
	var counts [65]int
	for i := range x.items {
		b := &x.items[i].box
		counts[bits.Len64(uint64(b.Max.X-b.Min.X)|uint64(b.Max.Y-b.Min.Y))]++
	}
	x.shift = 0
	for within := 0; within*10 < len(x.items)*9; x.shift++ {
		within += counts[x.shift]
	}
	x.shift = max(x.shift, 4)
}

func (x *Index) locate(it *item) {
	of := func(cm float64) int32 { return int32(int64(math.Floor(cm)) >> x.shift) }
	it.first, it.last = cell{of(it.box.Min.X), of(it.box.Min.Y)}, cell{of(it.box.Max.X), of(it.box.Max.Y)}
}

func (it *item) cells() int64 { return int64(it.last.x-it.first.x+1) * int64(it.last.y-it.first.y+1) }

func (it *item) covered(yield func(cell) bool) {
	for y := it.first.y; y <= it.last.y; y++ {
		for x := it.first.x; x <= it.last.x; x++ {
			if !yield(cell{x, y}) {
				return
			}
		}
	}
}

func (x *Index) bucket(c cell, space uint32) uint32 {
	h := uint32(c.x)*0x9e3779b1 + uint32(c.y)*0x85ebca77 + space*0xc2b2ae3d
	return (h ^ h>>15) & uint32(len(x.starts)-2)
}

// Near appends the boxes that touch one, until found holds the most that it may.
func (x *Index) Near(found []int32, box geom.Box, space uint32, most int) []int32 {
	q := item{box: box, space: space}
	try := func(i int32) {
		if it := &x.items[i]; len(found) < most && it.space == space && it.box.Touches(&q.box) {
			found = append(found, i)
		}
	}
	if x.locate(&q); q.cells() > int64(len(x.items)) {
		for i := range int32(len(x.items)) {
			try(i)
		}
		return found
	}
	for _, i := range x.giants {
		try(i)
	}
	for c := range q.covered {
		b := x.bucket(c, space)
		for _, e := range x.entries[x.starts[b]:x.starts[b+1]] {
			if len(found) == most {
				return found
			}
			// Two boxes may share several cells; only the first of those counts.
			if first := x.items[e.item].first; e.cell == c && c == (cell{max(first.x, q.first.x), max(first.y, q.first.y)}) {
				try(e.item)
			}
		}
	}
	return found
}
