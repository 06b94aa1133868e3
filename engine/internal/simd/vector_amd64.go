//go:build !purego

package simd

import (
	"unsafe"

	"aoiviz/engine/world"
)

// These functions use the portable version if hasAVX2 is false.

//go:noescape
func countBelow(ascending []world.Slot, s world.Slot) int

//go:noescape
func prefetch(start unsafe.Pointer, bytes uintptr)

//go:noescape
func prefetchEach(items unsafe.Pointer, size uintptr, slots []world.Slot)

//go:noescape
func selectInRing(r *Ring, discs []Disc, slots []world.Slot) uint64

//go:noescape
func crossed(discs []Disc, pairs []Pair) uint64
