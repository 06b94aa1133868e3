// Package rng is the engine's seeded random number generator. Its whole state is one
// word, so it is cheap to keep for each entity and to copy into a keyframe.
package rng

import "math/bits"

// SplitMix64 is the state of a SplitMix64 generator.
type SplitMix64 uint64

// New returns the generator for one use of a run's seed. Different streams are
// independent, so drawing more numbers from one stream does not change another.
func New(seed, stream uint64) SplitMix64 {
	r := SplitMix64(seed)
	r = SplitMix64(r.next() ^ stream)
	return SplitMix64(r.next())
}

func (r *SplitMix64) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number in [0, n).
func (r *SplitMix64) IntN(n int) int {
	hi, _ := bits.Mul64(r.next(), uint64(n))
	return int(hi)
}
