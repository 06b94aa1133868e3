// Package broad finds which of many moving boxes touch. It is a hashed grid that
// is filled afresh each tick, and then read by any number of goroutines.
//
// A box no larger than a cell is filed once, by its lowest corner, and a query
// looks that much further back. The cells of a row lie side by side, so a query
// reads two or three runs of memory.
package broad

import (
	"math"
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
)

// mostCells is how many a larger box may be filed in. One larger still is a giant, which every query tries.
const mostCells = 64

// Index holds numbered boxes. The zero Index is empty.
type Index struct {
	items    []item
	outlines []outline // of items
	giants   []int32
	starts   []int32 // by bucket, and one more: where its entries begin
	entries  []entry
	shift    int   // a cell is 1<<shift centimetres
	widestCm int32 // of the boxes that are filed once
}

type item struct {
	box   geom.Box
	space uint32
}

// outline is a box from above, in whole centimetres. Those of two boxes that touch do too.
type outline struct {
	x0, y0, x1, y1 int32
	space          uint32
}

type entry struct {
	x0, y0, x1, y1 int32
	item           int32
}

func (o *outline) set(b *geom.Box, space uint32) {
	const far = 1<<30 - 1 // so that differences fit
	whole := func(cm float64) int32 { return int32(min(max(int64(cm), -far), far)) }
	o.x0 = whole(b.Min.X)
	o.y0 = whole(b.Min.Y)
	o.x1 = whole(b.Max.X)
	o.y1 = whole(b.Max.Y)
	o.space = space
}

func (o *outline) sideCm() int32 { return max(o.x1-o.x0, o.y1-o.y0) }

// meets has a bit for each of up to 64 entries that o touches, but for one item. It has no branch to mispredict.
func (o *outline) meets(entries []entry, except int32) (set uint64) {
	for i := len(entries) - 1; i >= 0; i-- {
		e := &entries[i]
		apart := (o.x1 - e.x0) | (e.x1 - o.x0) | (o.y1 - e.y0) | (e.y1 - o.y0) | ^((e.item - except) | (except - e.item))
		set = 2*set + uint64(uint32(^apart)>>31)
	}
	return set
}

// Reset makes room for n boxes, each of which must then be Set.
func (x *Index) Reset(n int) {
	x.items = slices.Grow(x.items[:0], n)[:n]
	x.outlines = slices.Grow(x.outlines[:0], n)[:n]
}

// Set puts a box in. Goroutines may set different ones at once. Boxes in different spaces never touch.
func (x *Index) Set(i int32, box *geom.Box, space uint32) {
	it := &x.items[i]
	it.box.Min, it.box.Max, it.space = box.Min, box.Max, space
	x.outlines[i].set(box, space)
}

// Len returns how many boxes there are.
func (x *Index) Len() int { return len(x.items) }

// Build must follow the last Set.
func (x *Index) Build() {
	x.chooseCell()
	buckets := 1 << bits.Len(uint(len(x.items)))
	x.starts = slices.Grow(x.starts[:0], buckets+1)[:buckets+1]
	x.giants = x.giants[:0]
	x.widestCm = 0
	clear(x.starts)
	for i := range x.outlines {
		if o := &x.outlines[i]; o.sideCm()>>x.shift == 0 {
			x.widestCm = max(x.widestCm, o.sideCm())
			x.starts[x.bucket(o.x0>>x.shift, o.y0>>x.shift, o.space)]++
		} else if !x.spread(o, func(bucket uint32) { x.starts[bucket]++ }) {
			x.giants = append(x.giants, int32(i))
		}
	}
	total := int32(0)
	for b, n := range x.starts {
		total += n
		x.starts[b] = total
	}
	x.entries = slices.Grow(x.entries[:0], int(total))[:total]
	for i := len(x.outlines) - 1; i >= 0; i-- {
		o := &x.outlines[i]
		file := func(bucket uint32) {
			x.starts[bucket]--
			e := &x.entries[x.starts[bucket]]
			e.x0, e.y0, e.x1, e.y1, e.item = o.x0, o.y0, o.x1, o.y1, int32(i)
		}
		if o.sideCm()>>x.shift == 0 {
			file(x.bucket(o.x0>>x.shift, o.y0>>x.shift, o.space))
		} else {
			x.spread(o, file)
		}
	}
}

// chooseCell makes it two to four times the size of nine boxes in ten, going by a few hundred.
func (x *Index) chooseCell() {
	var counts [33]int
	tried := 0
	for i := 0; i < len(x.outlines); i, tried = i+1+len(x.outlines)/256, tried+1 {
		counts[bits.Len32(uint32(x.outlines[i].sideCm()))]++
	}
	x.shift = 0
	for within := 0; within*10 < tried*9; x.shift++ {
		within += counts[x.shift]
	}
	x.shift = min(max(x.shift, 4), 31)
}

// spread visits the bucket of each cell that a box covers, unless it is a giant.
func (x *Index) spread(o *outline, visit func(bucket uint32)) bool {
	if x.cells(o.x0, o.y0, o) > mostCells {
		return false
	}
	for row := o.y0 >> x.shift; row <= o.y1>>x.shift; row++ {
		for column := o.x0 >> x.shift; column <= o.x1>>x.shift; column++ {
			visit(x.bucket(column, row, o.space))
		}
	}
	return true
}

// cells counts those from a point to an outline's highest corner.
func (x *Index) cells(left, bottom int32, o *outline) int64 {
	return int64(o.x1>>x.shift-left>>x.shift+1) * int64(o.y1>>x.shift-bottom>>x.shift+1)
}

// bucket spaces the rows by the golden ratio, which keeps neighbouring ones apart.
func (x *Index) bucket(column, row int32, space uint32) uint32 {
	buckets := uint32(len(x.starts) - 1)
	return (uint32(uint64(uint32(row)*0x9e3779b9+space*0xc2b2ae3d)*uint64(buckets)>>32) + uint32(column)) & (buckets - 1)
}

// Near returns, in order, the boxes that touch one: all, or no more than most. It reuses found.
func (x *Index) Near(found []int32, box *geom.Box, space uint32, most int) []int32 {
	var o outline
	o.set(box, space)
	return x.near(found, box, &o, -1, most)
}

// Neighbours is Near for one of the Index's own, which it leaves out.
func (x *Index) Neighbours(found []int32, i int32, most int) []int32 {
	return x.near(found, &x.items[i].box, &x.outlines[i], i, most)
}

func (x *Index) near(found []int32, box *geom.Box, o *outline, self int32, most int) []int32 {
	found = found[:0]
	try := func(i int32) {
		if it := &x.items[i]; it.space == o.space && it.box.Touches(box) && len(found) < most {
			found = append(found, i)
		}
	}
	left := int32(max(int64(o.x0)-int64(x.widestCm), math.MinInt32/2))
	bottom := int32(max(int64(o.y0)-int64(x.widestCm), math.MinInt32/2))
	if x.cells(left, bottom, o) >= int64(len(x.items)) {
		for i := range int32(len(x.items)) {
			if i != self {
				try(i)
			}
		}
		return found
	}
	buckets, columns := uint32(len(x.starts)-1), uint32(o.x1>>x.shift-left>>x.shift+1)
	for row := bottom >> x.shift; row <= o.y1>>x.shift; row++ {
		for first, rest := x.bucket(left>>x.shift, row, o.space), columns; rest > 0; first = 0 { // twice, if it wraps
			run := min(rest, buckets-first)
			entries := x.entries[x.starts[first]:x.starts[first+run]]
			rest -= run
			for ; len(entries) > 0 && len(found) < most; entries = entries[min(len(entries), 64):] {
				for set := o.meets(entries[:min(len(entries), 64)], self); set != 0; set &= set - 1 {
					try(entries[bits.TrailingZeros64(set)].item)
				}
			}
		}
	}
	for _, i := range x.giants {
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
