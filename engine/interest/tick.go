package interest

import (
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

func (t *Tracker) tick(w *world.World, offer Offer, afresh bool) {
	must.Slots("interest", len(w.Bodies), len(w.Entities), len(t.players))
	if t.ticks > 0 && afresh != t.afresh {
		panic("interest: a Tracker must keep to Update or to Follow")
	}
	const worthSharing = 20_000 // pairs; for fewer, waking a thread takes longer
	batches, threads := (len(w.Bodies)+batchSlots-1)/batchSlots, 1
	if t.work.Candidates >= worthSharing {
		threads = len(t.hands)
	}
	t.ticks++
	t.world, t.offer, t.afresh = w, offer, afresh
	t.players = append(t.players, make([]outlook, len(w.Bodies)-len(t.players))...)
	t.batches = append(t.batches, make([]batch, batches-len(t.batches))...)
	for i := range t.batches {
		t.batches[i].first = world.Slot(i * batchSlots)
		t.batches[i].end = world.Slot(min((i+1)*batchSlots, len(w.Bodies)))
	}
	t.lists.expect(len(w.Bodies))
	t.occluders.update(w.Obstacles)

	t.watch.begin(len(w.Bodies))
	for i := range t.hands {
		t.hands[i].begin(t)
	}
	t.threadPool.Run(threads, batches, t.lookAt)
	for i := range t.hands {
		t.watch.add(&t.hands[i].sighting)
	}
	t.fight()
	t.watch.end(t.occluders.stirred)
	t.hear(offer.Changed())
	t.involved = len(w.Obstacles)+len(t.hits) > 0 || w.Level != nil || t.config.Mistakes.SkipExact

	t.threadPool.Run(threads, batches, t.updateSome)
	t.gather()
}

// fight starts and ends combat, and has the pairs concerned looked at again.
func (t *Tracker) fight() {
	w := t.world
	for _, a := range w.Attacks {
		if a.Landed {
			t.hits[duel(a.Attacker, a.Target)] = t.ticks
		}
	}
	for pair, tick := range t.hits {
		over := t.ticks-tick > t.config.CombatTicks || !w.Bodies[pair.Observer].Alive || !w.Bodies[pair.Subject].Alive
		if over {
			delete(t.hits, pair)
		}
		if over || tick == t.ticks {
			t.watch.stir(pair.Observer)
		}
	}
}

func duel(a, b world.Slot) world.Pair { return world.Pair{Observer: min(a, b), Subject: max(a, b)} }

// hear notes the players whose candidates have changed near enough to matter. Mostly
// that happens a cell or more past the leave radius.
func (t *Tracker) hear(changed []world.Pair) {
	if t.config.Mistakes.CrossingCellCm > 0 {
		clear(t.fresh)
		for _, pair := range changed {
			t.fresh[pair] = true
		}
		return
	}
	t.doubts = false
	for _, pair := range changed {
		player := &t.watch.spots[pair.Observer]
		subject := &t.watch.spots[pair.Subject]
		outerCm := t.watch.usualOuterCm
		if o := &t.players[pair.Observer]; player.flags&ownRadii != 0 {
			outerCm = t.watch.outerCm(o.enterCm, o.leaveCm)
		}
		if (player.flags|subject.flags)&stirred == 0 && player.within(subject, outerCm) {
			player.flags, t.doubts = player.flags|doubtful, true
		}
	}
}

// gather puts the threads' results in the order that one would have given.
func (t *Tracker) gather() {
	t.events, t.work = pool.ResetBuffer(t.events, len(t.events)), Work{}
	for _, s := range t.batches {
		t.events = append(t.events, s.hand.leaves[s.leaves[0]:s.leaves[1]]...)
	}
	for _, s := range t.batches {
		t.events = append(t.events, s.hand.enters[s.enters[0]:s.enters[1]]...)
	}
	for i := range t.hands {
		h := &t.hands[i]
		t.work.Candidates += h.work.Candidates
		t.work.Checked += h.work.Checked
		t.lists.cover(h.mostVisible)
	}
}
