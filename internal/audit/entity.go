package audit

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// lags is how many ticks late, counting none, the fit allows events to be.
const lags = 3

// entity is what the log has shown of an id. Its times are steps, and 0 is never.
type entity struct {
	id    string
	slot  world.Slot // Nobody while its position is not known
	pairs []pair     // in which it is the observer

	appeared           int // its latest generation's first position
	spawned, despawned int // its latest rows of those kinds
	jumped             int
	lives              int
	inherited          bool // it may have been there before the log began
	observes           bool
	vanished           bool // its rows stopped, with no despawn

	past      [lags + 1]geom.Point // the newest first
	crossings [8]crossing          // likewise
}

// crossing is a change of cell.
type crossing struct {
	step int
	tick world.Tick
	to   ranges.Cell
}

func (e *entity) present() bool { return e.slot != world.Nobody }

// accounted reports whether the log says where the entity is, or that it is gone.
func (e *entity) accounted() bool {
	return e.present() || e.appeared > 0 && !e.vanished && e.despawned >= max(e.appeared, e.spawned)
}

func (a *Auditor) number(id string) int32 {
	n, known := a.numbers[id]
	if !known {
		n, a.entities = int32(len(a.entities)), append(a.entities, entity{id: id, slot: world.Nobody})
		a.numbers[id] = n
	}
	return n
}

func (a *Auditor) entity(id string) *entity { n := a.number(id); return &a.entities[n] }

func (a *Auditor) body(e *entity) *world.Body { return &a.frame.World.Bodies[e.slot] }

// track brings the entities up to the tick's positions.
func (a *Auditor) track() {
	f := a.frame
	a.bySlot = append(a.bySlot, make([]int32, len(f.World.Bodies)-len(a.bySlot))...)
	for _, s := range f.Despawned {
		e := &a.entities[a.bySlot[s]]
		e.slot, e.vanished = world.Nobody, e.despawned < a.step
	}
	// Some servers list everyone as spawning when they start to log. If they then
	// say who entered, it is a real start.
	fresh := slices.ContainsFunc(a.rows, heard.isEnter)
	for _, s := range f.Spawned {
		a.bySlot[s] = a.number(f.ID(s))
		e, pos := &a.entities[a.bySlot[s]], f.World.Bodies[s].Pos
		e.slot, e.appeared, e.lives, e.vanished = s, a.step, e.lives+1, false
		e.past, e.crossings = [lags + 1]geom.Point(slices.Repeat([]geom.Point{pos}, lags+1)), [8]crossing{}
		// The second tick counts too, since a log may begin halfway through its first.
		e.inherited = a.step == 1 && (e.spawned == 0 || !fresh) || a.step == 2 && e.spawned == 0
	}
	for s := range f.World.Bodies {
		if b := &f.World.Bodies[s]; b.Alive {
			a.move(&a.entities[a.bySlot[s]], b)
		}
	}
}

func (a *Auditor) move(e *entity, b *world.Body) {
	from := e.past[0]
	copy(e.past[1:], e.past[:])
	e.past[0] = b.Pos
	if b.Teleported || b.Pos.Vec().Sub(from.Vec()).Flat().Len() > float64(max(a.enterCm/2, 1000)) {
		e.jumped = a.step
	}
	if cell := a.grid.CellOf(b.Pos); cell != a.grid.CellOf(from) {
		copy(e.crossings[1:], e.crossings[:])
		e.crossings[0] = crossing{a.step, a.frame.Tick, cell}
	}
}
