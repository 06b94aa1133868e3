package world

import "aoiviz/engine/geom"

// Body is the part of an entity that is read for every pair. It is kept small, so that
// many Bodies fit in the CPU cache.
type Body struct {
	Pos        geom.Point
	ExtentCm   int32 // the footprint's bounding radius; SetShape updates it
	ReachCm    int32 // the leave radius of an entity whose Standing has radii, or else 0
	Region     Region
	Alive      bool
	Player     bool // it has a client, so it is an observer
	Teleported bool // it teleported on this tick, so its pairs lose their hysteresis
	Placed     bool // it spawned or was placed on this tick, and did not walk here
	Revised    bool // it spawned on this tick, or something other than its position changed
	Boxy       bool // the footprint does not fill its bounding circle; SetShape updates it
	Eye        bool // it is one of a live player's Eyes, so the range layer finds candidates for it too; Link updates it
}

// Entity is the part of an entity that is not in its Body. Set the Body's Revised on every tick
// that changes the Entity, except for a change of Values.
type Entity struct {
	ID         string
	Serial     int32          // numbers the distinct IDs from 0; replication needs it
	Generation int32          // 1 the first time that the ID spawns; replication needs it
	Worker     int32          // the range worker that relocates it, modulo the number of workers
	Shape      geom.Shape     // change it with SetShape
	Footprint  geom.Footprint // the Shape's outline on the ground; SetShape updates it
	Standing

	// Values holds the value of each field, by its index in the Schema. A field past the end of
	// Values is "". Copies of a World share the slice, so replace it and never modify it.
	Values []string
}

// Value returns the value of the field at an index of the Schema.
func (e *Entity) Value(field int) string {
	if field < len(e.Values) {
		return e.Values[field]
	}
	return ""
}
