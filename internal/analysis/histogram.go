package analysis

import (
	"slices"
	"sort"
)

// histogram counts how often each value occurred, in a bounded number of buckets. When it is full,
// it merges its two lowest buckets, so the high percentiles stay exact. The zero histogram is empty.
type histogram struct {
	buckets []bucket // sorted by value
	total   int
}

type bucket struct{ value, count int }

func (h *histogram) add(value, maxBuckets int) {
	i := sort.Search(len(h.buckets), func(i int) bool { return h.buckets[i].value >= value }) // it is inlined, unlike slices.BinarySearchFunc
	if i == len(h.buckets) || h.buckets[i].value != value {
		h.buckets = slices.Insert(h.buckets, i, bucket{value: value})
	}
	h.buckets[i].count++
	h.total++
	if len(h.buckets) > maxBuckets {
		h.buckets[1].count += h.buckets[0].count
		h.buckets = slices.Delete(h.buckets, 0, 1)
	}
}

// percentile returns the value that has the given percentage of all values before it in sorted
// order, or 0 if there are no values. If that value's bucket was merged, the result is too high.
func (h *histogram) percentile(percent int) int {
	before := h.total * percent / 100
	for _, b := range h.buckets {
		if before -= b.count; before < 0 {
			return b.value
		}
	}
	return 0
}
