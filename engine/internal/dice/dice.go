// Package dice is the engine's source of chance. Its whole state is one word,
// so it is cheap to keep for each entity and to copy into a keyframe.
package dice

import "math/bits"

// Dice is a SplitMix64 sequence.
type Dice uint64

// New returns the sequence for one use of a run's seed. Different streams are
// independent, so drawing more from one changes no other.
func New(seed, stream uint64) Dice {
	d := Dice(seed)
	d = Dice(d.next() ^ stream)
	return Dice(d.next())
}

func (d *Dice) next() uint64 {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number in [0, n).
func (d *Dice) Below(n int) int {
	hi, _ := bits.Mul64(d.next(), uint64(n))
	return int(hi)
}
