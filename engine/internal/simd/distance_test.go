package simd

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/world"
)

// randomDiscs puts Discs on a lattice, so that many are exactly a whole number of steps apart.
func randomDiscs(rng *rand.Rand, count int, stepCm int32) []Disc {
	discs := make([]Disc, count)
	for i := range discs {
		discs[i] = Disc{
			X: (rng.Int32N(11) - 5) * stepCm, Y: (rng.Int32N(11) - 5) * stepCm,
			ExtentCm: int32(rng.Uint32()), Space: uint16(rng.Uint32()), Flags: 1 << rng.IntN(16),
		}
	}
	return discs
}

// forEachList calls check for lists of every length, from tiny scenes to scenes as wide as the world.
func forEachList(check func(rng *rand.Rand, discs []Disc, length int, radius func() int64)) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, stepCm := range []int32{1, 1000, geom.LimitCm / 5} {
		for n := range 20 * (MaskBits + 1) {
			radius := func() int64 { return max(rng.Int64N(15)*int64(stepCm)-rng.Int64N(2), 0) }
			check(rng, randomDiscs(rng, 50, stepCm), n%(MaskBits+1), radius)
		}
	}
}

func distanceSq(a, b Disc) int64 {
	dx, dy := int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y)
	return dx*dx + dy*dy
}

func TestBothVersionsSelectWhatIsInTheRing(t *testing.T) {
	forEachList(func(rng *rand.Rand, discs []Disc, length int, radius func() int64) {
		innerCm, outerCm, anyOf := radius()/2, radius(), Flags(1<<rng.IntN(17))
		ring, slots, want := discs[0].Ring(innerCm, outerCm, anyOf), make([]world.Slot, length), uint64(0)
		for i := range slots {
			slots[i] = world.Slot(rng.IntN(len(discs)))
			d := distanceSq(discs[0], discs[slots[i]])
			want |= uint64(branchless.Bit(innerCm*innerCm <= d && d <= outerCm*outerCm || discs[slots[i]].Flags&anyOf != 0)) << i
		}
		if got, portable := ring.Select(discs, slots), selectInRingPortable(&ring, discs, slots); got != want || portable != want {
			t.Fatalf("%+v of %v in %v:\n got %064b\n  Go %064b\nwant %064b", ring, slots, discs, got, portable, want)
		}
	})
}

func TestBothVersionsFindThePairsThatCrossed(t *testing.T) {
	forEachList(func(rng *rand.Rand, discs []Disc, length int, radius func() int64) {
		pairs, want := make([]Pair, length), uint64(0)
		for i := range pairs {
			a, b, limitCm, within := rng.IntN(len(discs)), rng.IntN(len(discs)), radius(), rng.IntN(2) == 0
			pairs[i] = Pair{world.Slot(a), world.Slot(b), NewLimit(limitCm, within)}
			want |= uint64(branchless.Bit(limitCm >= int64(Always) || distanceSq(discs[a], discs[b]) <= limitCm*limitCm != within)) << i
		}
		if got, portable := Crossed(discs, pairs), crossedPortable(discs, pairs); got != want || portable != want {
			t.Fatalf("%v in %v:\n got %064b\n  Go %064b\nwant %064b", pairs, discs, got, portable, want)
		}
	})
}

func TestASlotOutOfRangePanics(t *testing.T) {
	discs := make([]Disc, 20)[:10]
	wantPanic := func(slots []world.Slot, call func()) {
		defer func() {
			if _, ok := recover().(runtime.Error); !ok {
				t.Errorf("no panic for %v", slots)
			}
		}()
		call()
	}
	for _, bad := range []world.Slot{world.Nobody, 10} {
		for i := range 9 {
			slots, pairs, swapped := make([]world.Slot, 9), make([]Pair, 9), make([]Pair, 9)
			slots[i], pairs[i].Observer, swapped[i].Subject = bad, bad, bad
			wantPanic(slots, func() { new(Ring).Select(discs, slots) })
			wantPanic(slots, func() { Crossed(discs, pairs) })
			wantPanic(slots, func() { Crossed(discs, swapped) })
		}
	}
}

// BenchmarkVersions compares the version that this CPU uses with the portable version, on data in the CPU cache.
func BenchmarkVersions(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	discs, slots, pairs := randomDiscs(rng, 2000, 1000), make([]world.Slot, MaskBits), make([]Pair, MaskBits)
	for i := range slots {
		slots[i] = world.Slot(30 * i)
		pairs[i] = Pair{0, slots[i], NewLimit(5000, i%2 == 0)}
	}
	ring := discs[0].Ring(5000, 5500, 1)
	for _, c := range []struct {
		name string
		call func()
	}{
		{"ring", func() { ring.Select(discs, slots) }},
		{"ring/portable", func() { selectInRingPortable(&ring, discs, slots) }},
		{"crossed", func() { Crossed(discs, pairs) }},
		{"crossed/portable", func() { crossedPortable(discs, pairs) }},
		{"search", func() { countBelow(slots, 1000) }},
		{"search/portable", func() { countBelowPortable(slots, 1000) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.call()
			}
		})
	}
}
