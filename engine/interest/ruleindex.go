package interest

import (
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// ruleIndex lists the entities that have one of the ruleFlags. It is rebuilt when one of them
// changes, and is never modified, so the clones of a Tracker share it. The zero ruleIndex is empty.
type ruleIndex struct {
	rescanning []world.Slot            // the players with capOrViewpoints, in Slot order
	allies     map[string][]world.Slot // the players that share their vision, by Sharing.group
	always     []world.Slot            // the subjects that have Always, and no parent
	undeclared []world.Slot            // the subjects that have both mayBypass and checkEveryTick

	// These are indexed by Slot, and are nil if no entity has a parent. The children
	// of s are children[childrenStart[s]:childrenStart[s+1]].
	depths        []uint8 // the number of ancestors
	childrenStart []int32
	children      []world.Slot
}

func newRuleIndex(w *world.World, entities []packedEntity, shared Sharing) ruleIndex {
	r := ruleIndex{allies: map[string][]world.Slot{}}
	for i := range entities {
		s, flags := world.Slot(i), entities[i].Flags
		if flags&capOrViewpoints != 0 {
			r.rescanning = append(r.rescanning, s)
			if group := shared.group(&w.Entities[s].Standing); group != "" {
				r.allies[group] = append(r.allies[group], s)
			}
		}
		if flags&mayBypass != 0 && w.Parent(s) == world.Nobody {
			r.always = append(r.always, s)
		}
		if flags&mayBypass != 0 && flags&checkEveryTick != 0 {
			r.undeclared = append(r.undeclared, s)
		}
	}
	if len(w.Children()) > 0 {
		r.indexChildren(w)
	}
	return r
}

// indexChildren groups the children by parent, with a counting sort.
func (r *ruleIndex) indexChildren(w *world.World) {
	r.depths = make([]uint8, len(w.Bodies))
	r.childrenStart = make([]int32, len(w.Bodies)+1)
	r.children = make([]world.Slot, len(w.Children()))
	for _, s := range w.Children() {
		r.depths[s] = r.depths[w.Parent(s)] + 1
		r.childrenStart[w.Parent(s)]++
	}
	for s := range w.Bodies {
		r.childrenStart[s+1] += r.childrenStart[s]
	}
	for _, s := range w.Children() {
		start := &r.childrenStart[w.Parent(s)]
		*start--
		r.children[*start] = s
	}
}

func (r *ruleIndex) childrenOf(s world.Slot) []world.Slot {
	if int(s) >= len(r.depths) {
		return nil
	}
	return r.children[r.childrenStart[s]:r.childrenStart[s+1]]
}

// rescanningIn returns the part of rescanning that is in a batch.
func (r *ruleIndex) rescanningIn(b *batch) []world.Slot {
	first, _ := slices.BinarySearch(r.rescanning, b.first)
	end, _ := slices.BinarySearch(r.rescanning, b.end)
	return r.rescanning[first:end]
}

func (r *ruleIndex) bytes() int {
	return len(r.depths) + int(unsafe.Sizeof(world.Nobody))*(len(r.rescanning)+len(r.always)+len(r.childrenStart)+len(r.children))
}

func depthOf(depths []uint8, s world.Slot) uint8 {
	if int(s) < len(depths) {
		return depths[s]
	}
	return 0
}

// updateRules rebuilds the ruleIndex if it may have changed, and lists in t.revised the subjects that every
// observer must check again on this tick. A move cannot change either of those.
func (t *Tracker) updateRules() {
	c := &t.changes
	t.previousDepths, t.revised = t.rules.depths, t.revised[:0]
	if c.usedFlags&ruleFlags == 0 {
		return
	}
	t.passingCache = append(t.passingCache, make([][]world.Slot, len(c.entities)-len(t.passingCache))...)
	stale := t.config.Mistakes.CrossingCellCm > 0 // no entity is ever marked dirty
	for _, d := range c.dirty {
		now := c.entities[d.slot].Flags
		if !t.fullRecompute && !t.world.Bodies[d.slot].Revised && (now^d.before.Flags)&persistentFlags == 0 {
			continue
		}
		either := now | d.before.Flags
		stale = stale || either&ruleFlags != 0
		if either&mayBypass != 0 {
			t.revised = append(t.revised, d.slot)
		}
	}
	if stale {
		t.rules = newRuleIndex(t.world, c.entities, t.config.Shared)
	}
	t.revised = append(t.revised, t.rules.undeclared...)
}
