package simd

import (
	"unsafe"

	"aoiviz/engine/world"
)

// Prefetch starts to load the beginning of a list into the CPU cache, and does not wait for it. The cache
// misses of several calls overlap, whereas the work that follows would wait for each miss in turn.
func Prefetch[T any](list []T) {
	const maxBytes = 2048 // the CPU notices a longer sequential read by itself
	prefetch(unsafe.Pointer(unsafe.SliceData(list)), min(uintptr(len(list))*unsafe.Sizeof(list[0]), maxBytes))
}

// PrefetchEach is like Prefetch, for the start of items[s] for each of the Slots.
func PrefetchEach[T any](items []T, slots []world.Slot) {
	prefetchEach(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(items[0]), slots)
}

// Prefetcher loads the whole of a list, a burst at a time, so that the caller can work between the bursts.
// The zero Prefetcher is ready to use.
type Prefetcher struct{ rest []world.Slot }

// Start loads what is left of the previous list, and then the first burst of another.
func (p *Prefetcher) Start(list []world.Slot) {
	const maxSlots = 4096 // a longer list would push too much else out of the cache
	for len(p.rest) > 0 {
		p.burst()
	}
	p.rest = list[:min(len(list), maxSlots)]
	p.Continue()
}

// Continue loads the next burst, if there is one.
func (p *Prefetcher) Continue() {
	if len(p.rest) > 0 {
		p.burst()
	}
}

func (p *Prefetcher) burst() {
	const burstBytes = 768 // about as much as a CPU can load at a time; more would make the work that follows wait
	bytes := min(uintptr(len(p.rest))*unsafe.Sizeof(p.rest[0]), burstBytes)
	prefetch(unsafe.Pointer(&p.rest[0]), bytes)
	p.rest = p.rest[bytes/unsafe.Sizeof(p.rest[0]):]
}
