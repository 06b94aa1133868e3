package interest

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
)

// Verdict is how a pair was judged, with the numbers.
type Verdict struct {
	// Visible and Fields are what the player was granted. Only under Mistakes
	// can they contradict the rest.
	Visible bool
	Fields  world.FieldSet

	Passed           Stage   // the first stage that failed, or Stages
	DistanceCm       float64 // to the subject's footprint
	EnterCm, LeaveCm int32   // the player's
	RadiusCm         int32   // the one of those that the distance was held against
	Teleported       bool    // so that is EnterCm, whatever was visible
	Rays             []Sightline
	SinceHit         int // ticks since one hit the other, or -1 if they are not in combat
}

// Sightline is a ray, and what became of it.
type Sightline struct {
	geom.Ray
	Stopped  bool
	Obstacle int     // the first that it met, in World.Obstacles; or -1, for Face
	Face     int32   // of the level
	Share    float64 // of its length, where it did
}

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

// Explain returns how the last tick judged a pair. The world and the candidates must be as they were.
func (t *Tracker) Explain(w *world.World, pair world.Pair) Verdict {
	j, state := t.judge(w, pair.Observer), &t.players[pair.Observer]
	i, visible := slices.BinarySearch(state.visible, pair.Subject)
	was := visible != slices.ContainsFunc(t.events, func(e world.Event) bool { return e.Pair == pair })

	subject := &w.Bodies[pair.Subject]
	v := Verdict{
		Visible: visible, Passed: j.firstFailure(pair.Subject, was), DistanceCm: w.DistanceCm(pair), SinceHit: -1,
		EnterCm: j.enterCm, LeaveCm: j.leaveCm, RadiusCm: j.radiusCm(subject, was), Teleported: j.body.Teleported || subject.Teleported,
	}
	if visible {
		v.Fields = t.lists.at(state, i).fields
	}
	if _, offered := slices.BinarySearch(t.offer.Candidates(pair.Observer), pair.Subject); !offered || !j.body.Alive || !j.body.Player {
		v.Passed = min(v.Passed, StageCandidate)
	}
	if tick, fighting := t.hits[duel(pair.Observer, pair.Subject)]; fighting {
		v.SinceHit = t.ticks - tick
	}
	for _, ray := range sight.Rays(nil, w, pair, t.config.EyeCm) {
		line := Sightline{Ray: ray}
		line.Obstacle, line.Share, line.Stopped = t.occluders.nearest(ray)
		if w.Level != nil {
			if hit, stops := w.Level.Cast(ray.From.Vec(), ray.Run, mesh.Wall, mesh.Floor); stops && (!line.Stopped || hit.Share < line.Share) {
				line = Sightline{Ray: ray, Stopped: true, Obstacle: -1, Face: hit.Face, Share: hit.Share}
			}
		}
		v.Rays = append(v.Rays, line)
	}
	return v
}
