// Package oracle checks the engine's events against a brute-force reference.
//
// It computes range and visibility for every pair from the true positions, with no index of entities,
// and compares the result with what the events reported. It looks at how the events were produced
// only to explain the cause of a finding.
package oracle

import (
	"slices"
	"unsafe"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/parallel"
	"aoiviz/engine/internal/sparse"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// Config says how much to check. Start from DefaultConfig.
type Config struct {
	Enabled bool
	Full    int // with more live entities than this, only a sample of the players is checked

	// Threads is the most goroutines that are used; it does not change the results. Above 1, the functions of
	// the Evidence must be safe for concurrent use. New takes 0 to mean 1, and an engine replaces 0 by its own Threads.
	Threads int
}

// DefaultConfig checks every pair of up to 2,000 entities.
func DefaultConfig() Config { return Config{Enabled: true, Full: 2000} }

// Evidence is the result of one tick. Net and Fields may be nil. Entered and Visible may be nil
// too, if Fields is nil and there are never more than Config.Full entities.
type Evidence struct {
	Tick  world.Tick
	World *world.World
	Range *ranges.Outcome
	AOI   []world.Event
	Net   *replication.Outcome
	Solid bool // collision is on, so pawns are checked against walls and the level

	// These return the sets at the end of the tick. The oracle reads them only to start tracking a
	// player in the middle of a run, and to check fields, which have no events.
	Entered func(ranges.Channel, world.Slot) []world.Slot
	Visible func(world.Slot) []world.Slot
	Fields  func(world.Slot) []world.FieldSet
}

// Report is the state of the findings after a tick.
type Report struct {
	Open     []Finding // lasting findings, such as ghosts and misses, that have not healed
	Ended    []Finding // findings that healed on this tick, and findings that are single events
	Followed int       // how many players were checked, including their eyes
	Sampled  bool      // there are too many entities to check every player

	// RevocationTicks is the age of the oldest revocation that a checked client has not applied
	// yet: for how many ticks, including this one, the client has kept an entity or a field since it
	// lost the permission. The greatest value of a run is its revocation delay.
	RevocationTicks int
}

// Oracle tracks the state of each player's pairs from tick to tick. It is not safe for concurrent
// use.
type Oracle struct {
	config   Config
	ranges   ranges.Config
	rules    interest.Config
	codec    wire.Codec
	channels []ranges.Strategy

	audiences [world.Owner + 1]world.FieldSet // the fields of each Audience

	now           int // the number of ticks checked
	tracked       trackedPairs
	open          []Finding // sorted by Pair, then by stream
	ended         []Finding
	nextSerial    int
	hits          []hit
	audits        map[int32]*clientAudit // by the Serial of the player
	pendingEvents []replication.Change   // durable events that were issued and have not arrived
	ids           []string               // by Serial
	identities    []identity             // by Serial

	lastPos   []geom.Point  // by Slot: the position at the end of the previous tick
	triangles *triangleGrid // immutable, so clones share it
	obstacles obstacleGrid  // likewise

	evidence   Evidence
	locations  []location // by Slot
	points     []point    // by Slot: a compact copy of the positions
	observes   []bool     // by Slot: it is a live player, or a live player's eye
	census     census
	spaces     map[space]int32       // the number of each space on this tick
	battleArea world.World           // it holds only the Boundary obstacles
	boxes      []geom.Box            // the memory that updateObstacles reuses
	liveIDs    map[string]world.Slot // empty unless some entity names a parent or eyes
	selections [SamplePlayers]selection

	audited      []*clientAudit // on this tick, in the order of the Transmissions
	subjectIndex sparse.Index
	permissions  []permission // of the current audit's subjects on this tick
	beliefs      beliefIndex
	message      wire.Message
	pool         parallel.Pool
}

// New returns an Oracle for an engine with these settings that has not run a tick yet. It panics
// if a number in config is negative or r.CellCm is less than 1.
func New(config Config, r ranges.Config, rules interest.Config) *Oracle {
	must.AtLeast("oracle: Config.Full", config.Full, 0)
	must.AtLeast("oracle: Config.Threads", config.Threads, 0)
	must.AtLeast("oracle: the CellCm of the ranges", r.CellCm, 1)
	o := &Oracle{
		config: config, ranges: r, rules: rules, codec: wire.NewCodec(rules.Fields), channels: r.Strategy.Channels(),
		audits: map[int32]*clientAudit{}, liveIDs: map[string]world.Slot{}, spaces: map[space]int32{},
	}
	for i, f := range rules.Fields {
		o.audiences[f.Audience] |= 1 << i
	}
	return o
}

// Check checks the next tick. It must be called for every tick, starting with the first. The
// Report is valid until the next Check, and must not be changed.
func (o *Oracle) Check(e Evidence) Report {
	if !o.config.Enabled {
		return Report{}
	}
	must.Slots("oracle", len(e.World.Bodies), len(e.World.Entities), len(o.tracked.rows))
	o.now++
	o.evidence, o.ended = e, o.ended[:0]
	o.buildTriangleGrid()
	o.updateObstacles()
	o.updateHits()
	o.computeLocations()
	if e.Solid {
		o.checkPawns()
	}
	o.tracked.beginTick(o.observes, o.census.alive > o.config.Full)

	for i, event := range e.Range.Events {
		if repeat := o.recordEvent(event.Event, stream(event.Channel)); repeat {
			o.reportDuplicate(event, e.Range.Events[:i])
		}
	}
	for _, event := range e.AOI {
		o.recordEvent(event, aoiStream)
	}
	o.checkRows()
	o.explainConsequences()
	trackedCount := len(o.tracked.observers)
	o.ageOpenFindings()
	for _, a := range e.World.Attacks {
		o.checkAttack(a)
	}
	revocationTicks := 0
	if e.Net != nil {
		o.checkClients()
		o.checkDurableEvents()
		revocationTicks = o.oldestRevocation()
	}

	o.tracked.endTick(o.initRow)
	return Report{Open: o.open, Ended: o.ended, Followed: trackedCount, Sampled: o.tracked.sampled, RevocationTicks: revocationTicks}
}

// Clone returns an independent copy that continues from the same tick.
func (o *Oracle) Clone() *Oracle {
	c := New(o.config, o.ranges, o.rules)
	c.tracked = o.tracked.clone()
	c.open = slices.Clone(o.open)
	c.now, c.nextSerial = o.now, o.nextSerial
	c.lastPos, c.triangles, c.obstacles = slices.Clone(o.lastPos), o.triangles, o.obstacles
	c.hits = slices.Clone(o.hits)
	c.pendingEvents = slices.Clone(o.pendingEvents)
	c.ids, c.identities = slices.Clone(o.ids), slices.Clone(o.identities)
	for client, audit := range o.audits {
		c.audits[client] = audit.clone()
	}
	return c
}

// Bytes estimates the memory that a Clone uses.
func (o *Oracle) Bytes() int {
	n := o.tracked.bytes() + len(o.open)*int(unsafe.Sizeof(Finding{}))
	for _, audit := range o.audits {
		n += audit.bytes()
	}
	return n
}
