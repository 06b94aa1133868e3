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

	past        [lags + 1]geom.Point         // its recent positions, newest first
	cellChanges [maxSignDelay + 1]cellChange // newest first
	lastMoveCm  float64                      // the length of its latest move that was not a teleport
	strideCm    float64                      // the same, unless that move was a jump
}

type cellChange struct {
	step int
	tick world.Tick
}

func (e *entity) present() bool { return e.slot != world.Nobody }

// hasOldPosition reports whether the entity neither appeared nor moved on the latest step.
func (e *entity) hasOldPosition(step int) bool { return e.appeared < step && e.past[0] == e.past[1] }

// stateKnown reports whether the log gives the entity's position, or says that it has despawned.
// A log that never gives an entity's position may just leave out that kind of entity, so its despawn
// counts only on the first step. That is where a slice of a recording has the despawns from before it.
func (e *entity) stateKnown() bool {
	return e.present() || (e.appeared > 0 || e.despawned == 1) && !e.vanished && e.despawned >= max(e.appeared, e.spawned)
}

// entityTable has every id that the log has named. An entity keeps its index for the whole log.
type entityTable struct {
	all     []entity
	indexes map[string]int32
	bySlot  []int32 // the index in all of each world.Slot
}

// indexOf returns the index of an id in t.all, and adds the id if it is new.
func (t *entityTable) indexOf(id string) int32 {
	n, ok := t.indexes[id]
	if !ok {
		n, t.all = int32(len(t.all)), append(t.all, entity{id: id, slot: world.Nobody})
		t.indexes[id] = n
	}
	return n
}

func (t *entityTable) get(id string) *entity {
	n := t.indexOf(id) // this may grow t.all, so it must come first
	return &t.all[n]
}

// updateEntities copies the tick's spawns, despawns and positions from the Frame.
func (a *Auditor) updateEntities() {
	f := a.frame
	a.entities.bySlot = append(a.entities.bySlot, make([]int32, len(f.World.Bodies)-len(a.entities.bySlot))...)
	for _, s := range f.Despawned {
		e := &a.entities.all[a.entities.bySlot[s]]
		e.slot, e.vanished = world.Nobody, e.despawned < a.step
	}
	// Some servers write a spawn row for every entity when they start to log. Such
	// rows are real spawns only if the same tick also has Enters.
	hasEnters := slices.ContainsFunc(a.rows, eventRow.isEnter)
	for _, s := range f.Spawned {
		a.entities.bySlot[s] = a.entities.indexOf(f.ID(s))
		e := &a.entities.all[a.entities.bySlot[s]]
		e.slot, e.appeared, e.generations, e.vanished = s, a.step, e.generations+1, false
		for i := range e.past {
			e.past[i] = f.World.Bodies[s].Pos
		}
		clear(e.cellChanges[:])
		// The second tick counts too, because a log may begin halfway through its first tick.
		e.predatesLog = !a.has.FromStart && (a.step == 1 && (e.spawned == 0 || !hasEnters) || a.step == 2 && e.spawned == 0)
	}
	for s := range f.World.Bodies {
		if b := &f.World.Bodies[s]; b.Alive {
			a.recordMove(&a.entities.all[a.entities.bySlot[s]], b)
		}
	}
}

func (a *Auditor) recordMove(e *entity, b *world.Body) {
	from := e.past[0]
	copy(e.past[1:], e.past[:])
	e.past[0] = b.Pos
	if b.Pos == from && !b.Teleported {
		return
	}
	moveCm, jumpCm := b.Pos.Vec().Sub(from.Vec()).Flat().Len(), float64(max(a.settings.Engine.Interest.EnterCm/2, 1000))
	switch {
	case b.Teleported:
		e.jumped = a.step
	case moveCm > max(jumpCm, 2*e.lastMoveCm):
		e.jumped, e.lastMoveCm = a.step, moveCm
	default:
		e.strideCm, e.lastMoveCm = moveCm, moveCm
	}
	if a.cellOf(b.Pos) != a.cellOf(from) {
		copy(e.cellChanges[1:], e.cellChanges[:])
		e.cellChanges[0] = cellChange{a.step, a.frame.Tick}
	}
}

func (a *Auditor) cellOf(p geom.Point) ranges.Cell { return a.grid.CellOf(p) }

// Spread returns two positions after each has moved cm away from the other on each axis. A
// negative cm brings them nearer. Equal heights stay equal, because the log may have none.
func Spread(p, q geom.Point, cm int32) (movedP, movedQ geom.Point) {
	along := func(low, high *int32) {
		if *low > *high {
			low, high = high, low
		}
		by := max(cm, -(*high-*low+1)/2)
		*low, *high = *low-by, *high+by
	}
	along(&p.X, &q.X)
	along(&p.Y, &q.Y)
	if p.Z != q.Z {
		along(&p.Z, &q.Z)
	}
	return p, q
}

// ExtentCm returns an entity's radius as its rows give it. A row cannot describe a box, so
// a server program that is sent a scenario's box knows it only as a point.
func ExtentCm(b *world.Body) int32 {
	if b.Boxy {
		return 0
	}
	return b.ExtentCm
}
