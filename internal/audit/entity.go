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
		e.predatesLog = !a.has.FromStart && (a.step == 1 && (e.spawned == 0 || !hasEnters) || a.step == 2 && e.spawned == 0)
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

// sameWorld reports whether two entities are present, and share a region and an instance.
func (a *Auditor) sameWorld(o, s *entity) bool {
	w := a.frame.World
	return o.present() && s.present() && a.body(o).Region == a.body(s).Region && w.Entities[o.slot].Instance == w.Entities[s.slot].Instance
}

// pairAt returns two present entities, at the positions that they had some ticks ago.
func (a *Auditor) pairAt(o, s *entity, ticksAgo int) Pair {
	return Pair{
		Pair:        world.Pair{Observer: o.slot, Subject: s.slot},
		ObserverPos: o.past[ticksAgo], SubjectPos: s.past[ticksAgo], ExtentCm: ExtentCm(a.body(s)),
	}
}

// verdict adds what every Rule has in common: a pair must be in the same world, and
// only a player is required to observe.
func (a *Auditor) verdict(o, s *entity) Verdict {
	if !a.sameWorld(o, s) {
		return Out
	}
	p := a.pairAt(o, s, 0)
	v := a.rule.Verdict(p)
	if v != Out && a.capped != nil {
		v = min(v, a.capVerdict(o, p))
	}
	if !a.body(o).Player || a.settings.Log.InferPlayers && !o.hasObserved {
		return min(v, Either)
	}
	return v
}

// almostInRange reports whether a pair would not be Out if both entities were a little
// nearer: by what they move between two of their rows, and by the tolerance.
func (a *Auditor) almostInRange(o, s *entity) bool {
	if !a.sameWorld(o, s) {
		return false
	}
	const marginCm = 50
	p, slackCm := a.pairAt(o, s, 0), o.strideCm+s.strideCm+2*float64(a.settings.Log.ToleranceCm)+marginCm
	p.ObserverPos, p.SubjectPos = Spread(p.ObserverPos, p.SubjectPos, -int32(min(slackCm, geom.LimitCm)))
	return a.rule.Verdict(p) != Out
}

// withinTwiceTheRange reports whether a pair would not be Out at half its distance.
func (a *Auditor) withinTwiceTheRange(o, s *entity) bool {
	if !a.sameWorld(o, s) {
		return false
	}
	p := a.pairAt(o, s, 0)
	p.SubjectPos = p.SubjectPos.Vec().Add(p.ObserverPos.Vec()).Scale(0.5).Point()
	return a.rule.Verdict(p) != Out
}

// borderline reports whether errors of log.tolerance in the positions could change a pair's verdict.
func (a *Auditor) borderline(o, s *entity) bool {
	cm := a.settings.Log.ToleranceCm
	if cm == 0 || !a.sameWorld(o, s) {
		return false
	}
	together, apart := a.pairAt(o, s, 0), a.pairAt(o, s, 0)
	together.ObserverPos, together.SubjectPos = Spread(o.past[0], s.past[0], -cm)
	apart.ObserverPos, apart.SubjectPos = Spread(o.past[0], s.past[0], cm)
	return a.rule.Verdict(together) != a.rule.Verdict(apart)
}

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
