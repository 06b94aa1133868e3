package interest

import (
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// observerGroups is a list of items, divided into consecutive groups that each belong to one observer.
type observerGroups[T any] struct {
	items     []T
	observers []world.Slot
	starts    []int // where each observer's group starts in items
}

func (g *observerGroups[T]) reset() {
	g.items, g.observers, g.starts = g.items[:0], g.observers[:0], g.starts[:0]
}

// addGroup starts a group at an index of items. The group ends where the next group starts.
func (g *observerGroups[T]) addGroup(observer world.Slot, start int) {
	g.observers, g.starts = append(g.observers, observer), append(g.starts, start)
}

func (g *observerGroups[T]) group(i int) []T {
	if i+1 == len(g.starts) {
		return g.items[g.starts[i]:]
	}
	return g.items[g.starts[i]:g.starts[i+1]]
}

// listsRead says which of an observer's lists some work reads.
type listsRead uint8

const (
	readsVisible listsRead = iota
	readsVisibleAndCandidates
)

// visit makes each observer current in turn, and calls work with the observer's index. The lists of a large
// zone do not fit in the CPU cache, so it starts to load each observer's lists a few turns early.
func (w *worker) visit(observers []world.Slot, lists listsRead, work func(i int)) {
	const turnsAhead = 6
	simd.PrefetchEach(w.sets, observers)
	ahead := 0
	for i, observer := range observers {
		for ; ahead < min(i+turnsAhead, len(observers)); ahead++ {
			next := observers[ahead]
			w.prefetcher.Start(w.sets[next].visible)
			if lists == readsVisibleAndCandidates && w.changes.entities[next].Flags&observing != 0 {
				candidates := w.offer.Candidates(next)
				simd.Prefetch(candidates[:min(len(candidates), 2*simd.MaskBits)]) // Ring.Select prefetches the rest as it goes
			}
		}
		w.setObserver(observer)
		work(i)
	}
}
