package replication

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// entityState is all that a session needs to send an entity's position, as of the latest tick on which the
// entity was alive. It is encoded once for all observers, and fills one line of the CPU cache.
type entityState struct {
	serial, generation int32
	pos                geom.Point
	changed            world.FieldSet // on this tick
	updateEvery        int32
	encoded            wire.Subject
}

// scanWorld records which entities are alive and which fields changed.
func (s *System) scanWorld(w *world.World) {
	must.Slots("replication", len(w.Bodies), len(w.Entities), len(s.latest))
	s.world = w
	s.latest = append(s.latest, make([]entityState, len(w.Bodies)-len(s.latest))...)
	s.values = append(s.values, make([][]string, len(w.Bodies)-len(s.values))...)
	s.serials = append(s.serials, make([]int32, len(w.Bodies)-len(s.serials))...)
	s.pool.RunRanges(s.config.Threads, len(w.Bodies), func(first, end int) {
		for slot := first; slot < end; slot++ {
			if w.Bodies[slot].Alive {
				s.scanEntity(slot)
			}
		}
	})
	for i := range s.slots {
		s.slots[i] = world.Nobody
	}
	s.players = s.players[:0]
	for slot := range w.Bodies {
		b, serial := &w.Bodies[slot], s.serials[slot]
		if !b.Alive {
			continue
		}
		for int(serial) >= len(s.slots) {
			s.slots = append(s.slots, world.Nobody)
		}
		if s.slots[serial] = world.Slot(slot); b.Player {
			s.players = append(s.players, world.Slot(slot))
		}
	}
}

func (s *System) scanEntity(slot int) {
	b, e, state := &s.world.Bodies[slot], &s.world.Entities[slot], &s.latest[slot]
	state.changed, state.updateEvery = 0, e.UpdateEveryTicks
	if previous := s.values[slot]; len(previous)+len(e.Values) > 0 {
		state.changed, s.values[slot] = changedValues(e.Values, previous), e.Values
	}
	if b.Pos != state.pos {
		state.changed |= s.codec.Position()
	}
	state.serial, state.generation, state.pos = e.Serial, e.Generation, b.Pos
	s.serials[slot] = e.Serial
	state.encoded.Set(e.Serial, e.Generation, b.Pos)
}

// changedValues returns the fields that differ. A field past the end of a list is "".
func changedValues(a, b []string) (set world.FieldSet) {
	if len(a) < len(b) {
		a, b = b, a
	}
	for field, value := range a {
		if field < len(b) && value != b[field] || field >= len(b) && value != "" {
			set |= 1 << field
		}
	}
	return set
}
