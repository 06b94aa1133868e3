// Package world holds what the stages of a tick have in common: the true state
// of every entity, and the pairs and events that they pass on.
package world

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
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
	ReachCm    int32 // a player's leave radius, if it has its own
	Region     Region
	Alive      bool
	Player     bool // has a client, and so observes
	Teleported bool // on this tick
	Placed     bool // on this tick: it spawned or was put here, and did not walk
	Revised    bool // on this tick: it spawned, or something other than its position was set
	Boxy       bool // the footprint does not fill its bounding circle
}

// Entity is the rest of an entity.
type Entity struct {
	ID         string
	Serial     int32 // numbers the distinct IDs from 0
	Generation int32 // 1 the first time that ID spawns
	Worker     int32 // taken modulo the number of workers
	Shape      geom.Shape
	Footprint  geom.Footprint
	Standing

	// Values is by index in the Schema, and "" past its end. It is replaced and
	// never changed, so copies of a World share it.
	Values []string
}

// Value returns the value of a field.
func (e *Entity) Value(field int) string {
	if field < len(e.Values) {
		return e.Values[field]
	}
	return ""
}

// Standing is how an entity stands to others. The zero Standing is in no team
// or party, and takes every default.
type Standing struct {
	Instance    string // nothing is seen across instances
	Team, Party string
	Owner       string // the ID of the player that it belongs to
	Hidden      bool   // from all but its team and party

	EnterCm, LeaveCm int32 // a player's own radii
	Importance       int32 // weighs its updates when a client's budget is short
	UpdateEveryTicks int32 // the fewest ticks between them
}

// SameTeam reports whether both are in one team.
func (s *Standing) SameTeam(other *Standing) bool { return s.Team != "" && s.Team == other.Team }

// SameParty reports whether both are in one party.
func (s *Standing) SameParty(other *Standing) bool { return s.Party != "" && s.Party == other.Party }

// HiddenFrom reports whether stealth hides s from an observer.
func (s *Standing) HiddenFrom(observer *Standing) bool {
	return s.Hidden && !s.SameTeam(observer) && !s.SameParty(observer)
}

// World is the truth. Bodies and Entities are indexed by Slot.
type World struct {
	Bodies    []Body
	Entities  []Entity
	Regions   []string // names, indexed by Region
	Obstacles []Obstacle
	Level     *mesh.Level // nil if the ground is the plane z = 0
	Attacks   []Attack    // of this tick
}

// SetShape gives an entity a shape, and all that follows from it.
func (w *World) SetShape(s Slot, shape geom.Shape) {
	f := shape.Footprint()
	w.Entities[s].Shape, w.Entities[s].Footprint = shape, f
	w.Bodies[s].ExtentCm, w.Bodies[s].Boxy, w.Bodies[s].Revised = f.ExtentCm(), !f.Round(), true
}

// DistanceCm is the ground distance from the observer's position to the
// subject's footprint.
func (w *World) DistanceCm(p Pair) float64 {
	return w.Entities[p.Subject].Footprint.DistanceCm(w.Bodies[p.Subject].Pos.To(w.Bodies[p.Observer].Pos))
}

// Clone returns a copy that later ticks do not change.
func (w *World) Clone() World {
	return World{
		Bodies:    slices.Clone(w.Bodies),
		Entities:  slices.Clone(w.Entities),
		Regions:   slices.Clone(w.Regions),
		Obstacles: slices.Clone(w.Obstacles),
		Level:     w.Level,
		Attacks:   slices.Clone(w.Attacks),
	}
}
