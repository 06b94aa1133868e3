package interest

import (
	"cmp"
	"slices"

	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// sortEvents sorts a batch's leaves or enters by observer and then by subject, except that a parent
// enters before its children and leaves after them.
func (w *worker) sortEvents(events []world.Event) {
	w.sortByPair(events)
	if len(w.rules.depths)+len(w.previousDepths) == 0 {
		return
	}
	for len(events) > 0 {
		n, hasChild := 0, false
		for ; n < len(events) && events[n].Observer == events[0].Observer; n++ {
			hasChild = hasChild || w.depthOrder(events[n]) != 0
		}
		if hasChild {
			slices.SortStableFunc(events[:n], func(a, b world.Event) int { return cmp.Compare(w.depthOrder(a), w.depthOrder(b)) })
		}
		events = events[n:]
	}
}

// depthOrder is lower for an event that must come earlier. It is 0 if the subject is not a child.
func (w *worker) depthOrder(e world.Event) int {
	depth := depthOf(w.rules.depths, e.Subject)
	if e.Transition == world.Leave { // a child that was detached on this tick still leaves first
		return -int(max(depth, depthOf(w.previousDepths, e.Subject)))
	}
	return int(depth)
}

func pairKey(e world.Event) int64 { return int64(e.Observer)<<32 | int64(e.Subject) }

// sortByPair is a natural merge sort. Each pass over a batch emits its events in order, so the
// events are usually sorted already, or else consist of a few sorted runs.
func (w *worker) sortByPair(events []world.Event) {
	for sortedRun(events) < len(events) {
		w.unsorted = append(pool.ResetBuffer(w.unsorted, len(events)), events...)
		for rest, merged := w.unsorted, events[:0]; len(rest) > 0; {
			a := rest[:sortedRun(rest)]
			b := rest[len(a):][:sortedRun(rest[len(a):])]
			rest = rest[len(a)+len(b):]
			for len(a) > 0 && len(b) > 0 {
				if pairKey(a[0]) <= pairKey(b[0]) {
					merged, a = append(merged, a[0]), a[1:]
				} else {
					merged, b = append(merged, b[0]), b[1:]
				}
			}
			merged = append(append(merged, a...), b...)
		}
	}
}

// sortedRun returns the length of the longest sorted prefix.
func sortedRun(events []world.Event) int {
	for i := 1; i < len(events); i++ {
		if pairKey(events[i]) < pairKey(events[i-1]) {
			return i
		}
	}
	return len(events)
}
