//go:build !purego

package simd

import "testing"

func TestOnACPUWithoutAVX2(t *testing.T) {
	defer func(had bool) { hasAVX2 = had }(hasAVX2)
	hasAVX2 = false
	t.Run("search", TestSearchEqualsBinarySearch)
	t.Run("ring", TestBothVersionsSelectWhatIsInTheRing)
	t.Run("crossed", TestBothVersionsFindThePairsThatCrossed)
}
