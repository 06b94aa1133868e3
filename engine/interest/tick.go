package interest

import (
	"slices"

	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// minParallelPairs is the fewest candidate pairs for which a tick uses several threads. With
// fewer pairs, waking a thread takes longer than the work.
const minParallelPairs = 20_000

// tick has two parallel passes. The first finds what has changed, and the second updates the visible sets.
func (t *Tracker) tick(w *world.World, offer Offer, fullRecompute bool) {
	must.Slots("interest", len(w.Bodies), len(w.Entities), len(t.sets))
	if t.ticks > 0 && fullRecompute != t.fullRecompute {
		panic("interest: a Tracker cannot switch between Update and Follow; use a separate Tracker for each")
	}
	batches, threads := (len(w.Bodies)+batchSlots-1)/batchSlots, 1
	if t.work.Candidates >= minParallelPairs {
		threads = len(t.workers)
	}
	t.ticks++
	t.world, t.offer, t.fullRecompute = w, offer, fullRecompute
	t.sets = append(t.sets, make([]visibleSet, len(w.Bodies)-len(t.sets))...)
	t.batches = append(t.batches, make([]batch, batches-len(t.batches))...)
	for i := range t.batches {
		t.batches[i].first = world.Slot(i * batchSlots)
		t.batches[i].end = world.Slot(min((i+1)*batchSlots, len(w.Bodies)))
	}
	t.store.setCount(len(w.Bodies))
	firstObstacle := len(t.occluders.obstacles) == 0 && len(w.Obstacles) > 0
	t.occluders.update(w.Obstacles)

	t.changes.beginTick(len(w.Bodies))
	for i := range t.workers {
		t.workers[i].beginTick(t)
	}
	t.threadPool.Run(threads, batches, t.scanBatch)
	for i := range t.workers {
		t.changes.merge(&t.workers[i].stats)
	}
	t.updateCombat()
	t.changes.endScan(t.occluders.changed)
	t.changes.rescanAll = t.changes.rescanAll || firstObstacle && t.changes.usedFlags&ownRange != 0 // see hasRoundRange
	t.updateRules()
	if t.ticks > 1 { // on the first tick every pair is evaluated
		t.applyCandidateChanges(offer.Changed())
	}
	t.allNeedStages = len(w.Obstacles)+len(t.lastHit) > 0 || w.Level != nil

	t.threadPool.Run(threads, batches, t.updateBatch)
	t.mergeResults()
	if t.ticks == 1 {
		t.releaseBuffers()
	}
}

// releaseBuffers follows the first tick, on which every entity is dirty and every visible pair enters.
// Later ticks need a small part of that memory, and the stages that follow can use the rest.
func (t *Tracker) releaseBuffers() {
	t.changes.dirty = nil
	for i := range t.batches {
		t.batches[i].enters = nil
	}
	for i := range t.workers {
		t.workers[i].stats.dirty, t.workers[i].enters = nil, nil
	}
}

// updateCombat starts and ends combat. That changes which fields a pair may know, so it marks
// one entity of the pair dirty, which has the pair evaluated in both directions.
func (t *Tracker) updateCombat() {
	w := t.world
	for _, a := range w.Attacks {
		if a.Landed {
			t.lastHit[unorderedPair(a.Attacker, a.Target)] = t.ticks
		}
	}
	for pair, tick := range t.lastHit {
		ended := t.ticks-tick > t.config.CombatTicks || !w.Bodies[pair.Observer].Alive || !w.Bodies[pair.Subject].Alive
		if ended {
			delete(t.lastHit, pair)
		}
		if ended || tick == t.ticks {
			t.changes.markDirty(pair.Observer)
			if t.changes.entities[pair.Observer].Flags&mayBypass != 0 { // only an observer rechecks such a subject
				t.changes.markDirty(pair.Subject)
			}
		}
	}
}

// unorderedPair returns the same Pair for (a, b) and for (b, a).
func unorderedPair(a, b world.Slot) world.Pair {
	return world.Pair{Observer: min(a, b), Subject: max(a, b)}
}

// applyCandidateChanges flags the observers that gained or lost a candidate near enough to matter.
// This is rare, because candidates usually come and go a cell or more beyond the leave radius.
func (t *Tracker) applyCandidateChanges(pairs []world.Pair) {
	if t.config.Mistakes.CrossingCellCm > 0 {
		clear(t.changedPairs)
		for _, pair := range pairs {
			t.changedPairs[pair] = true
		}
		return
	}
	t.anyCandidatesChanged = false
	entities := t.changes.entities
	for _, pair := range pairs {
		observer, subject := &entities[pair.Observer], &entities[pair.Subject]
		// A pair with a dirty entity is evaluated anyway.
		if (observer.Flags|subject.Flags)&dirty == 0 && (observer.Within(subject, t.outerCmOf(pair.Observer)) || subject.Flags&checkEveryTick != 0) {
			observer.Flags |= candidatesChanged
			t.anyCandidatesChanged = true
		}
	}
}

// mergeResults collects the batches' events in the order that a single thread would give.
func (t *Tracker) mergeResults() {
	count := 0
	for i := range t.batches {
		count += len(t.batches[i].leaves) + len(t.batches[i].enters)
	}
	t.events, t.work = slices.Grow(pool.ResetBuffer(t.events, count), count), Work{}
	for i := range t.batches {
		t.events = append(t.events, t.batches[i].leaves...)
	}
	for i := range t.batches {
		t.events = append(t.events, t.batches[i].enters...)
	}
	for i := range t.workers {
		w := &t.workers[i]
		t.work.Candidates += w.work.Candidates
		t.work.Checked += w.work.Checked
		t.store.growDefaults(w.maxVisible)
	}
}
