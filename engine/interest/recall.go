package interest

import "aoiviz/engine/world"

// Memory is a saved copy of a Tracker's state for one player, for example from a recording.
type Memory struct {
	Offered, Visible []world.Slot  // the candidates and the visible subjects, each in ascending order
	Events           []world.Event // the events of the tick
	SinceHit         int           // as in a Verdict

	// OfferedTo returns the candidates of the player's other viewpoints. It may be nil if there are none.
	OfferedTo func(viewpoint world.Slot) []world.Slot
}

// Recall is like [Tracker.Explain], but explains a saved tick and needs no Tracker.
func Recall(config Config, w *world.World, pair world.Pair, m Memory) Verdict {
	t := NewTracker(config)
	t.events = m.Events
	t.sets = make([]visibleSet, pair.Observer+1)
	t.ticks = m.SinceHit + 1
	t.occluders.update(w.Obstacles)
	if m.SinceHit >= 0 {
		t.lastHit[unorderedPair(pair.Observer, pair.Subject)] = 1
	}
	e, fields := t.newEvaluator(w, pair.Observer), make([]world.FieldSet, len(m.Visible))
	for i, s := range m.Visible {
		fields[i] = e.fields(s)
	}
	t.sets[pair.Observer] = visibleSet{visible: m.Visible, fields: fields}
	t.offer = candidatesFunc(func(viewpoint world.Slot) []world.Slot {
		if viewpoint == pair.Observer {
			return m.Offered
		} else if m.OfferedTo == nil {
			return nil
		}
		return m.OfferedTo(viewpoint)
	})
	return t.Explain(w, pair)
}
