//go:build !amd64 || purego

package simd

import (
	"unsafe"

	"aoiviz/engine/world"
)

func countBelow(ascending []world.Slot, s world.Slot) int { return countBelowPortable(ascending, s) }

func prefetch(unsafe.Pointer, uintptr) {}

func prefetchEach(unsafe.Pointer, uintptr, []world.Slot) {}

func selectInRing(r *Ring, discs []Disc, slots []world.Slot) uint64 {
	return selectInRingPortable(r, discs, slots)
}

func crossed(discs []Disc, pairs []Pair) uint64 { return crossedPortable(discs, pairs) }
