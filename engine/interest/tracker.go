package interest

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/parallel"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// Work counts the pairs that one tick handled.
type Work struct {
	Candidates int // all candidate pairs
	Checked    int // the pairs that were evaluated on this tick
}

// Tracker remembers what each player sees from one tick to the next. It does not need to be closed.
// Only one goroutine may use it at a time, except that between ticks any number of goroutines
// may call Visible and Fields.
type Tracker struct {
	config    Config
	audiences [world.Owner + 1]world.FieldSet // the fields of each Audience
	ticks     int
	sets      []visibleSet // by Slot
	store     visibleSetStore
	batches   []batch
	lastHit   map[world.Pair]int // the tick of the latest hit, for each unorderedPair in combat
	changes   changeTracker
	occluders occluders
	rules     ruleIndex

	// passingCache holds, by Slot, the visible subjects that do not bypass the range layer, for each player with
	// capOrViewpoints. That list is often much shorter than the visible set. An empty list means not cached.
	passingCache [][]world.Slot

	// The fields below describe the latest tick.
	world                *world.World
	offer                Offer
	fullRecompute        bool                // the caller is Update, so every pair is evaluated
	anyCandidatesChanged bool                // some observer has the candidatesChanged flag
	allNeedStages        bool                // no pair may use the distance-only shortcut
	changedPairs         map[world.Pair]bool // Offer.Changed, kept only for Mistakes.CrossingCellCm
	revised              []world.Slot        // the subjects that have or had mayBypass, and that every observer rechecks
	previousDepths       []uint8             // the ruleIndex's depths on the tick before
	work                 Work
	events               []world.Event

	threadPool             parallel.Pool
	workers                []worker                // by thread
	scanBatch, updateBatch func(thread, batch int) // made once, so that a tick allocates nothing
}

// NewTracker returns a Tracker in which no player sees anything yet. It panics if the Config is invalid.
func NewTracker(config Config) *Tracker {
	config.check()
	t := &Tracker{config: config, lastHit: map[world.Pair]int{}, changedPairs: map[world.Pair]bool{}, changes: newChangeTracker(&config)}
	for i, f := range config.Fields {
		t.audiences[f.Audience] |= 1 << i
	}
	t.store.defaults = []world.FieldSet{t.audiences[world.Nearby]}
	t.workers = make([]worker, parallel.Threads(config.Threads))
	t.scanBatch = func(thread, batch int) {
		t.changes.scan(t.world, t.fullRecompute, &t.batches[batch], &t.workers[thread].stats)
	}
	t.updateBatch = func(thread, batch int) { t.workers[thread].update(&t.batches[batch]) }
	return t
}

// Update runs one tick. It evaluates every candidate pair in w, and returns the events: first
// the leaves and then the enters, each sorted by observer and then by subject. The exception is that
// a parent enters before its children and leaves after them. The events are valid until the next
// tick and must not be modified.
//
// The candidates function has the contract of Candidates in [Offer], so several goroutines may
// call it at the same time. It is also called for the players' eyes.
func (t *Tracker) Update(w *world.World, candidates func(player world.Slot) []world.Slot) []world.Event {
	t.tick(w, candidatesFunc(candidates), true)
	return t.events
}

// Follow gives the same events as Update, but evaluates only the pairs that may have changed.
// It detects moves, spawns, despawns, attacks and changed obstacles by itself. The caller must
// do the following:
//
//   - Call Follow after every tick of the range layer, so that the Offer reports every change of candidates.
//   - Set Body.Revised on a tick that changes an entity in any other way. Otherwise Follow may miss the change.
//   - Never change the World's Level.
//
// A Tracker must use only Update or only Follow. It panics if it is used with both.
func (t *Tracker) Follow(w *world.World, offer Offer) []world.Event {
	t.tick(w, offer, false)
	t.work.Candidates = offer.Pairs()
	return t.events
}

// Visible returns the subjects that a player sees, in Slot order. The player's Slot must exist in
// the last tick's World. The result is valid until the next tick and must not be modified.
func (t *Tracker) Visible(player world.Slot) []world.Slot { return t.sets[player].visible }

// Fields returns the fields that a player may know of each subject in Visible, in the same order.
// The conditions of Visible apply.
func (t *Tracker) Fields(player world.Slot) []world.FieldSet {
	if set := &t.sets[player]; len(set.fields) == 0 {
		return t.store.defaults[:len(set.visible)]
	}
	return t.sets[player].fields
}

// Work returns how many pairs the last tick handled.
func (t *Tracker) Work() Work { return t.work }

// Clone returns an independent Tracker that continues from the same tick.
func (t *Tracker) Clone() *Tracker {
	c := NewTracker(t.config)
	c.ticks, c.fullRecompute = t.ticks, t.fullRecompute
	c.lastHit = maps.Clone(t.lastHit)
	c.sets = slices.Clone(t.sets)
	c.changes, c.rules = t.changes.clone(), t.rules
	for i := range c.sets {
		set := &c.sets[i]
		set.visible, set.fields = slices.Clone(set.visible), slices.Clone(set.fields)
	}
	for _, b := range t.batches {
		c.batches = append(c.batches, batch{neighbors: slices.Clone(b.neighbors), validUntilCm: b.validUntilCm})
	}
	c.store.growDefaults(len(t.store.defaults))
	c.occluders.update(t.occluders.obstacles)
	return c
}

// Bytes estimates how much memory a Clone takes.
func (t *Tracker) Bytes() int {
	n := len(t.occluders.obstacles)*2*int(unsafe.Sizeof(world.Obstacle{})) + t.rules.bytes()
	for i := range t.sets {
		set := &t.sets[i]
		n += int(unsafe.Sizeof(*set)+unsafe.Sizeof(packedEntity{})) + 4*(1+len(set.visible)+len(set.fields))
	}
	for i := range t.batches {
		n += len(t.batches[i].neighbors) * int(unsafe.Sizeof(simd.Pair{}))
	}
	return n
}
