package simd

import (
	"math"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/world"
)

// MaskBits is the most items that a function which returns a mask takes at a time.
const MaskBits = 64

// Select sets bit i of its result if the Ring selects discs[slots[i]].
func (r *Ring) Select(discs []Disc, slots []world.Slot) uint64 { return selectInRing(r, discs, slots) }

func selectInRingPortable(r *Ring, discs []Disc, slots []world.Slot) (mask uint64) {
	ring := *r
	for i, s := range slots {
		mask |= uint64(branchless.Bit(ring.Selects(&discs[s]))) << (i % MaskBits)
	}
	return mask
}

// Pair is two Discs whose centres were last known to be within a distance of each other, or beyond it.
type Pair struct {
	Observer, Subject world.Slot
	Limit             Limit
}

// Limit is a distance, and the side of it on which a Pair is expected. The distance d is written
// as d if the Pair is expected to be beyond it, and as ^d if the Pair is expected to be within it.
type Limit int32

// Always is the Limit of a Pair that counts as crossed at any distance.
const Always Limit = math.MaxInt32

// NewLimit returns the Limit for a distance that is not negative, or Always if the distance is too great to hold.
func NewLimit(distance int64, within bool) Limit {
	if distance >= int64(Always) {
		return Always
	}
	return Limit(distance) ^ -Limit(branchless.Bit(within))
}

// Crossed sets bit i of its result if pairs[i] is not on the expected side of its Limit.
func Crossed(discs []Disc, pairs []Pair) uint64 { return crossed(discs, pairs) }

func crossedPortable(discs []Disc, pairs []Pair) (mask uint64) {
	for i, p := range pairs {
		distance := int64(p.Limit ^ p.Limit>>31)
		within := discs[p.Observer].DistanceSq(&discs[p.Subject]) <= distance*distance
		mask |= uint64(branchless.Bit(within != (p.Limit < 0))|branchless.Bit(p.Limit == Always)) << (i % MaskBits)
	}
	return mask
}
