package interest

import "aoiviz/engine/world"

// Memory is what a Tracker knew of one player, as someone else has kept it.
type Memory struct {
	Offered, Visible []world.Slot  // ascending
	Events           []world.Event // of the tick
	SinceHit         int           // as in a Verdict
}

// Recall is Explain for a tick that was judged elsewhere.
func Recall(config Config, w *world.World, pair world.Pair, m Memory) Verdict {
	t := NewTracker(config)
	t.events = m.Events
	t.players = make([]outlook, pair.Observer+1)
	t.ticks = m.SinceHit + 1
	t.occluders.update(w.Obstacles)
	if m.SinceHit >= 0 {
		t.hits[duel(pair.Observer, pair.Subject)] = 1
	}
	j, fields := t.judge(w, pair.Observer), make([]world.FieldSet, len(m.Visible))
	for i, s := range m.Visible {
		fields[i] = j.fields(s)
	}
	t.players[pair.Observer] = outlook{visible: m.Visible, fields: fields}
	t.offer = bareOffer(func(world.Slot) []world.Slot { return m.Offered })
	return t.Explain(w, pair)
}
