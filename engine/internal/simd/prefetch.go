package simd

import (
	"unsafe"

	"aoiviz/engine/world"
)

// maxPrefetchBytes keeps a few long lists from pushing everything else out of the cache.
const maxPrefetchBytes = 8 << 10

// Prefetch starts to load a list into the CPU cache, and does not wait for it. The cache
// misses of several calls overlap, whereas the work that follows would wait for each miss in turn.
func Prefetch[T any](list []T) {
	prefetch(unsafe.Pointer(unsafe.SliceData(list)), min(uintptr(len(list))*unsafe.Sizeof(list[0]), maxPrefetchBytes))
}

// PrefetchEach is like Prefetch, for the start of items[s] for each of the Slots.
func PrefetchEach[T any](items []T, slots []world.Slot) {
	prefetchEach(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(items[0]), slots)
}
