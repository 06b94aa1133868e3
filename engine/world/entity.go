package world

import "aoiviz/engine/geom"

// Body is the part of an entity that is read for every pair, kept small so
// that many fit a cache line.
type Body struct {
	Pos        geom.Point
	ExtentCm   int32 // the footprint's bounding radius; SetShape keeps it
	ReachCm    int32 // the leave radius of a player whose Standing has radii, or else 0
	Region     Region
	Alive      bool
	Player     bool // has a client, and so observes
	Teleported bool // on this tick, so its pairs lose their hysteresis
	Placed     bool // on this tick: it spawned or was put here, and did not walk
	Revised    bool // on this tick: it spawned, or something other than its position was set
	Boxy       bool // the footprint does not fill its bounding circle; SetShape keeps it
}

// Entity is the rest of an entity.
type Entity struct {
	ID         string
	Serial     int32          // numbers the distinct IDs from 0; replication needs it
	Generation int32          // 1 the first time that ID spawns; likewise
	Worker     int32          // which relocates it, modulo the number of workers
	Shape      geom.Shape     // change it by SetShape
	Footprint  geom.Footprint // of that
	Standing

	// Values is by index in the Schema, and "" past its end. It is replaced and
	// never changed, so copies of a World share it.
	Values []string
}

// Value returns the value of the field with an index in the Schema.
func (e *Entity) Value(field int) string {
	if field < len(e.Values) {
		return e.Values[field]
	}
	return ""
}
