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

// Player shows a recording's ticks as they happened. It is an [document.Player], and
// computes nothing that the file holds. It is for one goroutine at a time.
type Player struct {
	*Recording
	next   int            // step
	mover  *engine.Engine // only ever moved, to keep the World
	frame  engine.Frame
	events ranges.Outcome

	slots            []world.Slot   // by handle
	entered, visible [][]world.Slot // by Slot
	fights           map[world.Pair]int
	open             map[findingKey]oracle.Finding // with handles
}

// Play returns a Player that is at no tick yet.
func (r *Recording) Play() document.Player { return &Player{Recording: r} }

// Step returns the one that the Player is at.
func (p *Player) Step() int { return p.next - 1 }

// Seek goes to a step. However far that is, it plays no more than one chunk.
func (p *Player) Seek(step int) {
	if c, _ := p.at(step); p.mover == nil || step < p.Step() || p.next < c.first {
		p.restore(c)
	}
	for p.next <= step {
		_, t := p.at(p.next)
		p.play(t)
	}
}

func (p *Player) restore(c *chunk) {
	*p = Player{Recording: p.Recording, next: c.first, mover: engine.New(p.Settings.Engine), fights: map[world.Pair]int{}, open: map[findingKey]oracle.Finding{}}
	p.mover.StepPositions(0, c.start)
	p.meet(c.cast)
	for i, e := range c.cast {
		for _, list := range []struct{ from, to [][]world.Slot }{{c.entered, p.entered}, {c.visible, p.visible}} {
			for _, subject := range list.from[i] {
				if pair, ok := p.pair(world.Pair{Observer: e.Handle, Subject: subject}); ok {
					apply(list.to, world.Event{Pair: pair, Transition: world.Enter})
				}
			}
		}
	}
	for _, f := range c.fights {
		if pair, ok := p.pair(world.Pair{Observer: world.Slot(f[0]), Subject: world.Slot(f[1])}); ok {
			p.fights[duel(pair.Observer, pair.Subject)] = c.first - 1 - f[2]
		}
	}
	for _, f := range c.open {
		p.open[keyOf(&f)] = f
	}
}

// meet finds the slots that new entities have been given.
func (p *Player) meet(born []entity) {
	missing := len(p.mover.Frame().World.Bodies) - len(p.entered)
	p.entered, p.visible = append(p.entered, make([][]world.Slot, missing)...), append(p.visible, make([][]world.Slot, missing)...)
	for _, e := range born {
		for int(e.Handle) >= len(p.slots) {
			p.slots = append(p.slots, world.Nobody)
		}
		p.slots[e.Handle], _ = p.mover.Lookup(e.ID)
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
	p.frame, p.events.Events = *p.mover.StepPositions(p.ticks[p.next], t.commands), p.events.Events[:0]
	p.meet(t.born)
	known := func(e *world.Event) (ok bool) {
		if e.Pair, ok = p.pair(e.Pair); !ok {
			p.fail(p.next, errors.New("an event names nobody"))
		}
		return ok
	}
	for _, e := range t.ranges {
		if !known(&e.Event) {
			continue
		}
		if p.events.Events = append(p.events.Events, e); e.Channel == ranges.Visual {
			apply(p.entered, e.Event)
		}
	}
	for _, e := range t.aoi {
		if known(&e) {
			aoi = append(aoi, e)
			apply(p.visible, e)
		}
	}
	p.frame.Range, p.frame.AOI, p.frame.Net = &p.events, aoi, &replication.Outcome{}
	p.fight(t.landed)
	p.judge(t)
	p.next++
}

func (p *Player) fight(landed []bool) {
	w := p.frame.World
	for i, did := range landed[:min(len(landed), len(w.Attacks))] {
		if w.Attacks[i].Landed = did; did {
			p.fights[duel(w.Attacks[i].Attacker, w.Attacks[i].Target)] = p.next
		}
	}
	maps.DeleteFunc(p.fights, func(pair world.Pair, step int) bool {
		return p.next-step > p.Settings.Engine.Interest.CombatTicks || !w.Bodies[pair.Observer].Alive || !w.Bodies[pair.Subject].Alive
	})
}

func (p *Player) judge(t *tick) {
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

// Frame returns the tick. It has no worker steps, costs or packets.
func (p *Player) Frame() *engine.Frame { return &p.frame }

// Drain returns, on the last tick, what was still wrong after a drain.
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
func (p *Player) Lookup(id string) (world.Slot, bool) { return p.mover.Lookup(id) }

// IDs returns how many distinct ids there have been since the last seek that skipped.
func (p *Player) IDs() int { return p.mover.IDs() }

// Candidates returns what the range layer had entered for a player.
func (p *Player) Candidates(player world.Slot) []world.Slot { return p.entered[player] }

// Visible returns what a player saw.
func (p *Player) Visible(player world.Slot) []world.Slot { return p.visible[player] }

// Explain returns a pair's recorded verdict, with its stages worked out from the recorded positions.
func (p *Player) Explain(pair world.Pair) interest.Verdict {
	m := interest.Memory{Offered: p.entered[pair.Observer], Visible: p.visible[pair.Observer], Events: p.frame.AOI, SinceHit: -1}
	if step, fighting := p.fights[duel(pair.Observer, pair.Subject)]; fighting {
		m.SinceHit = p.Step() - step
	}
	return interest.Recall(p.Settings.Engine.Interest, p.frame.World, pair, m)
}

// Differs reports whether another run of this tick's moves told the players
// something else. The order does not count, nor an Enter and a Leave that cancel.
func (p *Player) Differs(other *engine.Frame) bool {
	if p.Slice && p.next == 1 {
		return false // the other run starts here, so everyone enters
	}
	type news struct {
		layer             world.Layer
		observer, subject string
	}
	net := map[news]int{}
	for sign, f := range map[int]*engine.Frame{1: &p.frame, -1: other} {
		count := func(layer world.Layer, e world.Event) {
			net[news{layer, f.ID(e.Observer), f.ID(e.Subject)}] += sign * (2*int(e.Transition) - 1)
		}
		for _, e := range f.Range.Events {
			if e.Channel == ranges.Visual {
				count(world.LayerRange, e.Event)
			}
		}
		for i := 0; i < len(f.AOI) && !p.Slice; i++ { // nor does that run know who was in the band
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
