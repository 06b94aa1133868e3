package interest

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/parallel"
	"aoiviz/engine/world"
)

// Work counts what a tick took.
type Work struct {
	Candidates int // pairs offered
	Checked    int // those that were put through the stages again
}

// Tracker keeps what each player sees from tick to tick. It needs no closing. It is for one
// goroutine at a time, but between ticks any number may call Visible and Fields.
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

	threadPool         parallel.Pool
	hands              []hand // by thread
	lookAt, updateSome func(thread, batch int)
}

// NewTracker returns a Tracker in which nobody sees anything. It panics on a bad Config.
func NewTracker(config Config) *Tracker {
	config.check()
	t := &Tracker{config: config, hits: map[world.Pair]int{}, fresh: map[world.Pair]bool{}, watch: newWatch(&config)}
	for i, f := range config.Fields {
		t.audiences[f.Audience] |= 1 << i
	}
	t.lists.usual = []world.FieldSet{t.audiences[world.Nearby]}
	t.hands = make([]hand, parallel.Threads(config.Threads))
	t.lookAt = func(thread, batch int) { t.watch.look(t.world, t.afresh, &t.batches[batch], &t.hands[thread].sighting) }
	t.updateSome = func(thread, batch int) { t.hands[thread].update(&t.batches[batch]) }
	return t
}

// Update runs one tick: it judges every candidate in w, and returns what changed. Leaves
// come first, then enters, each by observer and then by subject. The events are valid until
// the next tick and must not be changed.
//
// Candidates is as in an [Offer], and so may be called on several goroutines at once.
func (t *Tracker) Update(w *world.World, candidates func(player world.Slot) []world.Slot) []world.Event {
	t.tick(w, bareOffer(candidates), true)
	return t.events
}

// Follow is Update for a caller that says what has changed. It finds moves, spawns, despawns,
// attacks and changed obstacles for itself. The Offer must report each change of candidates,
// so Follow must come after every one of a range layer's ticks. Any other change to an
// entity needs its Body's Revised set for that tick, or else it may go unnoticed.
// The World's Level must not change.
//
// A Tracker must keep to Update or to Follow, and panics if it is given the other.
func (t *Tracker) Follow(w *world.World, offer Offer) []world.Event {
	t.tick(w, offer, false)
	t.work.Candidates = offer.Pairs()
	return t.events
}

// Visible returns, in Slot order, what a player sees. The last tick's World must have had its
// Slot. The result is valid until the next tick and must not be changed.
func (t *Tracker) Visible(player world.Slot) []world.Slot { return t.players[player].visible }

// Fields returns what a player may know of each subject in Visible, in the same order and on the same terms.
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
	c.ticks, c.afresh = t.ticks, t.afresh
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
