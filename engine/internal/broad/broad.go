// Package broad is a broad phase: it finds which of many moving boxes touch. It is a spatial hash
// that is rebuilt on each tick, and then read by any number of goroutines.
//
// A box that is no larger than a cell is stored once, in the cell of its minimum corner. To make
// up for that, a query extends towards the minimum by the width of the widest such box. The cells
// of a row are next to each other in memory, so a query reads only two or three contiguous ranges.
package broad

import (
	"math"
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
)

// maxCells is how many cells a large box may be stored in. A box that covers more cells is
// oversized, and every query tests it.
const maxCells = 64

// Index holds numbered boxes. The zero Index is empty.
type Index struct {
	items     []item
	rects     []rect // by item
	oversized []int32
	starts    []int32 // by bucket: the index of its first entry; the last element is the total
	entries   []entry
	shift     int   // a cell is 1<<shift centimetres
	widestCm  int32 // the longest side of the boxes that are stored once
}

type item struct {
	box   geom.Box
	space uint32
}

// rect is a box seen from above, in whole centimetres. If two boxes touch, their rects touch too.
type rect struct {
	x0, y0, x1, y1 int32
	space          uint32
}

type entry struct {
	x0, y0, x1, y1 int32
	item           int32
}

func (r *rect) set(b *geom.Box, space uint32) {
	const far = 1<<30 - 1 // so that differences fit in an int32
	clamp := func(cm float64) int32 { return int32(min(max(int64(cm), -far), far)) }
	r.x0 = clamp(b.Min.X)
	r.y0 = clamp(b.Min.Y)
	r.x1 = clamp(b.Max.X)
	r.y1 = clamp(b.Max.Y)
	r.space = space
}

func (r *rect) sideCm() int32 { return max(r.x1-r.x0, r.y1-r.y0) }

// overlapMask returns a bit for each of up to 64 entries. The bit is set if r touches the entry
// and the entry's item is not except. The test has no branch for the CPU to mispredict.
func (r *rect) overlapMask(entries []entry, except int32) (set uint64) {
	for i := len(entries) - 1; i >= 0; i-- {
		e := &entries[i]
		apart := (r.x1 - e.x0) | (e.x1 - r.x0) | (r.y1 - e.y0) | (e.y1 - r.y0) | ^((e.item - except) | (except - e.item))
		set = 2*set + uint64(uint32(^apart)>>31)
	}
	return set
}

// Reset makes room for n boxes, each of which must then be Set.
func (x *Index) Reset(n int) {
	x.items = slices.Grow(x.items[:0], n)[:n]
	x.rects = slices.Grow(x.rects[:0], n)[:n]
}

// Set stores box number i. Goroutines may set different boxes at the same time. Boxes in different
// spaces never touch.
func (x *Index) Set(i int32, box *geom.Box, space uint32) {
	it := &x.items[i]
	it.box.Min, it.box.Max, it.space = box.Min, box.Max, space
	x.rects[i].set(box, space)
}

// Len returns how many boxes there are.
func (x *Index) Len() int { return len(x.items) }

// Build sorts the boxes into buckets with a counting sort. Call it after the last Set and before
// any query.
func (x *Index) Build() {
	x.chooseCellSize()
	buckets := 1 << bits.Len(uint(len(x.items)))
	x.starts = slices.Grow(x.starts[:0], buckets+1)[:buckets+1]
	x.oversized = x.oversized[:0]
	x.widestCm = 0
	clear(x.starts)
	for i := range x.rects {
		if r := &x.rects[i]; r.sideCm()>>x.shift == 0 {
			x.widestCm = max(x.widestCm, r.sideCm())
			x.starts[x.bucket(r.x0>>x.shift, r.y0>>x.shift, r.space)]++
		} else if !x.eachBucket(r, func(bucket uint32) { x.starts[bucket]++ }) {
			x.oversized = append(x.oversized, int32(i))
		}
	}
	total := int32(0)
	for b, n := range x.starts {
		total += n
		x.starts[b] = total
	}
	x.entries = slices.Grow(x.entries[:0], int(total))[:total]
	for i := len(x.rects) - 1; i >= 0; i-- {
		r := &x.rects[i]
		insert := func(bucket uint32) {
			x.starts[bucket]--
			e := &x.entries[x.starts[bucket]]
			e.x0, e.y0, e.x1, e.y1, e.item = r.x0, r.y0, r.x1, r.y1, int32(i)
		}
		if r.sideCm()>>x.shift == 0 {
			insert(x.bucket(r.x0>>x.shift, r.y0>>x.shift, r.space))
		} else {
			x.eachBucket(r, insert)
		}
	}
}

// chooseCellSize makes a cell two to four times as large as the 90th percentile of the box sizes.
// It estimates that percentile from a few hundred boxes.
func (x *Index) chooseCellSize() {
	var counts [33]int
	tried := 0
	for i := 0; i < len(x.rects); i, tried = i+1+len(x.rects)/256, tried+1 {
		counts[bits.Len32(uint32(x.rects[i].sideCm()))]++
	}
	x.shift = 0
	for within := 0; within*10 < tried*9; x.shift++ {
		within += counts[x.shift]
	}
	x.shift = min(max(x.shift, 4), 31)
}

// eachBucket visits the bucket of each cell that a box covers. If the box is oversized, it visits
// nothing and reports false.
func (x *Index) eachBucket(r *rect, visit func(bucket uint32)) bool {
	if x.cellCount(r.x0, r.y0, r) > maxCells {
		return false
	}
	for row := r.y0 >> x.shift; row <= r.y1>>x.shift; row++ {
		for column := r.x0 >> x.shift; column <= r.x1>>x.shift; column++ {
			visit(x.bucket(column, row, r.space))
		}
	}
	return true
}

// cellCount returns the number of cells from (left, bottom) to the maximum corner of r.
func (x *Index) cellCount(left, bottom int32, r *rect) int64 {
	return int64(r.x1>>x.shift-left>>x.shift+1) * int64(r.y1>>x.shift-bottom>>x.shift+1)
}

// bucket hashes a cell. Rows use Fibonacci hashing, which keeps neighbouring rows apart, and the
// columns of a row get consecutive buckets.
func (x *Index) bucket(column, row int32, space uint32) uint32 {
	buckets := uint32(len(x.starts) - 1)
	return (uint32(uint64(uint32(row)*0x9e3779b9+space*0xc2b2ae3d)*uint64(buckets)>>32) + uint32(column)) & (buckets - 1)
}

// Near returns the numbers of up to limit boxes that touch a box, in increasing order. It reuses
// the memory of found.
func (x *Index) Near(found []int32, box *geom.Box, space uint32, limit int) []int32 {
	var r rect
	r.set(box, space)
	return x.near(found, box, &r, -1, limit)
}

// Neighbours is like Near for box number i, but leaves i out of the result.
func (x *Index) Neighbours(found []int32, i int32, limit int) []int32 {
	return x.near(found, &x.items[i].box, &x.rects[i], i, limit)
}

func (x *Index) near(found []int32, box *geom.Box, r *rect, self int32, limit int) []int32 {
	found = found[:0]
	try := func(i int32) {
		if it := &x.items[i]; it.space == r.space && it.box.Touches(box) && len(found) < limit {
			found = append(found, i)
		}
	}
	left := int32(max(int64(r.x0)-int64(x.widestCm), math.MinInt32/2))
	bottom := int32(max(int64(r.y0)-int64(x.widestCm), math.MinInt32/2))
	if x.cellCount(left, bottom, r) >= int64(len(x.items)) {
		for i := range int32(len(x.items)) {
			if i != self {
				try(i)
			}
		}
		return found
	}
	buckets, columns := uint32(len(x.starts)-1), uint32(r.x1>>x.shift-left>>x.shift+1)
	for row := bottom >> x.shift; row <= r.y1>>x.shift; row++ {
		for first, rest := x.bucket(left>>x.shift, row, r.space), columns; rest > 0; first = 0 { // runs twice if the row wraps around the table
			run := min(rest, buckets-first)
			entries := x.entries[x.starts[first]:x.starts[first+run]]
			rest -= run
			for ; len(entries) > 0 && len(found) < limit; entries = entries[min(len(entries), 64):] {
				for set := r.overlapMask(entries[:min(len(entries), 64)], self); set != 0; set &= set - 1 {
					try(entries[bits.TrailingZeros64(set)].item)
				}
			}
		}
	}
	for _, i := range x.oversized {
		if i != self {
			try(i)
		}
	}
	if len(found) > 1 {
		slices.Sort(found)
		found = slices.Compact(found)
	}
	return found
}
