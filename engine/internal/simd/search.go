package simd

import "aoiviz/engine/world"

// Search is [slices.BinarySearch] for Slots that are not negative. It has no branch that depends on the Slots.
func Search(ascending []world.Slot, s world.Slot) (index int, found bool) {
	index = countBelow(ascending, s)
	return index, index < len(ascending) && ascending[index] == s
}

func countBelowPortable(ascending []world.Slot, s world.Slot) (count int) {
	for n := len(ascending); n > 0; n /= 2 {
		below := int(ascending[count+n/2]-s) >> 63
		count += (n - n/2) & below
	}
	return count
}
