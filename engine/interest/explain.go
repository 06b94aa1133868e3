package interest

import (
	"cmp"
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

	Passed   Stage // the first stage that failed, or Stages
	Always   bool  // the subject is Always for this player, so it skips the candidate, distance and sight stages
	SinceHit int   // ticks since one entity hit the other, or -1 if they are not in combat

	// Viewpoint is the nearest of the player's viewpoints that passes, or else the one
	// that came closest to passing. The fields below it are measured from that viewpoint.
	Viewpoint        world.Slot
	DistanceCm       float64 // to the nearest point of the subject, by the Config's Shape
	EnterCm, LeaveCm int32   // the viewpoint's radii, or the subject's SeenWithinCm without and with the band
	RadiusCm         int32   // the radius that the distance was compared with
	HeightGapCm      int64   // to the subject's base or top, whichever is nearer; 0 between them
	VerticalCm       int32   // the limit that HeightGapCm was compared with, or 0 if there is none
	Teleported       bool    // the viewpoint or the subject teleported, so RadiusCm is EnterCm even if the pair was visible
	Rays             []Sightline

	// Cap is the player's cap, or 0. If there is a cap, Ranking lists every subject that competes for a
	// place, nearest first, and the first Cap of them are visible. Both are the same for any subject.
	Cap     int
	Ranking []Ranked
	Rank    int // this subject's place in Ranking, from 1; 0 if it is not there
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
	x := t.newExplainer(w, pair.Observer)
	best := x.bestViewpoint(pair.Subject)
	from, bandCm := best.viewpoint, best.BandCm
	measured := world.Pair{Observer: from.slot, Subject: pair.Subject}
	v := Verdict{
		Passed: best.failed, Always: x.alwaysSees(pair.Subject) && w.Parent(pair.Subject) == world.Nobody, SinceHit: -1,
		Viewpoint: from.slot, DistanceCm: best.DistanceCm, EnterCm: x.enterRadiusCm(&from, pair.Subject), HeightGapCm: heightGapCm(w, measured),
		Teleported: w.Bodies[from.slot].Teleported || w.Bodies[pair.Subject].Teleported, Cap: t.config.capOf(&x.self.Standing),
	}
	v.LeaveCm, v.RadiusCm = v.EnterCm+(from.leaveCm-from.enterCm), v.EnterCm+bandCm
	if t.config.VerticalCm > 0 {
		v.VerticalCm = t.config.VerticalCm + bandCm
	}
	if i, visible := slices.BinarySearch(x.set.visible, pair.Subject); visible {
		v.Visible, v.Fields = true, t.store.get(x.set, i).fields
	}
	if x.bypassesRange(pair.Subject) {
		v.Passed = x.bypassFailure(pair.Subject, x.set.visible)
	}
	if observer := &w.Bodies[pair.Observer]; !observer.Alive || !observer.Player || pair.Observer == pair.Subject {
		v.Passed = min(v.Passed, StageCandidate)
	}
	if v.Cap > 0 {
		v.Ranking = x.ranking()
		v.Rank = 1 + slices.IndexFunc(v.Ranking, func(r Ranked) bool { return r.Subject == pair.Subject })
	}
	if v.Rank > v.Cap {
		v.Passed = StageCap
	}
	if tick, inCombat := t.lastHit[unorderedPair(pair.Observer, pair.Subject)]; inCombat {
		v.SinceHit = t.ticks - tick
	}
	for _, ray := range sight.Rays(nil, w, measured, t.config.EyeCm) {
		v.Rays = append(v.Rays, t.sightline(ray, w.Level))
	}
	return v
}

// explainer evaluates one observer's pairs again, after the tick.
type explainer struct {
	evaluator
	set        *visibleSet
	viewpoints []viewpoint
	hasEvent   map[world.Slot]bool // the subjects that entered or left on the tick
}

func (t *Tracker) newExplainer(w *world.World, observer world.Slot) *explainer {
	x := &explainer{evaluator: t.newEvaluator(w, observer), set: &t.sets[observer], hasEvent: map[world.Slot]bool{}}
	for _, s := range t.config.Viewpoints(w, observer) {
		x.viewpoints = append(x.viewpoints, t.config.newViewpoint(w, s))
	}
	for _, e := range t.events {
		if e.Observer == observer {
			x.hasEvent[e.Subject] = true
		}
	}
	return x
}

func (x *explainer) bypassesRange(subject world.Slot) bool {
	return x.world.Parent(subject) != world.Nobody || x.alwaysSees(subject)
}

// attempt is the result of the stages from one viewpoint.
type attempt struct {
	Ranked
	viewpoint viewpoint
	failed    Stage
}

func (x *explainer) attempt(v viewpoint, subject world.Slot) attempt {
	_, visible := slices.BinarySearch(x.set.visible, subject)
	wasVisible := visible != x.hasEvent[subject]
	a := attempt{x.rank(&v, subject, wasVisible), v, x.firstFailure(&v, subject, wasVisible)}
	if _, isCandidate := slices.BinarySearch(x.offer.Candidates(v.slot), subject); !isCandidate && v.slot != subject {
		a.failed = min(a.failed, StageCandidate)
	}
	return a
}

// bestViewpoint returns the attempt that passed the most stages. Among attempts that are all too far
// away, it chooses the one that is least far outside its radius. Otherwise it chooses the nearest.
func (x *explainer) bestViewpoint(subject world.Slot) attempt {
	best := x.attempt(x.own, subject)
	if x.bypassesRange(subject) {
		return best
	}
	excessCm := func(a *attempt) float64 { return a.RankCm() - float64(x.enterRadiusCm(&a.viewpoint, subject)) }
	for _, v := range x.viewpoints[1:] {
		a := x.attempt(v, subject)
		order := cmp.Or(cmp.Compare(best.failed, a.failed), compareViewpoints(a.Ranked, best.Ranked))
		if max(a.failed, best.failed) <= StageDistance {
			order = cmp.Compare(excessCm(&a), excessCm(&best))
		}
		if order < 0 {
			best = a
		}
	}
	return best
}

// ranking returns the subjects that compete for a place under the cap, nearest first.
func (x *explainer) ranking() (ranking []Ranked) {
	for _, v := range x.viewpoints {
		var passing []Ranked
		for _, subject := range slices.Sorted(slices.Values(append([]world.Slot{v.slot}, x.offer.Candidates(v.slot)...))) {
			if a := x.attempt(v, subject); a.failed == Stages && subject != x.observer && !x.bypassesRange(subject) {
				passing = append(passing, a.Ranked)
			}
		}
		ranking = mergeNearest(nil, ranking, passing)
	}
	slices.SortFunc(ranking, x.compareRanks)
	return ranking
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
