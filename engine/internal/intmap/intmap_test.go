package intmap_test

import (
	"math/rand/v2"
	"testing"

	"aoiviz/engine/internal/intmap"
)

func TestAMapAgreesWithABuiltInMap(t *testing.T) {
	var m intmap.Map
	want, random := map[int32]int{}, rand.New(rand.NewPCG(1, 1))
	for step := range 20_000 {
		key := random.Int32N(3000) - 10
		index, present := want[key]
		if !present {
			index = -1
		}
		if got := m.Get(key); got != index {
			t.Fatalf("step %d: Get(%d) = %d, want %d", step, key, got, index)
		}
		if !present {
			m.Add(key, step)
			want[key] = step
		}
		switch step % 5000 {
		case 2000:
			original := m
			m = original.Clone()
			original.Clear()
		case 4999:
			m.Clear()
			clear(want)
		}
	}
}
