// Package oracle checks the chain against brute force.
//
// It works out range and visibility for every pair from true positions, with
// no index, and holds that against what the events said. It is never told how
// those events came about, except to word a cause.
package oracle

import (
	"slices"
	"unsafe"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// Config says how much to check. Start from DefaultConfig.
type Config struct {
	Enabled bool
	Full    int // the most entities for which every player is followed
}

// DefaultConfig checks every pair of up to 2,000 entities.
func DefaultConfig() Config { return Config{Enabled: true, Full: 2000} }

// Evidence is what one tick did. Net and Fields may be nil. With no Fields, and never more
// than Config.Full entities, so may Entered and Visible.
type Evidence struct {
	Tick  world.Tick
	World *world.World
	Range *ranges.Outcome
	AOI   []world.Event
	Net   *replication.Outcome
	Solid bool // pawns are meant to collide

	// The sets as the tick left them. They are read only to take up a player
	// whose earlier events were not followed, and for the fields, which have no events.
	Entered func(ranges.Channel, world.Slot) []world.Slot
	Visible func(world.Slot) []world.Slot
	Fields  func(world.Slot) []world.FieldSet
}

// Report is the state of the findings after a tick.
type Report struct {
	Open     []Finding // ghosts and misses that stand
	Ended    []Finding // those that healed on this tick, and those that are single events
	Followed int       // how many players were checked
	Sampled  bool      // there are too many entities to follow every player
}

// Oracle follows players from tick to tick. It is for one goroutine at a time.
type Oracle struct {
	config   Config
	ranges   ranges.Config
	rules    interest.Config
	codec    wire.Codec
	channels []ranges.Strategy

	roster  roster
	open    []Finding // by Pair, then by lane
	ended   []Finding
	serials int
	hits    []hit
	taps    map[int32]*tap       // by the Serial of the player
	owed    []replication.Change // durable events that have yet to arrive
	ids     []string             // by Serial

	stood   []geom.Point // by Slot: where the tick before left it
	terrain *terrain     // never changes, so clones share it

	now    Evidence
	places []place      // by Slot
	slots  []world.Slot // by Serial
}

// New returns an Oracle for a chain with these settings, before its first tick. It panics
// if Full is negative, or the chain's cells have no size.
func New(config Config, r ranges.Config, rules interest.Config) *Oracle {
	must.AtLeast("oracle: Config.Full", config.Full, 0)
	must.AtLeast("oracle: the CellCm of the ranges", r.CellCm, 1)
	return &Oracle{config: config, ranges: r, rules: rules, codec: wire.NewCodec(rules.Fields), channels: r.Strategy.Channels()}
}

// Check judges the next tick. It must be given every one, from the first. The Report is
// valid until the next Check, and must not be changed.
func (o *Oracle) Check(e Evidence) Report {
	if !o.config.Enabled {
		return Report{}
	}
	must.Slots("oracle", len(e.World.Bodies), len(e.World.Entities), len(o.roster.rows))
	o.now, o.ended = e, o.ended[:0]
	o.survey()
	if e.Solid {
		o.judgePawns()
	}
	o.locate()
	o.rememberHits()
	o.roster.begin(e.World, o.config.Full)

	for i, event := range e.Range.Events {
		if repeat := o.hear(event.Event, lane(event.Channel)); repeat {
			o.duplicate(event, e.Range.Events[:i])
		}
	}
	for _, event := range e.AOI {
		o.hear(event, aoiLane)
	}
	followed := o.roster.each(o.skipStrangers, o.judge)
	o.age()
	for _, a := range e.World.Attacks {
		o.judgeAttack(a)
	}
	if e.Net != nil {
		o.judgeClients()
		o.judgeEvents()
	}

	o.roster.rotate(o.takeUp)
	return Report{Open: o.open, Ended: o.ended, Followed: followed, Sampled: o.roster.sampled}
}

// Clone returns an Oracle that carries on from the same tick, independently.
func (o *Oracle) Clone() *Oracle {
	c := New(o.config, o.ranges, o.rules)
	c.roster = o.roster.clone()
	c.open = slices.Clone(o.open)
	c.serials = o.serials
	c.stood, c.terrain = slices.Clone(o.stood), o.terrain
	c.hits = slices.Clone(o.hits)
	c.owed = slices.Clone(o.owed)
	c.ids = slices.Clone(o.ids)
	c.taps = make(map[int32]*tap, len(o.taps))
	for client, t := range o.taps {
		c.taps[client] = t.clone()
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (o *Oracle) Bytes() int {
	n := o.roster.bytes() + len(o.open)*int(unsafe.Sizeof(Finding{}))
	for _, t := range o.taps {
		n += len(t.subjects) * int(unsafe.Sizeof(overheard{})+16)
	}
	return n
}
