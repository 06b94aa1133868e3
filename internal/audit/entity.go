package audit

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// entity is what the log has shown about one id. Its times are steps, and 0 means never.
type entity struct {
	id    string
	slot  world.Slot  // Nobody while its position is unknown
	pairs []pairState // the pairs in which it is the observer

	appeared           int // the first position of its latest generation
	spawned, despawned int // its latest rows of those kinds
	jumped             int // its latest teleport or very long move
	generations        int
	predatesLog        bool // it may have existed before the log began
	hasObserved        bool
	vanished           bool // its rows stopped, with no despawn row

	past        [lags + 1]geom.Point // its recent positions, newest first
	cellChanges [8]cellChange        // newest first
}

type cellChange struct {
	step int
	tick world.Tick
	to   ranges.Cell
}

func (e *entity) present() bool { return e.slot != world.Nobody }

// stateKnown reports whether the log gives the entity's position, or says that it has despawned.
func (e *entity) stateKnown() bool {
	return e.present() || e.appeared > 0 && !e.vanished && e.despawned >= max(e.appeared, e.spawned)
}

// indexOf returns the index of an id in a.entities, and adds the id if it is new.
func (a *Auditor) indexOf(id string) int32 {
	n, ok := a.indexes[id]
	if !ok {
		n, a.entities = int32(len(a.entities)), append(a.entities, entity{id: id, slot: world.Nobody})
		a.indexes[id] = n
	}
	return n
}

func (a *Auditor) entity(id string) *entity {
	n := a.indexOf(id) // this may grow a.entities, so it must come first
	return &a.entities[n]
}

func (a *Auditor) body(e *entity) *world.Body { return &a.frame.World.Bodies[e.slot] }

// updateEntities copies the tick's spawns, despawns and positions from the Frame.
func (a *Auditor) updateEntities() {
	f := a.frame
	a.bySlot = append(a.bySlot, make([]int32, len(f.World.Bodies)-len(a.bySlot))...)
	for _, s := range f.Despawned {
		e := &a.entities[a.bySlot[s]]
		e.slot, e.vanished = world.Nobody, e.despawned < a.step
	}
	// Some servers write a spawn row for every entity when they start to log. Such
	// rows are real spawns only if the same tick also has Enters.
	hasEnters := slices.ContainsFunc(a.rows, eventRow.isEnter)
	for _, s := range f.Spawned {
		a.bySlot[s] = a.indexOf(f.ID(s))
		e := &a.entities[a.bySlot[s]]
		e.slot, e.appeared, e.generations, e.vanished = s, a.step, e.generations+1, false
		for i := range e.past {
			e.past[i] = f.World.Bodies[s].Pos
		}
		clear(e.cellChanges[:])
		// The second tick counts too, because a log may begin halfway through its first tick.
		e.predatesLog = a.step == 1 && (e.spawned == 0 || !hasEnters) || a.step == 2 && e.spawned == 0
	}
	for s := range f.World.Bodies {
		if b := &f.World.Bodies[s]; b.Alive {
			a.recordMove(&a.entities[a.bySlot[s]], b)
		}
	}
}

func (a *Auditor) recordMove(e *entity, b *world.Body) {
	from := e.past[0]
	copy(e.past[1:], e.past[:])
	e.past[0] = b.Pos
	jumpCm := max(a.settings.Engine.Interest.EnterCm/2, 1000)
	if b.Teleported || b.Pos.Vec().Sub(from.Vec()).Flat().Len() > float64(jumpCm) {
		e.jumped = a.step
	}
	if cell := a.grid.CellOf(b.Pos); cell != a.grid.CellOf(from) {
		copy(e.cellChanges[1:], e.cellChanges[:])
		e.cellChanges[0] = cellChange{a.step, a.frame.Tick, cell}
	}
}

// sameWorld reports whether two entities are present, and share a region and an instance.
func (a *Auditor) sameWorld(o, s *entity) bool {
	w := a.frame.World
	return o.present() && s.present() && a.body(o).Region == a.body(s).Region && w.Entities[o.slot].Instance == w.Entities[s.slot].Instance
}

// pairAt returns two present entities, at the positions that they had some ticks ago.
func (a *Auditor) pairAt(o, s *entity, ticksAgo int) Pair {
	return Pair{
		Pair: world.Pair{Observer: o.slot, Subject: s.slot}, World: a.frame.World,
		ObserverPos: o.past[ticksAgo], SubjectPos: s.past[ticksAgo], ExtentCm: a.body(s).ExtentCm,
	}
}

// verdict adds what every Rule has in common: a pair must be in the same world, and
// only a player is required to observe.
func (a *Auditor) verdict(o, s *entity) Verdict {
	if !a.sameWorld(o, s) {
		return Out
	}
	v := a.rule.Verdict(a.pairAt(o, s, 0))
	if !a.body(o).Player {
		return min(v, Either)
	}
	return v
}
