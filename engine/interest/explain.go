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

// Explain returns how the last tick judged a pair. The World and the candidates must be as
// they were. It panics on a Tracker that has had no tick since it was made or cloned.
func (t *Tracker) Explain(w *world.World, pair world.Pair) Verdict {
	if t.offer == nil {
		panic("interest: Explain needs a tick to explain")
	}
	j, state := t.judge(w, pair.Observer), &t.players[pair.Observer]
	i, visible := slices.BinarySearch(state.visible, pair.Subject)
	flipped := slices.ContainsFunc(t.events, func(e world.Event) bool { return e.Pair == pair })
	was := visible != flipped

	subject := &w.Bodies[pair.Subject]
	v := Verdict{
		Visible: visible, Passed: j.firstFailure(pair.Subject, was), DistanceCm: w.DistanceCm(pair), SinceHit: -1,
		EnterCm: j.enterCm, LeaveCm: j.leaveCm, RadiusCm: j.radiusCm(subject, was),
		Teleported: j.body.Teleported || subject.Teleported,
	}
	if visible {
		v.Fields = t.lists.at(state, i).fields
	}
	_, offered := slices.BinarySearch(t.offer.Candidates(pair.Observer), pair.Subject)
	if !offered || !j.body.Alive || !j.body.Player {
		v.Passed = min(v.Passed, StageCandidate)
	}
	if tick, fighting := t.hits[duel(pair.Observer, pair.Subject)]; fighting {
		v.SinceHit = t.ticks - tick
	}
	for _, ray := range sight.Rays(nil, w, pair, t.config.EyeCm) {
		v.Rays = append(v.Rays, t.sightline(ray, w.Level))
	}
	return v
}

// sightline finds the first thing that stops a ray, if anything does.
func (t *Tracker) sightline(ray geom.Ray, level *mesh.Level) Sightline {
	line := Sightline{Ray: ray}
	line.Obstacle, line.Share, line.Stopped = t.occluders.nearest(ray)
	if level == nil {
		return line
	}
	hit, stops := level.Cast(ray.From.Vec(), ray.Run, mesh.Wall, mesh.Floor)
	if stops && (!line.Stopped || hit.Share < line.Share) {
		return Sightline{Ray: ray, Stopped: true, Obstacle: -1, Face: hit.Face, Share: hit.Share}
	}
	return line
}
