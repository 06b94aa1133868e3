package interest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/world"
)

func TestTheDirtyIndexFindsExactlyTheMarksInReach(t *testing.T) {
	const outerCm = 5500
	rng := rand.New(rand.NewPCG(1, 1))
	random := func() packedEntity {
		return packedEntity{X: rng.Int32N(200_000) - 100_000, Y: rng.Int32N(200_000) - 100_000, Space: uint16(rng.IntN(2))}
	}
	var index dirtyIndex
	for _, count := range []int{0, 1, 20, 500} {
		index.marks = nil
		for range count {
			m := dirtyMark{random(), world.Slot(rng.IntN(count)), rng.Int32N(250)}
			m.at.ExtentCm = rng.Int32N(100 << rng.IntN(11)) // some are wide
			index.marks = append(index.marks, m)
		}
		if !index.build(outerCm, 1e6) {
			t.Fatalf("%d marks were refused", count)
		}
		for range 2000 {
			observer, reachCm := random(), []int64{outerCm, outerCm, 100, 9000, 80_000}[rng.IntN(5)]
			var want []world.Slot
			for _, m := range index.marks {
				if m.at.Space == observer.Space && observer.Within(&m.at, reachCm+int64(m.slackCm)) {
					want = append(want, m.slot)
				}
			}
			slices.Sort(want)
			if got := index.appendNear([]world.Slot{1e6}, &observer, reachCm)[1:]; !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("%+v with a reach of %d cm finds %v, want %v", observer, reachCm, got, want)
			}
		}
	}
	if len(index.wide) == 0 {
		t.Error("no mark was wide")
	}
	if index.build(outerCm, 100) {
		t.Error("the index grew past its limit")
	}
}

func TestASlotSetForgetsWhenItsStampsRunOut(t *testing.T) {
	var set slotSet
	set.grow(3)
	set.mark([]world.Slot{0})
	for i := range 1 << 17 {
		if set.mark([]world.Slot{1}); set.has(0) || !set.has(1) || set.has(2) {
			t.Fatalf("after %d marks the set is %+v", i, set)
		}
	}
}
