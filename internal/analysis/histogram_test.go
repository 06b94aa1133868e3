package analysis

import "testing"

func TestAFullHistogramKeepsItsHighPercentiles(t *testing.T) {
	var h histogram
	for i := range 1000 {
		h.add(i*7%1000, 16) // every value below 1,000, out of order
	}
	if got := h.percentile(99); got != 990 || len(h.buckets) != 16 {
		t.Errorf("p99 = %d from %d buckets, want 990 from 16", got, len(h.buckets))
	}
}
