package world

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// Slot is an entity's index in every per-entity array. A despawned entity keeps its
// Slot during the tick that ends its pairs. On a later tick, another entity may reuse the Slot.
type Slot int32

// Nobody is the Slot of no entity.
const Nobody Slot = -1

// Region identifies a separate space with its own grid. Nothing is seen across Regions.
type Region int32

// World is the true state of every entity and obstacle. The zero World is empty and ready to use.
//
// Bodies and Entities are indexed by Slot. They have the same length, which never
// decreases: a despawn only clears Alive. A stage panics if its World breaks these rules.
type World struct {
	Bodies    []Body
	Entities  []Entity
	Regions   []string // names, indexed by Region; no stage reads them
	Obstacles []Obstacle
	Level     *mesh.Level // nil if the ground is the plane z = 0
	Attacks   []Attack    // of this tick; the caller sets Landed

	links links // see Link
}

// BeginTick clears the state that lasts for one tick: the Attacks, and each Body's
// Teleported, Placed and Revised.
func (w *World) BeginTick() {
	w.Attacks = w.Attacks[:0]
	for i := range w.Bodies {
		b := &w.Bodies[i]
		b.Teleported, b.Placed, b.Revised = false, false, false
	}
}

// Spawn puts a live entity in a free Slot, and grows the World if the Slot is past
// its end. It also sets the fields that are derived from the Entity's Shape.
func (w *World) Spawn(s Slot, b Body, e Entity) {
	missing := max(int(s)+1-len(w.Bodies), 0)
	w.Bodies = append(w.Bodies, make([]Body, missing)...)
	w.Entities = append(w.Entities, make([]Entity, missing)...)
	b.Alive, b.Placed = true, true
	w.Bodies[s], w.Entities[s] = b, e
	w.SetShape(s, e.Shape)
}

// SetShape sets an entity's Shape and the fields that are derived from it, and sets Revised.
func (w *World) SetShape(s Slot, shape geom.Shape) {
	b, e := &w.Bodies[s], &w.Entities[s]
	e.Shape, e.Footprint = shape, shape.Footprint()
	b.ExtentCm, b.Boxy = e.Footprint.ExtentCm(), !e.Footprint.Round()
	b.Revised = true
}

// DistanceCm is the ground distance from the observer's position to the
// subject's footprint.
func (w *World) DistanceCm(p Pair) float64 {
	return w.Entities[p.Subject].Footprint.DistanceCm(w.Bodies[p.Subject].Pos.To(w.Bodies[p.Observer].Pos))
}

// RangeExtentCm returns the bounding radius that the range layer gives a subject. It includes the
// subject's SeenWithinCm, so that the subject is a candidate wherever it can be seen.
func (w *World) RangeExtentCm(s Slot) int32 { return w.Bodies[s].ExtentCm + w.Entities[s].SeenWithinCm }

// Clone returns a copy that later ticks do not change.
func (w *World) Clone() World {
	return World{
		Bodies:    slices.Clone(w.Bodies),
		Entities:  slices.Clone(w.Entities),
		Regions:   slices.Clone(w.Regions),
		Obstacles: slices.Clone(w.Obstacles),
		Level:     w.Level,
		Attacks:   slices.Clone(w.Attacks),
		links:     w.links,
	}
}
