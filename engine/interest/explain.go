package interest

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
)

// Verdict explains why a pair is or is not visible, with the numbers that decided it.
type Verdict struct {
	// Visible and Fields are the Tracker's actual result. They can contradict
	// the other fields only if Mistakes are switched on.
	Visible bool
	Fields  world.FieldSet

	Passed           Stage   // the first stage that failed, or Stages
	DistanceCm       float64 // from the player to the subject's footprint
	EnterCm, LeaveCm int32   // the player's radii
	RadiusCm         int32   // the radius that the distance was compared with
	Teleported       bool    // either entity teleported, so RadiusCm is EnterCm even if the pair was visible
	Rays             []Sightline
	SinceHit         int // ticks since one entity hit the other, or -1 if they are not in combat
}

// Sightline is a ray from the player to the subject, and what stopped the ray.
type Sightline struct {
	geom.Ray
	Stopped  bool
	Obstacle int     // the index in World.Obstacles of the first obstacle hit, or -1 if Face was hit first
	Face     int32   // the index of the level triangle that was hit
	Share    float64 // where the hit is, as a fraction of the ray's length
}

// Explain returns how the last tick evaluated a pair. The World and the candidates must not have
// changed since that tick. It panics if the Tracker has run no tick since it was created or cloned.
func (t *Tracker) Explain(w *world.World, pair world.Pair) Verdict {
	if t.offer == nil {
		panic("interest: Explain needs a tick to explain; run a tick first")
	}
	e, set := t.newEvaluator(w, pair.Observer), &t.sets[pair.Observer]
	i, visible := slices.BinarySearch(set.visible, pair.Subject)
	hasEvent := slices.ContainsFunc(t.events, func(event world.Event) bool { return event.Pair == pair })
	wasVisible := visible != hasEvent

	subject := &w.Bodies[pair.Subject]
	v := Verdict{
		Visible: visible, Passed: e.firstFailure(pair.Subject, wasVisible), DistanceCm: w.DistanceCm(pair), SinceHit: -1,
		EnterCm: e.enterCm, LeaveCm: e.leaveCm, RadiusCm: e.radiusCm(subject, wasVisible),
		Teleported: e.body.Teleported || subject.Teleported,
	}
	if visible {
		v.Fields = t.store.get(set, i).fields
	}
	_, isCandidate := slices.BinarySearch(t.offer.Candidates(pair.Observer), pair.Subject)
	if !isCandidate || !e.body.Alive || !e.body.Player {
		v.Passed = min(v.Passed, StageCandidate)
	}
	if tick, inCombat := t.lastHit[unorderedPair(pair.Observer, pair.Subject)]; inCombat {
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
