package interest

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/parallel"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// Offer is the range layer, as Follow reads it. A *ranges.System is one.
type Offer interface {
	// Candidates returns, in Slot order, the entities that a player might see.
	// Several goroutines may ask at once.
	Candidates(player world.Slot) []world.Slot
	// Changed returns the pairs that have joined or left those since the last tick. It may return more.
	Changed() []world.Pair
	// Pairs returns how many candidates all players have between them.
	Pairs() int
}

// bareOffer is an Offer with only its Candidates.
type bareOffer func(player world.Slot) []world.Slot

func (b bareOffer) Candidates(player world.Slot) []world.Slot { return b(player) }
func (bareOffer) Changed() []world.Pair                       { return nil }
func (bareOffer) Pairs() int                                  { return 0 }

// Work counts what a tick took.
type Work struct {
	Candidates int // pairs offered
	Checked    int // those that were put through the stages again
}

// Tracker keeps what each player sees from tick to tick. It is for one goroutine at a time.
type Tracker struct {
	config    Config
	audiences [world.Owner + 1]world.FieldSet
	ticks     int
	players   []outlook // by Slot
	batches   []batch
	hits      map[world.Pair]int // the tick of the last one, under the lower Slot first
	watch     watch
	occluders occluders
	lists     lists

	// Of the latest tick.
	world    *world.World
	offer    Offer
	afresh   bool                // nothing that was worked out before is trusted
	doubts   bool                // some player is doubtful
	involved bool                // more than distance can decide even between plain entities
	fresh    map[world.Pair]bool // the Offer's changes, under the crossing mistake
	work     Work
	events   []world.Event

	crew               parallel.Crew
	hands              []hand // by thread
	lookAt, updateSome func(thread, batch int)
}

// NewTracker returns a Tracker in which nobody sees anything.
func NewTracker(config Config) *Tracker {
	t := &Tracker{config: config, hits: map[world.Pair]int{}, fresh: map[world.Pair]bool{}, watch: newWatch(&config)}
	for _, a := range world.Audiences() {
		t.audiences[a] = config.Fields.Select(func(f world.Field) bool { return f.Audience == a })
	}
	t.lists.usual = []world.FieldSet{t.audiences[world.Nearby]}
	t.hands = make([]hand, parallel.Threads(config.Threads))
	t.lookAt = func(thread, batch int) { t.watch.look(t.world, t.afresh, &t.batches[batch], &t.hands[thread].sighting) }
	t.updateSome = func(thread, batch int) { t.hands[thread].update(&t.batches[batch]) }
	return t
}

// Update judges every candidate in w and returns what changed: leaves, then enters,
// each by observer and then by subject. The events are valid until the next tick.
func (t *Tracker) Update(w *world.World, candidates func(player world.Slot) []world.Slot) []world.Event {
	t.tick(w, bareOffer(candidates), true)
	return t.events
}

// Follow is Update for a caller that says what has changed, other than positions and
// obstacles: by the Offer, and by setting each Body's Revised for that tick.
// A Tracker must keep to one of the two.
func (t *Tracker) Follow(w *world.World, offer Offer) []world.Event {
	t.tick(w, offer, false)
	t.work.Candidates = offer.Pairs()
	return t.events
}

func (t *Tracker) tick(w *world.World, offer Offer, afresh bool) {
	const worthSharing = 20_000 // pairs; for fewer, waking a thread takes longer
	batches, threads := (len(w.Bodies)+batchSlots-1)/batchSlots, 1
	if t.work.Candidates >= worthSharing {
		threads = len(t.hands)
	}
	t.ticks, t.world, t.offer, t.afresh = t.ticks+1, w, offer, afresh
	t.players = append(t.players, make([]outlook, len(w.Bodies)-len(t.players))...)
	t.batches = append(t.batches, make([]batch, batches-len(t.batches))...)
	for i := range t.batches {
		t.batches[i].first, t.batches[i].end = world.Slot(i*batchSlots), world.Slot(min((i+1)*batchSlots, len(w.Bodies)))
	}
	t.lists.expect(len(w.Bodies))
	t.occluders.update(w.Obstacles)

	t.watch.begin(len(w.Bodies))
	for i := range t.hands {
		t.hands[i].begin(t)
	}
	t.crew.Run(threads, batches, t.lookAt)
	for i := range t.hands {
		t.watch.add(&t.hands[i].sighting)
	}
	t.fight()
	t.watch.end(t.occluders.stirred)
	t.hear(offer.Changed())
	t.involved = len(w.Obstacles)+len(t.hits) > 0 || w.Level != nil || t.config.Mistakes.SkipExact

	t.crew.Run(threads, batches, t.updateSome)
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
	t.events, t.work = pool.Rewind(t.events, len(t.events)), Work{}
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

// Visible returns, in Slot order, what a player sees. It is valid until the
// next tick and must not be changed.
func (t *Tracker) Visible(player world.Slot) []world.Slot { return t.players[player].visible }

// Fields returns what a player may know of each that is Visible, likewise.
func (t *Tracker) Fields(player world.Slot) []world.FieldSet {
	if o := &t.players[player]; len(o.fields) == 0 {
		return t.lists.usual[:len(o.visible)]
	}
	return t.players[player].fields
}

// Work returns what the last tick took.
func (t *Tracker) Work() Work { return t.work }

// Clone returns a Tracker that carries on from the same tick, independently.
func (t *Tracker) Clone() *Tracker {
	c := NewTracker(t.config)
	c.ticks = t.ticks
	c.hits = maps.Clone(t.hits)
	c.players = slices.Clone(t.players)
	c.watch = t.watch.clone()
	for i := range c.players {
		o := &c.players[i]
		o.visible, o.fields = slices.Clone(o.visible), slices.Clone(o.fields)
	}
	for _, b := range t.batches {
		c.batches = append(c.batches, batch{near: slices.Clone(b.near), untilCm: b.untilCm})
	}
	c.lists.cover(len(t.lists.usual))
	c.occluders.update(t.occluders.known)
	return c
}

// Bytes estimates the memory of a Clone.
func (t *Tracker) Bytes() int {
	n := len(t.occluders.known) * 2 * int(unsafe.Sizeof(world.Obstacle{}))
	for i := range t.players {
		o := &t.players[i]
		n += int(unsafe.Sizeof(*o)+unsafe.Sizeof(spot{})) + 4*(1+len(o.visible)+len(o.fields))
	}
	for i := range t.batches {
		n += len(t.batches[i].near) * int(unsafe.Sizeof(nearPair{}))
	}
	return n
}
