package broad

import (
	"math"
	"math/bits"
)

// shortList is the neighbours of a box that has only a few.
type shortList struct {
	count int32 // or unknown, if Screen could not find them
	items [maxListed]int32
}

const (
	maxListed = 3
	unknown   = -1
)

const (
	window  = 4  // how many entries are compared at once
	maxRows = 3  // how many rows a query for a box that fits a cell can cover
	maxRun  = 16 // a row with more entries is too crowded to be worth screening
)

// Screen lists the neighbours of the boxes in one part of the index that have only a few, for
// Screened to return. That is most boxes, even in a dense crowd. It goes through the boxes in the
// order of their buckets, so it reads memory in sequence, where a query for each box would miss the
// cache. Goroutines may screen different parts at the same time, once every part has been filled.
func (x *Index) Screen(part int) {
	first, end := x.entriesOf(part)
	for i := first; i < end; i++ {
		if r := &x.entries[i]; x.fitsCell(r) && !x.listNeighbours(i) {
			x.lists[r.item].count = unknown
		}
	}
}

// Screened reports whether Screen found the Neighbours of box number i. If so, they are the first count
// of the items, which are valid until the next Set. Every part must have been screened.
func (x *Index) Screened(i int32) (items *[maxListed]int32, count int, found bool) {
	list := &x.lists[i]
	return &list.items, int(list.count), list.count != unknown
}

// listNeighbours fills in the list of an entry, and reports false if that needs a full search.
//
// It compares whole windows of entries, so that the CPU can predict its loops. An entry past the end
// of a row does no harm, since it counts only if it does touch.
func (x *Index) listNeighbours(entry int) bool {
	var (
		r        = &x.entries[entry]
		c        = x.cellsOf(r, x.widestCm)
		firsts   [maxRows]int // the first entry of each row
		touching uint64       // maxRun bits for each row
	)
	for row := range c.top - c.bottom + 1 {
		bucket := x.bucket(c.left, c.bottom+row, r.space)
		if bucket+c.columns() >= len(x.starts) { // the row wraps around the table
			return false
		}
		first, end := int(x.starts[bucket]), int(x.starts[bucket+c.columns()])
		if end-first > maxRun || first+maxRun > len(x.entries) {
			return false
		}
		set := r.windowMask(x.entries[first:])
		for at := window; at < end-first; at += window {
			set |= r.windowMask(x.entries[first+at:]) << (at & 63)
		}
		set &^= 1 << min(uint(entry-first), 63)
		firsts[row], touching = first, touching|set<<(row*maxRun&63)
	}
	if touching != 0 && !x.listTouching(r, touching, &firsts) {
		return false
	}
	for _, i := range x.oversized {
		if r.overlap(&x.rects[i]) != 0 {
			return false
		}
	}
	return true
}

// listTouching lists the entries whose bits are set. It reports false if they are too many, or if an
// entry needs the exact test or is there twice.
func (x *Index) listTouching(r *rect, set uint64, firsts *[maxRows]int) bool {
	var count, a, b, c int32 = 0, math.MaxInt32, math.MaxInt32, math.MaxInt32
	for ; set != 0; set &= set - 1 {
		bit := uint(bits.TrailingZeros64(set))
		other := &x.entries[firsts[bit/maxRun]+int(bit%maxRun)]
		if other.space != r.space {
			continue
		}
		item := other.item
		if count == maxListed || item == a || item == b || !x.surelyTouch(r, other) {
			return false
		}
		a, b, c = min(a, item), min(b, max(a, item)), max(b, item) // an insertion sort with no branch
		count++
	}
	list := &x.lists[r.item]
	list.count, list.items[0], list.items[1], list.items[2] = count, a, b, c
	return true
}

// windowMask is overlapMask for one window of entries.
func (r *rect) windowMask(entries []rect) uint64 {
	e := (*[window]rect)(entries)
	return r.overlap(&e[0]) + 2*(r.overlap(&e[1])+2*(r.overlap(&e[2])+2*r.overlap(&e[3])))
}

// surelyTouch reports whether two boxes overlap by more than their rounding could account for.
func (x *Index) surelyTouch(a, b *rect) bool {
	const one = 1<<32 + 1
	inner := rect{min: a.min + one, max: a.max - one}
	h, k := x.heights[a.item], x.heights[b.item]
	return inner.overlap(b) != 0 && h.low < k.high && k.low < h.high
}
