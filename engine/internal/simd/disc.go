package simd

import "aoiviz/engine/internal/branchless"

// Disc is the part of an entity that a distance test needs. It is 16 bytes, so that one load
// reads it, and so that the Discs of a whole zone fit in the CPU cache.
type Disc struct {
	X, Y     int32 // the difference of two coordinates must fit in an int32
	ExtentCm int32
	Space    uint16 // this package does not read it
	Flags    Flags
}

// Flags holds bits whose meaning is up to the caller.
type Flags uint16

// DistanceSq returns the squared distance between two centres.
func (d *Disc) DistanceSq(other *Disc) int64 {
	dx, dy := int64(other.X-d.X), int64(other.Y-d.Y)
	return dx*dx + dy*dy
}

// Within reports whether the edge of another Disc is at most radiusCm from d's centre.
func (d *Disc) Within(other *Disc, radiusCm int64) bool {
	reach := uint64(radiusCm + int64(other.ExtentCm)) // its square may not fit an int64
	return uint64(d.DistanceSq(other)) <= reach*reach
}

// Ring selects the Discs whose centres are between two circles or on them, and the Discs that have certain Flags.
type Ring struct {
	centre           Disc
	innerSq, outerSq int64
	anyOf            Flags
}

// Ring returns the Ring around d's centre. It also selects every Disc that has any of the given Flags.
func (d *Disc) Ring(innerCm, outerCm int64, anyOf Flags) Ring {
	return Ring{*d, innerCm * innerCm, outerCm * outerCm, anyOf}
}

// Selects reports whether the Ring selects a Disc.
func (r *Ring) Selects(d *Disc) bool {
	distanceSq := r.centre.DistanceSq(d)
	return branchless.Bit(r.innerSq <= distanceSq)&branchless.Bit(distanceSq <= r.outerSq)|branchless.Bit(d.Flags&r.anyOf != 0) != 0
}
