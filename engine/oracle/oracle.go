// Package oracle checks the chain against brute force.
//
// It works out range and visibility for every pair from true positions, with
// no index, and holds that against what the events said. It is never told how
// those events came about, except to word a cause.
package oracle

import (
	"slices"
	"unsafe"

	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Config says how much to check. Start from DefaultConfig.
type Config struct {
	Enabled bool
	Full    int // the most entities for which every player is followed
}

// DefaultConfig checks every pair of up to 2,000 entities.
func DefaultConfig() Config { return Config{Enabled: true, Full: 2000} }

// Evidence is what one tick did.
type Evidence struct {
	Tick    world.Tick
	World   *world.World
	Range   *ranges.Outcome
	AOI     []world.Event
	Attacks []world.Attack

	// The sets as the tick left them. They are read only to take up a player
	// whose earlier events were not followed.
	Entered func(ranges.Channel, world.Slot) []world.Slot
	Visible func(world.Slot) []world.Slot
}

// Report is the state of the findings after a tick.
type Report struct {
	Open     []Finding // ghosts and misses that stand
	Ended    []Finding // those that healed on this tick, and its duplicates and wrong hits
	Followed int       // how many players were checked
	Sampled  bool      // there are too many entities to follow every player
}

// Oracle follows players from tick to tick.
type Oracle struct {
	config   Config
	ranges   ranges.Config
	radii    interest.Config
	channels []ranges.Strategy

	roster  roster
	open    []Finding // by Pair, then by lane
	ended   []Finding
	serials int

	now    Evidence
	places []place // by Slot
}

// New returns an Oracle for a chain with these settings, before its first tick.
func New(config Config, r ranges.Config, radii interest.Config) *Oracle {
	return &Oracle{config: config, ranges: r, radii: radii, channels: r.Strategy.Channels()}
}

// Check judges the next tick. The Report is valid until the next Check.
func (o *Oracle) Check(e Evidence) Report {
	if !o.config.Enabled {
		return Report{}
	}
	o.now, o.ended = e, o.ended[:0]
	o.locate()
	o.roster.begin(e.World, o.config.Full)

	for i, event := range e.Range.Events {
		if o.hear(event.Event, lane(event.Channel)) {
			o.duplicate(event, e.Range.Events[:i])
		}
	}
	for _, event := range e.AOI {
		o.hear(event, aoiLane)
	}
	followed := o.roster.each(o.judge)
	o.age()
	for _, a := range e.Attacks {
		o.judgeAttack(a)
	}

	o.roster.rotate(o.takeUp)
	return Report{Open: o.open, Ended: o.ended, Followed: followed, Sampled: o.roster.sampled}
}

// hear records an event, and reports whether it repeats what was already so.
func (o *Oracle) hear(e world.Event, l lane) (repeat bool) {
	s := o.roster.find(e.Pair)
	if s == nil {
		return false
	}
	entered := e.Transition == world.Enter
	repeat = s.has(l.told()) == entered
	s.set(l.told(), entered)
	return repeat
}

// judge holds what the events said of a pair against the truth.
func (o *Oracle) judge(pair world.Pair, s *state) {
	inRange := o.inRange(pair)
	o.updateVisible(pair, s)
	if *s == 0 && !inRange {
		return
	}
	for c := range o.channels {
		o.settle(pair, s, lane(c), inRange)
	}
	if !s.has(unknown) {
		o.settle(pair, s, aoiLane, s.has(visible))
	}
}

// takeUp fills in a player's row from the sets, in the middle of a run.
func (o *Oracle) takeUp(player world.Slot, row []state) {
	for c := range o.channels {
		for _, subject := range o.now.Entered(ranges.Channel(c), player) {
			row[subject].set(lane(c).told(), true)
		}
	}
	for _, subject := range o.now.Visible(player) {
		row[subject].set(aoiLane.told(), true)
	}
	for subject := range row {
		row[subject].set(unknown, true)
		o.updateVisible(world.Pair{Observer: player, Subject: world.Slot(subject)}, &row[subject])
	}
}

// Clone returns an Oracle that carries on from the same tick, independently.
func (o *Oracle) Clone() *Oracle {
	c := New(o.config, o.ranges, o.radii)
	c.roster, c.open, c.serials = o.roster.clone(), slices.Clone(o.open), o.serials
	return c
}

// Bytes estimates the memory of a Clone.
func (o *Oracle) Bytes() int {
	return o.roster.bytes() + len(o.open)*int(unsafe.Sizeof(Finding{}))
}
