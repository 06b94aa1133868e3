//go:build !purego

package simd

import (
	"unsafe"

	"aoiviz/engine/world"
)

// The assembly relies on this layout of a Disc. If it changes, these lines do not compile.
var (
	_ [16]byte = [unsafe.Sizeof(Disc{})]byte{}
	_ [4]byte  = [unsafe.Offsetof(Disc{}.Y)]byte{}
	_ [14]byte = [unsafe.Offsetof(Disc{}.Flags)]byte{}
)

// The functions that need AVX2 jump to their portable versions if hasAVX2 is false.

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
