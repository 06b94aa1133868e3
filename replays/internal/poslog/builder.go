package poslog

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/poslog/rowspool"
	"aoiviz/replays/internal/varint"
)

// entity is the state of one id, from the rows so far.
type entity struct {
	despawns       int32 // how often it has despawned
	parentDespawns int32 // how often its parent had despawned when its traits were last emitted

	pos            geom.Point
	traits         traits
	alive          bool
	lastSeen       int // the step of its latest row, counted from 1
	changes        tickChanges
	lastDespawnRow int      // commandBuilder.despawnRows after its last despawn row
	columns        []string // by index in logState.columnNames: the latest value
}

// tickChanges is the combined effect of one id's rows on one tick.
type tickChanges struct {
	pos                geom.Point
	traits             traits
	lastTraits         int32 // the index in logState.traits that was last merged into traits
	file               int32 // of the row that last changed traits
	line               int
	spawns, despawns   int32
	hasPos, teleported bool
	posAfterDespawn    bool // a position row comes after the last despawn row
}

// commandBuilder turns rows into commands, one tick at a time. It decides when each entity
// spawns and despawns.
type commandBuilder struct {
	log      *Log
	state    *logState
	vanish   int     // the log.vanish setting
	rowsLeft []int64 // by id: how many of its rows are still to come; nil for a stream

	entities []entity
	living   []int32
	traits   interner[engine.Traits]
	steps    int   // how many ticks are closed
	tick     int64 // the open tick, or else the last closed tick

	sets        map[int32]visibleSet // by observer
	despawnRows int
	links       linkProblems

	// The state of the open tick.
	lastFile   int32 // of the last row that indexRow has recorded
	lastLine   int
	open       bool
	eventCount int
	touched    []int32 // the ids that have a row on this tick
	changing   []int32 // the ids that wait for flushChanging
	sections   [sectionCount]varint.Buffer
	scratch    engine.Traits // so that emitTraits allocates nothing
}

func newCommandBuilder(state *logState, vanish int) *commandBuilder {
	return &commandBuilder{log: &Log{}, state: state, vanish: vanish, sets: map[int32]visibleSet{}}
}

// add adds a row. The rows must come in tick order.
func (b *commandBuilder) add(r *row) error {
	if r.When != b.tick {
		if err := b.closeTick(); err != nil {
			return err
		}
	}
	b.tick, b.open = r.When, true
	if err := b.report(r); err != nil || !r.Kind.IsEntity() {
		return err
	}
	if missing := int(r.ID) + 1 - len(b.entities); missing > 0 {
		b.entities = append(b.entities, make([]entity, missing)...)
	}
	e := &b.entities[r.ID]
	if e.lastSeen != b.steps+1 {
		e.lastSeen, e.changes, b.touched = b.steps+1, tickChanges{}, append(b.touched, r.ID)
	}
	if b.rowsLeft != nil {
		b.rowsLeft[r.ID]--
	}
	if r.Payload != "" {
		b.emitColumnChanges(e, r)
	}
	c := &e.changes
	switch r.Kind {
	case rowkind.Spawn:
		c.spawns++
	case rowkind.Despawn:
		b.despawnRows++
		c.despawns, c.posAfterDespawn, e.lastDespawnRow = c.despawns+1, false, b.despawnRows
		return nil
	default:
		c.teleported = c.teleported || r.Kind == rowkind.Teleport
	}
	if r.HasPos {
		c.pos, c.hasPos, c.posAfterDespawn = r.Pos, true, true
	}
	if r.Detail != c.lastTraits {
		c.traits.merge(&b.state.traits.values[r.Detail])
		c.lastTraits, c.file, c.line = r.Detail, r.File, r.Line
	}
	return nil
}

// report emits what a row says about the server, as opposed to the world: its events and its place.
func (b *commandBuilder) report(r *row) error {
	switch r.Kind {
	case rowkind.TickOnly:
		return nil
	case rowkind.Move, rowkind.Teleport:
		b.indexRow(r)
		return nil
	case rowkind.Sees:
		b.indexRow(r)
		return b.replaceSet(r)
	case rowkind.Despawn:
		return cmp.Or(b.clearSet(r.ID), b.emitEvent(r))
	default:
		return b.emitEvent(r)
	}
}

func (b *commandBuilder) emitEvent(r *row) error {
	if b.eventCount++; b.eventCount > maxEventsPerTick {
		return fmt.Errorf("tick %d is %w", b.tick, errTooManyEvents)
	}
	b.indexRow(r)
	out := &b.sections[eventSection]
	out.Uint(int(r.Kind))
	out.Uint(int(r.ID))
	out.Uint(int(r.File))
	if out.Uint(r.Line); r.Kind.IsPair() {
		out.Uint(int(r.Detail))
		out.Uint(int(r.Layer))
	}
	return nil
}

// closeTick ends the open tick. Moves can be emitted in any order. All other commands are
// sorted by id, so that the result does not depend on the order of the file's rows.
func (b *commandBuilder) closeTick() error {
	if !b.open {
		return nil
	}
	for _, id := range b.touched {
		if e, c := &b.entities[id], &b.entities[id].changes; !e.alive || c.spawns+c.despawns > 0 || c.lastTraits != 0 && e.traits.changedBy(&c.traits) {
			b.changing = append(b.changing, id)
		} else {
			b.move(id)
		}
	}
	b.flushChanging(b.apply)
	b.reattachChildren()
	b.living = slices.DeleteFunc(b.living, func(id int32) bool {
		if b.hasVanished(id) {
			b.changing = append(b.changing, id)
			return true
		}
		return !b.entities[id].alive
	})
	if err := b.despawnChanging(); err != nil {
		return err
	}
	if len(b.living) > engine.MaxEntities {
		return fmt.Errorf("tick %d is %w", b.tick, errTooManyEntities)
	}
	return b.commit()
}

// flushChanging calls do for each id in b.changing, sorted by length and then by text, and empties the list.
func (b *commandBuilder) flushChanging(do func(id int32)) {
	ids := b.state.ids.values
	slices.SortFunc(b.changing, func(a, b int32) int {
		return cmp.Or(cmp.Compare(len(ids[a]), len(ids[b])), cmp.Compare(ids[a], ids[b]))
	})
	for _, id := range b.changing {
		do(id)
	}
	b.changing = b.changing[:0]
}

// hasVanished reports whether an entity should despawn because it has no more rows, or has
// had no row for too long.
func (b *commandBuilder) hasVanished(id int32) bool {
	switch e := &b.entities[id]; {
	case !e.alive || b.vanish == settings.VanishNever:
		return false
	case b.vanish == settings.VanishAuto:
		return e.lastSeen <= b.steps && b.rowsLeft[id] == 0
	default:
		return b.steps-e.lastSeen >= b.vanish
	}
}

// despawnAll adds a tick on which every entity despawns.
func (b *commandBuilder) despawnAll(tick int64) error {
	b.tick, b.changing, b.living = tick, append(b.changing, b.living...), b.living[:0]
	if err := b.despawnChanging(); err != nil {
		return err
	}
	return b.commit()
}

// despawnChanging despawns the ids in b.changing, which have no despawn row.
func (b *commandBuilder) despawnChanging() (err error) {
	b.flushChanging(func(id int32) {
		b.despawn(id)
		err = cmp.Or(err, b.clearSet(id))
	})
	return err
}

// commit appends the open tick to the Log.
func (b *commandBuilder) commit() error {
	log := b.log
	s, end := step{tick: world.Tick(b.tick)}, log.packed.Len()
	for i, data := range b.sections {
		if _, err := log.packed.Write(data); err != nil {
			return err
		}
		end += int64(len(data))
		s.ends[i], b.sections[i] = end, data[:0]
	}
	b.touched = b.touched[:0]
	b.open, b.eventCount, b.steps = false, 0, b.steps+1

	log.mu.Lock()
	defer log.mu.Unlock()
	log.steps = append(log.steps, s)
	log.tables = tables{ids: b.state.ids.values, columnNames: b.state.columnNames.values, traits: b.traits.values, files: b.state.files}
	log.wake()
	return nil
}

// apply emits the commands of an entity that does more than move on this tick.
func (b *commandBuilder) apply(id int32) {
	e := &b.entities[id]
	c, wasAlive, before := &e.changes, e.alive, e.traits
	if c.despawns > 0 {
		e.traits = e.traits.inherited()
	}
	if e.traits.merge(&c.traits); e.traits != before {
		b.checkLinks(id, &before)
	}
	if wasAlive && c.spawns+c.despawns > 0 {
		b.despawn(id)
	}
	switch {
	case !c.aliveAfter(wasAlive, b.rowsLeft != nil && b.rowsLeft[id] > 0):
		e.traits = e.traits.inherited()
	case e.alive:
		if e.traits != before {
			b.emit(opSet, id)
			b.emitTraits(e)
		}
		b.move(id)
	case c.hasPos || wasAlive: // a new entity with no position spawns when its first position comes
		if c.hasPos {
			e.pos = c.pos
		}
		b.emit(opSpawn, id)
		rowspool.WritePoint(&b.sections[commandSection], e.pos)
		b.emitTraits(e)
		if e.alive = true; !wasAlive {
			b.living = append(b.living, id)
		}
	}
}

// aliveAfter reports whether the id is alive after the tick. Servers write a tick's rows
// in any order, so spawns and despawns are counted, not replayed. A position after a
// despawn revives the id only if the id has rows on later ticks.
func (c *tickChanges) aliveAfter(wasAlive, hasLaterRows bool) bool {
	lives := c.spawns
	if wasAlive {
		lives++
	}
	return c.despawns == 0 || lives > c.despawns || c.posAfterDespawn && hasLaterRows
}

func (b *commandBuilder) move(id int32) {
	e := &b.entities[id]
	moved := e.changes.hasPos && e.changes.pos != e.pos
	if moved {
		e.pos = e.changes.pos
	}
	switch {
	case e.changes.teleported:
		b.emit(opTeleport, id)
	case moved:
		b.emit(opPlace, id)
	default:
		return
	}
	rowspool.WritePoint(&b.sections[commandSection], e.pos)
}

func (b *commandBuilder) despawn(id int32) {
	b.emit(opDespawn, id)
	b.entities[id].alive = false
	b.entities[id].despawns++
}

func (b *commandBuilder) emit(o op, id int32) {
	b.sections[commandSection].Uint(int(o))
	b.sections[commandSection].Uint(int(id))
}

func (b *commandBuilder) emitTraits(e *entity) {
	if parent := b.parentOf(e); parent != nil {
		e.parentDespawns = parent.despawns
	}
	b.state.toEngine(&e.traits, &b.scratch)
	b.sections[commandSection].Uint(int(b.traits.intern(b.scratch)))
}
