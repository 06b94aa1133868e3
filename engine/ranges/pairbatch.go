package ranges

import (
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// pairBatch applies a whole round of events to a pairSet. It groups the events by observer, so that each
// observer's list is loaded into the CPU cache once, and can be loaded before it is needed.
type pairBatch struct {
	ends       []int32      // by Slot: where the observer's edits end; all zero between calls
	observers  []world.Slot // those that have edits, ascending
	edits      []edit       // by observer, and then in firing order
	merged     []world.Slot // scratch space for merge
	prefetcher simd.Prefetcher
}

// edit is an event whose observer is known: the subject, and then one bit for the Transition.
type edit uint32

func (e edit) subject() world.Slot { return world.Slot(e >> 1) }

func (e edit) transition() world.Transition { return world.Transition(e & 1) }

// apply has the same effect as applying and counting each event in turn. It returns the change in the number of pairs.
func (b *pairBatch) apply(ps *pairSet, events []Event) (added int) {
	const turnsAhead = 6 // how early an observer's list starts to load
	if len(events) == 0 {
		return 0
	}
	b.group(events, len(ps.subjects))
	start := int32(0)
	for i, observer := range b.observers {
		if ahead := b.observers[min(i+turnsAhead, len(b.observers)):]; len(ahead) > 0 {
			if i%turnsAhead == 0 { // the slice headers are needed even earlier
				simd.PrefetchEach(ps.subjects, ahead[:min(2*turnsAhead, len(ahead))])
			}
			b.prefetcher.Start(ps.subjects[ahead[0]])
		}
		list, end := ps.subjects[observer], b.ends[observer]
		ps.subjects[observer] = b.editList(ps, list, b.edits[start:end])
		added += len(ps.subjects[observer]) - len(list)
		start, b.ends[observer] = end, 0
	}
	b.edits = pool.ResetBuffer(b.edits, min(len(b.edits), len(ps.subjects))) // the first tick has many more
	return added
}

// group is a counting sort of the events by observer.
func (b *pairBatch) group(events []Event, slots int) {
	b.ends = append(b.ends, make([]int32, slots-len(b.ends))...)
	ends := b.ends
	for i := range events {
		ends[events[i].Observer]++
	}
	observers, count, total := slices.Grow(b.observers[:0], slots)[:slots], 0, int32(0)
	for s, edits := range ends {
		hasEdits := int32(branchless.Bit(edits > 0))
		observers[count], ends[s] = world.Slot(s), total*hasEdits
		count, total = count+int(hasEdits), total+edits
	}
	edits := slices.Grow(b.edits[:0], len(events))[:len(events)]
	for i := range events {
		e := &events[i]
		edits[ends[e.Observer]] = edit(e.Subject)<<1 | edit(e.Transition)
		ends[e.Observer]++
	}
	b.observers, b.edits = observers[:count], edits
}

// editList applies edits to one observer's list. A move fires its events in Slot order, so the edits of
// an observer that moved are mostly one ascending run.
func (b *pairBatch) editList(ps *pairSet, list []world.Slot, edits []edit) []world.Slot {
	const longRun = 48 // from here on, a merge is faster than single edits for a list of any likely length
	for len(edits) > 0 {
		run := 1
		for run < len(edits) && edits[run-1].subject() < edits[run].subject() {
			run++
		}
		if run > min(len(list)/8, longRun) {
			list = b.merge(ps, list, edits[:run])
		} else {
			for _, e := range edits[:run] {
				b.prefetcher.Continue()
				length := len(list)
				list = ps.edited(list, e.subject(), e.transition())
				ps.observers[e.subject()] += int32(len(list) - length)
			}
		}
		edits = edits[run:]
	}
	return list
}

// merge applies edits whose subjects ascend. Its loop has no branches, because the CPU could not predict them.
func (b *pairBatch) merge(ps *pairSet, list []world.Slot, edits []edit) []world.Slot {
	b.merged = slices.Grow(b.merged[:0], len(list)+len(edits))
	merged, observers := b.merged[:cap(b.merged)], ps.observers
	i, j, count := 0, 0, 0
	for i < len(list) && j < len(edits) {
		old, e := list[i], edits[j]
		inList, isEdited := int(branchless.Bit(old <= e.subject())), int(branchless.Bit(e.subject() <= old))
		kept := int(e.transition()) | (1 - isEdited)
		merged[count] = min(old, e.subject())
		observers[e.subject()] += int32((kept - inList) * isEdited)
		i, j, count = i+inList, j+isEdited, count+kept
	}
	count += copy(merged[count:], list[i:])
	for _, e := range edits[j:] {
		merged[count] = e.subject()
		observers[e.subject()] += int32(e.transition())
		count += int(e.transition())
	}
	return ps.lists.Replace(list, merged[:count])
}
