package recording

import (
	"errors"
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// Player shows a recording's ticks as they happened. It is a [document.Player], and
// never recomputes a result that the file holds. It is for one goroutine at a time.
type Player struct {
	*Recording
	next      int            // step
	positions *engine.Engine // keeps the World up to date; only its StepPositions is called
	frame     engine.Frame
	events    ranges.Outcome

	slots               []world.Slot   // by handle
	candidates, visible [][]world.Slot // by Slot
	combats             map[world.Pair]int
	open                map[findingKey]oracle.Finding // their pairs hold handles
}

// Play returns a Player that is at no tick yet.
func (r *Recording) Play() document.Player { return &Player{Recording: r} }

// Step returns the step that the Player is at.
func (p *Player) Step() int { return p.next - 1 }

// Seek goes to a step. It plays at most one chunk, however far away the step is.
func (p *Player) Seek(step int) {
	if c, _ := p.chunkAt(step); p.positions == nil || step < p.Step() || p.next < c.first {
		p.restore(c)
	}
	for p.next <= step {
		_, t := p.chunkAt(p.next)
		p.play(t)
	}
}

func (p *Player) restore(c *chunk) {
	*p = Player{Recording: p.Recording, next: c.first, positions: engine.New(p.Settings.Engine), combats: map[world.Pair]int{}, open: map[findingKey]oracle.Finding{}}
	p.positions.StepPositions(0, c.start)
	p.assignSlots(c.entities)
	for i, e := range c.entities {
		for _, list := range []struct{ from, to [][]world.Slot }{{c.candidates, p.candidates}, {c.visible, p.visible}} {
			for _, subject := range list.from[i] {
				if pair, ok := p.pair(world.Pair{Observer: e.Handle, Subject: subject}); ok {
					apply(list.to, world.Event{Pair: pair, Transition: world.Enter})
				}
			}
		}
	}
	for _, f := range c.combats {
		if pair, ok := p.pair(world.Pair{Observer: world.Slot(f[0]), Subject: world.Slot(f[1])}); ok {
			p.combats[unorderedPair(pair.Observer, pair.Subject)] = c.first - 1 - f[2]
		}
	}
	for _, f := range c.open {
		p.open[keyOf(&f)] = f
	}
}

// assignSlots maps the handles of new entities to their slots.
func (p *Player) assignSlots(spawned []entity) {
	missing := len(p.positions.Frame().World.Bodies) - len(p.candidates)
	p.candidates, p.visible = append(p.candidates, make([][]world.Slot, missing)...), append(p.visible, make([][]world.Slot, missing)...)
	for _, e := range spawned {
		for int(e.Handle) >= len(p.slots) {
			p.slots = append(p.slots, world.Nobody)
		}
		p.slots[e.Handle], _ = p.positions.Lookup(e.ID)
	}
}

// pair turns handles into slots.
func (p *Player) pair(handles world.Pair) (world.Pair, bool) {
	if min(handles.Observer, handles.Subject) >= 0 && int(max(handles.Observer, handles.Subject)) < len(p.slots) {
		if pair := (world.Pair{Observer: p.slots[handles.Observer], Subject: p.slots[handles.Subject]}); min(pair.Observer, pair.Subject) >= 0 {
			return pair, true
		}
	}
	return world.Pair{Observer: world.Nobody, Subject: world.Nobody}, false
}

func apply(sets [][]world.Slot, e world.Event) {
	switch i, found := slices.BinarySearch(sets[e.Observer], e.Subject); {
	case e.Transition == world.Enter && !found:
		sets[e.Observer] = slices.Insert(sets[e.Observer], i, e.Subject)
	case e.Transition == world.Leave && found:
		sets[e.Observer] = slices.Delete(sets[e.Observer], i, i+1)
	}
}

func (p *Player) play(t *tick) {
	aoi := p.frame.AOI[:0]
	p.frame, p.events.Events = *p.positions.StepPositions(p.ticks[p.next], t.commands), p.events.Events[:0]
	p.assignSlots(t.spawned)
	known := func(e *world.Event) (ok bool) {
		if e.Pair, ok = p.pair(e.Pair); !ok {
			p.fail(p.next, errors.New("an event names an entity that does not exist"))
		}
		return ok
	}
	for _, e := range t.ranges {
		if !known(&e.Event) {
			continue
		}
		if p.events.Events = append(p.events.Events, e); e.Channel == ranges.Visual {
			apply(p.candidates, e.Event)
		}
	}
	for _, e := range t.aoi {
		if known(&e) {
			aoi = append(aoi, e)
			apply(p.visible, e)
		}
	}
	p.frame.Range, p.frame.AOI, p.frame.Net = &p.events, aoi, &replication.Outcome{}
	p.updateCombats(t.landed)
	p.updateFindings(t)
	p.next++
}

func (p *Player) updateCombats(landed []bool) {
	w := p.frame.World
	for i, did := range landed[:min(len(landed), len(w.Attacks))] {
		if w.Attacks[i].Landed = did; did {
			p.combats[unorderedPair(w.Attacks[i].Attacker, w.Attacks[i].Target)] = p.next
		}
	}
	maps.DeleteFunc(p.combats, func(pair world.Pair, step int) bool {
		return p.next-step > p.Settings.Engine.Interest.CombatTicks || !w.Bodies[pair.Observer].Alive || !w.Bodies[pair.Subject].Alive
	})
}

func (p *Player) updateFindings(t *tick) {
	report := &p.frame.Oracle
	for key, f := range p.open {
		f.To, f.Ticks = p.frame.Tick, f.Ticks+1
		p.open[key] = f
	}
	for _, f := range t.open {
		p.open[keyOf(&f)] = f
	}
	for _, f := range t.ended {
		delete(p.open, keyOf(&f))
		f.Pair, _ = p.pair(f.Pair)
		report.Ended = append(report.Ended, f)
	}
	for _, f := range p.open {
		f.Pair, _ = p.pair(f.Pair)
		report.Open = append(report.Open, f)
	}
	slices.SortFunc(report.Open, func(a, b oracle.Finding) int { return a.Compare(&b) })
	report.Sampled = t.sampled
}

// Frame returns the current tick. The Frame has no worker steps, costs or packets.
func (p *Player) Frame() *engine.Frame { return &p.frame }

// Drain returns, on the last tick, the findings that were still open after the final drain.
func (p *Player) Drain() []oracle.Finding {
	if p.next < len(p.ticks) {
		return nil
	}
	drained := slices.Clone(p.drained)
	for i := range drained {
		drained[i].Pair, _ = p.pair(drained[i].Pair)
	}
	return drained
}

// Lookup returns the slot of a live entity.
func (p *Player) Lookup(id string) (world.Slot, bool) { return p.positions.Lookup(id) }

// IDs returns how many distinct ids there have been since the last seek that restored a snapshot.
func (p *Player) IDs() int { return p.positions.IDs() }

// Candidates returns the subjects that the range layer had entered for a player.
func (p *Player) Candidates(player world.Slot) []world.Slot { return p.candidates[player] }

// Visible returns the subjects that a player saw.
func (p *Player) Visible(player world.Slot) []world.Slot { return p.visible[player] }

// Explain returns a pair's recorded verdict, with its stages worked out from the recorded positions.
func (p *Player) Explain(pair world.Pair) interest.Verdict {
	m := interest.Memory{Offered: p.candidates[pair.Observer], Visible: p.visible[pair.Observer], Events: p.frame.AOI, SinceHit: -1, OfferedTo: p.Candidates}
	if step, inCombat := p.combats[unorderedPair(pair.Observer, pair.Subject)]; inCombat {
		m.SinceHit = p.Step() - step
	}
	return interest.Recall(p.Settings.Engine.Interest, p.frame.World, pair, m)
}

// instanceChanges returns the ids that moved to another instance of their Region on a simulated tick.
func instanceChanges(f *engine.Frame) map[string]bool {
	ids := map[string]bool{}
	for _, r := range f.Range.Relocations {
		if b := &f.World.Bodies[r.Entity]; !r.To.Present && b.Alive && b.Region == r.From.Region {
			ids[f.ID(r.Entity)] = true
		}
	}
	return ids
}

// Differs reports whether another run of this tick gave different events. It
// ignores their order, and an Enter and a Leave that cancel each other. It also ignores
// the range events that depend on instances, because release 1 fired range events across instances.
func (p *Player) Differs(other *engine.Frame) bool {
	if p.Slice && p.next == 1 {
		return false // the other run starts here, so every pair enters
	}
	type eventKey struct {
		layer             world.Layer
		observer, subject string
	}
	net, changedInstance := map[eventKey]int{}, instanceChanges(other)
	for sign, f := range map[int]*engine.Frame{1: &p.frame, -1: other} {
		count := func(layer world.Layer, e world.Event) {
			net[eventKey{layer, f.ID(e.Observer), f.ID(e.Subject)}] += sign * (2*int(e.Transition) - 1)
		}
		for _, e := range f.Range.Events {
			observer, subject := &f.World.Entities[e.Observer], &f.World.Entities[e.Subject]
			crosses := observer.Instance != subject.Instance || changedInstance[observer.ID] || changedInstance[subject.ID]
			if e.Channel == ranges.Visual && !crosses {
				count(world.LayerRange, e.Event)
			}
		}
		for i := 0; i < len(f.AOI) && !p.Slice; i++ { // a run of a slice starts with no hysteresis, so its aoi events may differ
			count(world.LayerAOI, f.AOI[i])
		}
	}
	for _, n := range net {
		if n != 0 {
			return true
		}
	}
	return false
}
