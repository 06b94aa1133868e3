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
	fetched world.Slot // see pool.Fetch
}

func (h *hand) begin(t *Tracker) {
	h.Tracker, h.world, h.work = t, t.world, Work{}
	h.leaves = pool.Rewind(h.leaves, len(t.events))
	h.enters = pool.Rewind(h.enters, len(t.events))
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
		if self.flags&(stirred|doubtful) != 0 || self.flags&observing != 0 && (self.flags&ownRadii != 0 || wa.sketch.has(self)) {
			concerned = append(concerned, player)
			walks[player-b.first] = self.flags&(stirred|doubtful) != 0 || len(h.occluders.stirred) > 0 && h.occluders.stirredIn(wa.ground(self, &h.players[player]))
		}
	}
	// A stirred subject can be in a pair whose player is by now far from it.
	kept := 0
	for _, p := range b.near {
		b.near[kept] = p
		kept += int(branchless.Bit(!walks[p.player]) & branchless.Bit(wa.spots[p.subject].flags&stirred == 0))
	}
	b.near = b.near[:kept]
	h.glance(b)

	for _, player := range concerned {
		if wa.spots[player].flags&observing != 0 {
			h.fetched += pool.Fetch(h.offer.Candidates(player)) + pool.Fetch(h.players[player].visible)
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

// walk goes through the candidates beside what was visible. It judges those that a change can affect.
func (h *hand) walk() {
	o, candidates := h.outlook, h.candidates()
	if h.spot.flags&observing != 0 {
		h.enterCm, h.leaveCm = h.config.Radii(&h.self.Standing)
		o.enterCm, o.heldCm, o.leaveCm = h.enterCm, h.heldCm(), h.leaveCm
	}
	h.work.Candidates += len(candidates)
	old := o.visible
	i := 0
	all := h.afresh || h.config.Mistakes.SkipExact || h.spot.flags&doubtful != 0
	h.visible, h.grants = h.visible[:0], h.grants[:0]
	for _, subject := range candidates {
		for ; i < len(old) && old[i] < subject; i++ {
			h.report(old[i], world.Leave)
		}
		var was grant
		if i < len(old) && old[i] == subject {
			was, i = h.lists.at(h.outlook, i), i+1
		}
		is := was
		if all || h.affected(subject) {
			is = h.rejudge(subject, was)
		}
		if is.visible {
			h.visible = append(h.visible, subject)
			h.grants = append(h.grants, is.fields)
		}
	}
	for _, subject := range old[i:] {
		h.report(subject, world.Leave)
	}
	h.lists.replace(o, h.visible, h.grants)
	h.mostVisible = max(h.mostVisible, len(o.visible))
}

// affected reports whether anything that decides a pair has changed.
func (h *hand) affected(subject world.Slot) bool {
	switch other := &h.watch.spots[subject]; {
	case (h.spot.flags|other.flags)&changed != 0:
		return true
	case h.config.Mistakes.CrossingCellCm > 0:
		return h.fresh[world.Pair{Observer: h.player, Subject: subject}]
	default:
		return len(h.occluders.stirred) > 0 &&
			h.occluders.stirredIn(span(h.body.Pos, 1, other.point(), other.extentCm+1))
	}
}

// rejudge puts a candidate through the stages, and reports any event.
func (h *hand) rejudge(subject world.Slot, was grant) (is grant) {
	other := &h.watch.spots[subject]
	h.work.Checked++
	if h.config.Mistakes.SkipExact || h.spot.within(other, int64(h.leaveCm)) {
		if both := h.spot.flags & other.flags; both&plain == 0 || h.spot.region != other.region || h.involved {
			is = h.grant(subject, was)
		} else if (h.spot.flags|other.flags)&teleported == 0 && was.visible && h.spot.within(other, int64(h.outlook.heldCm)) || h.spot.within(other, int64(h.enterCm)) {
			is = grant{true, h.lists.usual[0]}
		}
	}
	if is.visible && !was.visible {
		h.report(subject, world.Enter)
	} else if was.visible && !is.visible {
		h.report(subject, world.Leave)
	}
	return is
}

func (h *hand) report(subject world.Slot, tr world.Transition) {
	e := world.Event{Pair: world.Pair{Observer: h.player, Subject: subject}, Transition: tr}
	if tr == world.Enter {
		h.enters = append(h.enters, e)
	} else {
		h.leaves = append(h.leaves, e)
	}
}

// revisit is rejudge for one subject on its own, and reports whether it is then visible.
func (h *hand) revisit(subject world.Slot, offered bool) bool {
	var was, is grant
	i, visible := branchless.Search(h.outlook.visible, subject)
	if visible {
		was = h.lists.at(h.outlook, i)
	}
	if offered {
		is = h.rejudge(subject, was)
	} else if visible {
		h.report(subject, world.Leave)
	}
	if is != was {
		h.lists.put(h.outlook, i, subject, visible, is)
		h.mostVisible = max(h.mostVisible, len(h.outlook.visible))
	}
	return is.visible
}
