//go:build !amd64 || purego

package simd

import (
	"unsafe"

	"aoiviz/engine/world"
)

func countBelow(ascending []world.Slot, s world.Slot) int { return countBelowPortable(ascending, s) }

func prefetch(unsafe.Pointer, uintptr) {}

func prefetchEach(unsafe.Pointer, uintptr, []world.Slot) {}
