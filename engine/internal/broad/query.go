package broad

import (
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
)

// Query is a search for the boxes that touch one box.
type Query struct {
	Limit   int              // the most boxes to return
	Touches func(int32) bool // the exact test; if nil, it is enough that the boxes touch when seen from above, in whole centimetres
}

// Near returns the numbers of the boxes that touch a box, in increasing order. It reuses the
// memory of found.
func (x *Index) Near(found []int32, box *geom.Box, space uint32, q Query) []int32 {
	const noItem = -1
	var r rect
	r.set(noItem, box, space)
	return x.search(found, &r, q)
}

// Neighbours is like Near for box number i, but leaves i out of the result.
func (x *Index) Neighbours(found []int32, i int32, q Query) []int32 {
	return x.search(found, &x.rects[i], q)
}

func (x *Index) search(found []int32, r *rect, q Query) []int32 {
	found = found[:0]
	try := func(other *rect) {
		if other.item != r.item && other.space == r.space && len(found) < q.Limit && (q.Touches == nil || q.Touches(other.item)) {
			found = append(found, other.item)
		}
	}
	c := x.cellsOf(r, x.widestCm)
	if c.count() >= int64(len(x.rects)) {
		for i := range x.rects {
			if r.overlap(&x.rects[i]) != 0 {
				try(&x.rects[i])
			}
		}
		return found
	}
	buckets := len(x.starts) - 1
	for row := c.bottom; row <= c.top; row++ {
		for first, rest := x.bucket(c.left, row, r.space), c.columns(); rest > 0; first = 0 { // runs twice if the row wraps around the table
			run := min(rest, buckets-first)
			entries := x.entries[x.starts[first]:x.starts[first+run]]
			rest -= run
			for ; len(entries) > 0 && len(found) < q.Limit; entries = entries[min(len(entries), 64):] {
				for set := r.overlapMask(entries[:min(len(entries), 64)]); set != 0; set &= set - 1 {
					try(&entries[bits.TrailingZeros64(set)])
				}
			}
		}
	}
	for _, i := range x.oversized {
		if r.overlap(&x.rects[i]) != 0 {
			try(&x.rects[i])
		}
	}
	if len(found) > 1 {
		slices.Sort(found)
		found = slices.Compact(found)
	}
	return found
}

// overlapMask returns a bit for each of up to 64 entries, which is set if r touches the entry.
func (r *rect) overlapMask(entries []rect) (set uint64) {
	for i := len(entries) - 1; i >= 0; i-- {
		set = 2*set + r.overlap(&entries[i])
	}
	return set
}
