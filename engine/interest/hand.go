package interest

import (
	"cmp"
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// hand is one thread's part of a tick. It writes only its own fields, and those of the batch in hand.
type hand struct {
	judge
	sighting
	outlook *outlook // of the judge's player
	spot    *spot    // likewise

	leaves, enters []world.Event
	work           Work
	mostVisible    int

	visible []world.Slot // scratch, and so on
	grants  []world.FieldSet
	found   []int32
	fetched world.Slot // see pool.Prefetch
}

func (h *hand) begin(t *Tracker) {
	h.Tracker, h.world, h.work = t, t.world, Work{}
	h.leaves = pool.ResetBuffer(h.leaves, len(t.events))
	h.enters = pool.ResetBuffer(h.enters, len(t.events))
	h.reset(len(h.stirs))
}

// turnTo makes a player the one that is judged.
func (h *hand) turnTo(player world.Slot) {
	h.outlook, h.spot = &h.players[player], &h.watch.spots[player]
	h.player = player
	h.body = &h.world.Bodies[player]
	h.self = &h.world.Entities[player]
	h.enterCm, h.leaveCm = h.outlook.enterCm, h.outlook.leaveCm
}

func (h *hand) candidates() []world.Slot {
	if h.spot.flags&observing == 0 {
		return nil
	}
	return h.offer.Candidates(h.player)
}

// update takes a batch through the tick, by the cheapest way that is sure.
func (h *hand) update(b *batch) {
	wa, m := &h.watch, &h.config.Mistakes
	leaves, enters := len(h.leaves), len(h.enters)
	listless := h.afresh || m.SkipExact || m.LazyRevoke || m.CrossingCellCm > 0
	switch {
	case listless || wa.swamped:
		for player := b.first; player < b.end; player++ {
			h.turnTo(player)
			h.walk()
		}
	case len(wa.stirs)+len(h.occluders.stirred) > 0 || h.doubts:
		h.upset(b)
	default:
		h.glance(b)
	}
	if !listless && (wa.swamped || wa.due(b)) {
		h.relist(b)
	}
	b.hand = h
	b.leaves = [2]int{leaves, len(h.leaves)}
	b.enters = [2]int{enters, len(h.enters)}
	sortByPair(h.leaves[leaves:])
	sortByPair(h.enters[enters:])
}

// sortByPair expects that they mostly are already.
func sortByPair(events []world.Event) {
	key := func(e world.Event) int64 { return int64(e.Observer)<<32 | int64(e.Subject) }
	for i := 1; i < len(events); i++ {
		if key(events[i]) < key(events[i-1]) {
			slices.SortFunc(events, func(a, b world.Event) int { return cmp.Compare(key(a), key(b)) })
			return
		}
	}
}

// upset is glance on a tick when more has happened than walking.
func (h *hand) upset(b *batch) {
	wa := &h.watch
	var walks [batchSlots]bool
	concerned := make([]world.Slot, 0, batchSlots)
	for player := b.first; player < b.end; player++ {
		self := &wa.spots[player]
		switch {
		case self.flags&(stirred|doubtful) != 0:
			concerned = append(concerned, player)
			walks[player-b.first] = true
		case self.flags&observing != 0 && (self.flags&ownRadii != 0 || wa.sketch.has(self)):
			concerned = append(concerned, player)
			walks[player-b.first] = len(h.occluders.stirred) > 0 && h.occluders.stirredIn(wa.ground(self, &h.players[player]))
		}
	}
	// Drop the pairs that are about to be listed again, with no branch. A stirred subject
	// can be in one whose player is by now far from it.
	kept := 0
	for _, p := range b.near {
		b.near[kept] = p
		kept += int(branchless.Bit(!walks[p.player]) & branchless.Bit(wa.spots[p.subject].flags&stirred == 0))
	}
	b.near = b.near[:kept]
	h.glance(b)

	for _, player := range concerned {
		if wa.spots[player].flags&observing != 0 {
			h.fetched += pool.Prefetch(h.offer.Candidates(player)) + pool.Prefetch(h.players[player].visible)
		}
	}
	for _, player := range concerned {
		h.turnTo(player)
		if walks[player-b.first] {
			h.walk()
			h.list(b, h.candidates())
		} else {
			h.found = wa.stirredNear(h.found, h.spot, wa.outerCm(h.enterCm, h.leaveCm))
			h.meet(b, h.found)
		}
	}
}

// meet judges some stirred subjects again.
func (h *hand) meet(b *batch, subjects []int32) {
	candidates := h.candidates()
	for _, s := range subjects {
		i, offered := branchless.Search(candidates, world.Slot(s))
		h.revisit(world.Slot(s), offered)
		if offered {
			h.list(b, candidates[i:i+1])
		}
	}
}
