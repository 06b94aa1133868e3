// Package interest decides which of its candidates each player sees, and which
// of their fields.
//
// A pair must pass every [Stage] in turn. The [Tracker] works that out again
// only for pairs that a change can have affected.
package interest

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// Config holds the rules. Start from DefaultConfig.
type Config struct {
	EnterCm     int32 // for a player with no radii of its own
	LeaveCm     int32 // at least EnterCm; the gap is the hysteresis band
	EyeCm       int32
	CombatTicks int // for how long after a hit the two are in combat
	Fields      world.Schema
	Mistakes    Mistakes
}

// Mistakes switches on classic bugs, to teach them.
type Mistakes struct {
	SkipExact      bool  // candidates are taken for visible
	NoBand         bool  // every leave radius is the enter radius
	LazyRevoke     bool  // a lost permission waits for the leave radius
	CrossingCellCm int32 // if set, a pair is checked again only when one of it changes cell
}

// DefaultConfig returns radii of 50 m and 55 m, and a field for most audiences.
func DefaultConfig() Config {
	return Config{EnterCm: 5000, LeaveCm: 5500, EyeCm: 160, CombatTicks: 100, Fields: world.Schema{
		{Name: world.PositionField}, {Name: "appearance"}, {Name: "hp", Audience: world.Combat},
		{Name: "objective", Audience: world.Team}, {Name: "inventory", Audience: world.Owner},
	}}
}

// Radii returns a player's own radii, or else the Config's. One that is given
// alone pushes the other along.
func (c *Config) Radii(own *world.Standing) (enterCm, leaveCm int32) {
	enterCm, leaveCm = c.EnterCm, c.LeaveCm
	if own.LeaveCm > 0 {
		enterCm, leaveCm = min(enterCm, own.LeaveCm), own.LeaveCm
	}
	if own.EnterCm > 0 {
		enterCm, leaveCm = own.EnterCm, max(leaveCm, own.EnterCm)
	}
	return enterCm, leaveCm
}

// Candidates returns, in Slot order, the entities that a player might see.
type Candidates func(player world.Slot) []world.Slot

// Work counts what an Update did.
type Work struct {
	Candidates int // pairs offered
	Checked    int // those that had to be judged again
}

// Tracker keeps what each player sees from tick to tick.
type Tracker struct {
	config    Config
	audiences [world.Owner + 1]world.FieldSet
	ticks     int
	players   []outlook          // by Slot
	hits      map[world.Pair]int // the tick of the last one, under the lower Slot first
	watch     watch
	occluders occluders

	work   Work
	events []world.Event // of the last Update
	enters []world.Event // held back until all leaves are in events
	next   outlook       // scratch
}

// outlook is what one player was offered and shown. Each list is ascending.
type outlook struct {
	offered []world.Slot
	visible []world.Slot
	fields  []world.FieldSet // of each that is visible
}

// NewTracker returns a Tracker in which nobody sees anything.
func NewTracker(config Config) *Tracker {
	t := &Tracker{config: config, hits: map[world.Pair]int{}}
	for _, a := range world.Audiences() {
		t.audiences[a] = config.Fields.Select(func(f world.Field) bool { return f.Audience == a })
	}
	return t
}

// Update judges the candidates in w and returns what changed: leaves, then
// enters, each by observer and then by subject. The events are valid until the
// next Update.
func (t *Tracker) Update(w *world.World, candidates Candidates) []world.Event {
	t.ticks++
	t.events, t.enters, t.work = t.events[:0], t.enters[:0], Work{}
	t.players = append(t.players, make([]outlook, len(w.Bodies)-len(t.players))...)
	t.watch.look(w, t.config.Mistakes.CrossingCellCm)
	t.occluders.update(w.Obstacles)
	t.fight(w)

	for i := range w.Bodies {
		var offered []world.Slot
		if b := &w.Bodies[i]; b.Alive && b.Player {
			offered = candidates(world.Slot(i))
		}
		if len(offered)+len(t.players[i].offered) > 0 {
			t.updatePlayer(w, world.Slot(i), offered)
		}
	}
	t.events = append(t.events, t.enters...)
	return t.events
}

// fight starts and ends combat, and has the pairs concerned looked at again.
func (t *Tracker) fight(w *world.World) {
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
			t.watch.changed[pair.Observer] = true
		}
	}
}

func duel(a, b world.Slot) world.Pair { return world.Pair{Observer: min(a, b), Subject: max(a, b)} }

// updatePlayer walks the candidates beside those of the tick before.
func (t *Tracker) updatePlayer(w *world.World, player world.Slot, candidates []world.Slot) {
	event := func(subject world.Slot, tr world.Transition) world.Event {
		return world.Event{Pair: world.Pair{Observer: player, Subject: subject}, Transition: tr}
	}
	state, j := &t.players[player], t.judge(w, player)
	old, visible, fields := *state, t.next.visible[:0], t.next.fields[:0]
	for _, subject := range candidates {
		for ; len(old.visible) > 0 && old.visible[0] < subject; old.visible, old.fields = old.visible[1:], old.fields[1:] {
			t.events = append(t.events, event(old.visible[0], world.Leave))
		}
		for len(old.offered) > 0 && old.offered[0] < subject {
			old.offered = old.offered[1:]
		}
		var was grant
		if len(old.visible) > 0 && old.visible[0] == subject {
			was, old.visible, old.fields = grant{true, old.fields[0]}, old.visible[1:], old.fields[1:]
		}

		is := was
		if fresh := len(old.offered) == 0 || old.offered[0] != subject; fresh || j.affected(subject) {
			is = j.grant(subject, was)
			t.work.Checked++
		}
		switch {
		case is.visible && !was.visible:
			t.enters = append(t.enters, event(subject, world.Enter))
		case was.visible && !is.visible:
			t.events = append(t.events, event(subject, world.Leave))
		}
		if is.visible {
			visible, fields = append(visible, subject), append(fields, is.fields)
		}
	}
	for _, subject := range old.visible {
		t.events = append(t.events, event(subject, world.Leave))
	}
	t.work.Candidates += len(candidates)
	*state = outlook{append(state.offered[:0], candidates...), append(state.visible[:0], visible...), append(state.fields[:0], fields...)}
	t.next.visible, t.next.fields = visible, fields
}

// Visible returns, in Slot order, what a player sees. It is valid until the
// next Update and must not be changed.
func (t *Tracker) Visible(player world.Slot) []world.Slot { return t.players[player].visible }

// Fields returns what a player may know of each that is Visible, likewise.
func (t *Tracker) Fields(player world.Slot) []world.FieldSet { return t.players[player].fields }

// Work returns what the last Update did.
func (t *Tracker) Work() Work { return t.work }

// Clone returns a Tracker that carries on from the same tick, independently.
func (t *Tracker) Clone() *Tracker {
	c := NewTracker(t.config)
	c.ticks, c.hits, c.players, c.watch.last = t.ticks, maps.Clone(t.hits), slices.Clone(t.players), slices.Clone(t.watch.last)
	for i, p := range c.players {
		c.players[i] = outlook{slices.Clone(p.offered), slices.Clone(p.visible), slices.Clone(p.fields)}
	}
	c.occluders.update(t.occluders.known)
	return c
}

// Bytes estimates the memory of a Clone.
func (t *Tracker) Bytes() int {
	n := len(t.occluders.known) * 2 * int(unsafe.Sizeof(world.Obstacle{}))
	for _, p := range t.players {
		n += int(unsafe.Sizeof(p)+unsafe.Sizeof(aspect{})) + 4*(len(p.offered)+2*len(p.visible))
	}
	return n
}
