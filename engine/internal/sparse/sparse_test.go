package sparse

import (
	"math"
	"testing"
)

func TestClearRemovesEveryKey(t *testing.T) {
	var m Map
	m.Clear()
	m.Set(5, 0)
	m.Set(2, 7)
	for key, want := range map[int32]int{-1: -1, 0: -1, 2: 7, 5: 0, 6: -1} {
		if got := m.Get(key); got != want {
			t.Errorf("Get(%d) = %d, want %d", key, got, want)
		}
	}
	for _, stamp := range []uint32{m.stamp, math.MaxUint32} { // the second stamp wraps round
		m.stamp = stamp
		if m.Clear(); m.Get(5) != -1 || m.Get(0) != -1 {
			t.Errorf("a key is present after Clear at stamp %d", stamp)
		}
	}
}
