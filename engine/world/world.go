// Package world holds what the stages of a tick have in common: the true state
// of every entity, and the pairs and events that they pass on.
package world

import (
	"slices"

	"aoiviz/engine/geom"
)

// Slot is an entity's index in every per-entity array. A despawned entity
// keeps its Slot until the tick ends; after that another may take it.
type Slot int32

// Nobody is the Slot of no entity.
const Nobody Slot = -1

// Region numbers a space with a grid of its own. Nothing is seen across Regions.
type Region int32

// Body is the part of an entity that is read for every pair, kept small so
// that many fit a cache line.
type Body struct {
	Pos        geom.Point
	ExtentCm   int32 // the footprint's bounding radius
	Region     Region
	Alive      bool
	Player     bool // has a client, and so observes
	Teleported bool // on this tick
	Boxy       bool // the footprint does not fill its bounding circle
}

// Entity is the rest of an entity.
type Entity struct {
	ID         string
	Generation int32 // 1 the first time that ID spawns
	Worker     int32 // taken modulo the number of workers
	Shape      geom.Shape
	Footprint  geom.Footprint
}

// World is the truth. Bodies and Entities are indexed by Slot.
type World struct {
	Bodies   []Body
	Entities []Entity
	Regions  []string // names, indexed by Region
}

// SetShape gives an entity a shape, and all that follows from it.
func (w *World) SetShape(s Slot, shape geom.Shape) {
	f := shape.Footprint()
	w.Entities[s].Shape, w.Entities[s].Footprint = shape, f
	w.Bodies[s].ExtentCm, w.Bodies[s].Boxy = f.ExtentCm(), !f.Round()
}

// DistanceCm is the ground distance from the observer's position to the
// subject's footprint.
func (w *World) DistanceCm(p Pair) float64 {
	return w.Entities[p.Subject].Footprint.DistanceCm(w.Bodies[p.Subject].Pos.To(w.Bodies[p.Observer].Pos))
}

// Clone returns a copy that shares nothing with w.
func (w *World) Clone() World {
	return World{
		Bodies:   slices.Clone(w.Bodies),
		Entities: slices.Clone(w.Entities),
		Regions:  slices.Clone(w.Regions),
	}
}
