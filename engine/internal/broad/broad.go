// Package broad is a broad phase: it finds which of many moving boxes touch. It is a spatial hash
// that is rebuilt on each tick, and then read by any number of goroutines.
//
// A box that is no larger than a cell is stored once, in the cell of its minimum corner. To make
// up for that, a query extends towards the minimum by the width of the widest such box. The cells
// of a row are next to each other in memory, so a query reads only two or three contiguous ranges.
//
// The index keeps each box only in whole centimetres. A query asks its caller for the exact test.
package broad

import (
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
)

// maxCells is how many cells a large box may be stored in. A box that covers more cells is
// oversized, and every query tests it.
const maxCells = 64

const (
	severalBuckets = -1
	partEntries    = 1024 // how many entries make one part
)

// Index holds numbered boxes. The zero Index is empty.
type Index struct {
	rects     []rect      // by item
	heights   []interval  // by item
	lists     []shortList // by item; see Screen
	homes     []int32     // by item: its bucket, or severalBuckets
	oversized []int32
	starts    []int32 // by bucket: the index of its first entry; the last element is the total
	order     []int32 // the item of each entry
	entries   []rect  // sorted by bucket
	shift     uint8   // a cell is 1<<shift centimetres
	widestCm  int     // the longest side of the boxes that are stored once
}

// Reset makes room for n boxes, each of which must then be Set.
func (x *Index) Reset(n int) {
	x.rects = slices.Grow(x.rects[:0], n)[:n]
	x.heights = slices.Grow(x.heights[:0], n)[:n]
	x.homes = slices.Grow(x.homes[:0], n)[:n]
	x.lists = slices.Grow(x.lists[:0], n)[:n]
}

// Set stores box number i. Goroutines may set different boxes at the same time. Boxes in different
// spaces never touch.
func (x *Index) Set(i int32, box *geom.Box, space uint32) {
	x.rects[i].set(i, box, space)
	x.heights[i] = interval{int32(whole(box.Min.Z)), int32(whole(box.Max.Z))}
	x.lists[i].count = 0
}

// Len returns how many boxes there are.
func (x *Index) Len() int { return len(x.rects) }

// Build prepares the index for queries. Call it after the last Set. A caller that has several
// goroutines can call Sort and Fill itself.
func (x *Index) Build() {
	x.Sort()
	for part := range x.Parts() {
		x.Fill(part)
	}
}

// Sort puts the numbers of the boxes into buckets, with a counting sort.
func (x *Index) Sort() {
	x.chooseCellSize()
	buckets := 1 << bits.Len(uint(len(x.rects)))
	x.starts = slices.Grow(x.starts[:0], buckets+1)[:buckets+1]
	x.oversized = x.oversized[:0]
	x.widestCm = 0
	clear(x.starts)
	for i := range x.rects {
		r := &x.rects[i]
		if x.fitsCell(r) {
			bucket := x.bucket(x.cell(r.min.x()), x.cell(r.min.y()), r.space)
			x.homes[i], x.widestCm = int32(bucket), max(x.widestCm, r.sideCm())
			x.starts[bucket]++
			continue
		}
		x.homes[i], x.lists[i].count = severalBuckets, unknown
		if !x.eachBucket(r, func(bucket int) { x.starts[bucket]++ }) {
			x.oversized = append(x.oversized, r.item)
		}
	}
	total := int32(0)
	for b, n := range x.starts {
		total += n
		x.starts[b] = total
	}
	x.entries = slices.Grow(x.entries[:0], int(total))[:total]
	x.order = slices.Grow(x.order[:0], int(total))[:total]
	for i, home := range slices.Backward(x.homes) {
		insert := func(bucket int) {
			x.starts[bucket]--
			x.order[x.starts[bucket]] = int32(i)
		}
		if home != severalBuckets {
			insert(int(home))
		} else {
			x.eachBucket(&x.rects[i], insert)
		}
	}
}

// Parts returns, after Sort, how many parts there are to Fill and to Screen.
func (x *Index) Parts() int { return (len(x.entries) + partEntries - 1) / partEntries }

func (x *Index) entriesOf(part int) (first, end int) {
	return part * partEntries, min((part+1)*partEntries, len(x.entries))
}

// Fill copies the boxes of one part into their buckets. Goroutines may fill different parts at the
// same time.
func (x *Index) Fill(part int) {
	first, end := x.entriesOf(part)
	entries, rects := x.entries[first:end], x.rects
	for i, item := range x.order[first:end] {
		entries[i] = rects[item]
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

// cell returns the column or row of a coordinate. The mask spares a check for a long shift.
func (x *Index) cell(cm int) int { return cm >> (x.shift & 31) }

func (x *Index) fitsCell(r *rect) bool { return x.cell(r.sideCm()) == 0 }

// cells is a rectangle of cells, edges included.
type cells struct{ left, bottom, right, top int }

func (c cells) columns() int { return c.right - c.left + 1 }
func (c cells) count() int64 { return int64(c.columns()) * int64(c.top-c.bottom+1) }

// cellsOf returns the cells that a rect covers when it is extended towards its minimum.
func (x *Index) cellsOf(r *rect, extendCm int) cells {
	return cells{x.cell(r.min.x() - extendCm), x.cell(r.min.y() - extendCm), x.cell(r.max.x()), x.cell(r.max.y())}
}

// eachBucket visits the bucket of each cell that a box covers. If the box is oversized, it visits
// nothing and reports false.
func (x *Index) eachBucket(r *rect, visit func(bucket int)) bool {
	c := x.cellsOf(r, 0)
	if c.count() > maxCells {
		return false
	}
	for row := c.bottom; row <= c.top; row++ {
		for column := c.left; column <= c.right; column++ {
			visit(x.bucket(column, row, r.space))
		}
	}
	return true
}

// bucket hashes a cell. Rows use Fibonacci hashing, which keeps neighbouring rows apart, and the
// columns of a row get consecutive buckets.
func (x *Index) bucket(column, row int, space uint32) int {
	buckets := len(x.starts) - 1
	return (int(uint64(uint32(row)*0x9e3779b9+space*0xc2b2ae3d)*uint64(buckets)>>32) + column) & (buckets - 1)
}
