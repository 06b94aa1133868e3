package view

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// MaxLinks is the most visible subjects for which the canvas draws a line to each.
const MaxLinks = 400

// Relevancy is what the relevancy rules mean for the observer on one tick.
type Relevancy struct {
	Viewpoints []world.Slot              // the observer, and then the other entities that it sees from
	SeenFrom   map[world.Slot]world.Slot // the viewpoint of each visible subject, unless that is the observer
	Viewpoint  world.Slot                // the viewpoint that Subject is judged from; the observer if there is no Subject

	OwnRanges []world.Slot // the subjects whose seen_within applies to the observer
	Always    []world.Slot // the visible subjects that are always relevant to the observer

	Cap      int          // the observer's cap, or 0
	OverCap  []world.Slot // the subjects that fail only the cap, in order of rank
	CutOffCm float64      // the distance of the farthest subject that has a place; 0 unless OverCap has a subject
}

// Limits are the radii that apply to a viewpoint and a subject.
type Limits struct{ EnterCm, LeaveCm int32 }

// Limits returns a viewpoint's radii, or the subject's own range if it has one. The subject may be world.Nobody.
func (snap *Snapshot) Limits(p world.Pair) Limits {
	enterCm, leaveCm := snap.Config.Interest.Radii(&snap.World.Entities[p.Observer].Standing)
	if p.Subject == world.Nobody {
		return Limits{enterCm, leaveCm}
	}
	own := cmp.Or(snap.World.Entities[p.Subject].SeenWithinCm, enterCm)
	return Limits{own, own + leaveCm - enterCm}
}

// HeightMatters reports whether the distance stage depends on height.
func (snap *Snapshot) HeightMatters() bool {
	return snap.Config.Interest.Shape == interest.Sphere || snap.Config.Interest.VerticalCm > 0
}

// RiseCm returns the gap in height from a viewpoint to the nearest point of a subject. It is
// negative if the subject is below the viewpoint.
func (snap *Snapshot) RiseCm(p world.Pair) float64 {
	base := float64(snap.World.Bodies[p.Subject].Pos.Z) - float64(snap.World.Bodies[p.Observer].Pos.Z)
	return max(base, min(base+float64(snap.World.Entities[p.Subject].Shape.TopCm()), 0))
}

// GroundDistanceCm returns the distance to a subject from an offset, by the rule's shape but without height.
func (snap *Snapshot) GroundDistanceCm(subject world.Slot, dx, dy int64) float64 {
	footprint := &snap.World.Entities[subject].Footprint
	if snap.Config.Interest.Shape != interest.Square {
		return footprint.DistanceCm(dx, dy)
	}
	x, y := footprint.Nearest(dx, dy)
	return max(math.Abs(float64(dx)-x), math.Abs(float64(dy)-y))
}

// GroundRadiusCm returns what is left of a radius on the ground, for a pair's gap in height. Only a
// sphere's radius shrinks. The result is negative if the gap is greater than the sphere's radius.
func (snap *Snapshot) GroundRadiusCm(p world.Pair, radiusCm int32) float64 {
	radius, rise := float64(radiusCm), math.Abs(snap.RiseCm(p))
	switch {
	case snap.Config.Interest.Shape != interest.Sphere:
		return radius
	case rise > radius:
		return -1
	}
	return math.Sqrt((radius - rise) * (radius + rise))
}

// DistanceCm returns the distance from a viewpoint to a subject, by the rule's shape.
func (snap *Snapshot) DistanceCm(p world.Pair) float64 {
	dx, dy := snap.World.Bodies[p.Subject].Pos.To(snap.World.Bodies[p.Observer].Pos)
	ground := snap.GroundDistanceCm(p.Subject, dx, dy)
	if snap.Config.Interest.Shape == interest.Sphere {
		rise := snap.RiseCm(p)
		return math.Sqrt(float64(ground*ground) + float64(rise*rise))
	}
	return ground
}

// withinEnter reports whether a pair passes the distance stage without the band.
func (snap *Snapshot) withinEnter(p world.Pair) bool {
	limitCm := snap.Config.Interest.VerticalCm
	return snap.DistanceCm(p) <= float64(snap.Limits(p).EnterCm) && (limitCm == 0 || math.Abs(snap.RiseCm(p)) <= float64(limitCm))
}

// isAlways reports whether the observer is in the audience of a subject's always.
func (snap *Snapshot) isAlways(subject world.Slot) bool {
	observer, e := &snap.World.Entities[snap.Observer], &snap.World.Entities[subject]
	return e.Always == world.AlwaysAll ||
		e.Always == world.AlwaysTeam && e.SameTeam(&observer.Standing) ||
		e.Always == world.AlwaysParty && e.SameParty(&observer.Standing) ||
		e.Always == world.AlwaysOwner && e.Owner == observer.ID
}

// IgnoresDistance reports whether a subject skips the observer's distance and sight stages.
func (snap *Snapshot) IgnoresDistance(subject world.Slot) bool {
	return snap.UsesProperties() && (snap.World.Parent(subject) != world.Nobody || snap.isAlways(subject))
}

// captureRelevancy sets the Relevancy, and the Relations of the visible subjects.
func (snap *Snapshot) captureRelevancy(e document.View, visible []world.Slot) {
	r := &snap.Relevancy
	r.Viewpoints = snap.Config.Interest.Viewpoints(&snap.World, snap.Observer)
	r.SeenFrom = map[world.Slot]world.Slot{}
	for _, s := range visible {
		snap.Relations[s] = Seen
		switch {
		case snap.World.Parent(s) != world.Nobody:
		case snap.isAlways(s):
			r.Always = append(r.Always, s)
		default:
			from, withinEnter := snap.findViewpoint(e, s)
			if from != snap.Observer {
				r.SeenFrom[s] = from
			}
			if !withinEnter {
				snap.Relations[s] = HeldByBand
			}
		}
	}
	instance := snap.World.Entities[snap.Observer].Instance
	for i := range snap.World.Entities {
		s, other := world.Slot(i), &snap.World.Entities[i]
		if other.SeenWithinCm > 0 && s != snap.Observer && snap.Shows(&snap.World.Bodies[s]) && other.Instance == instance && !snap.IgnoresDistance(s) {
			r.OwnRanges = append(r.OwnRanges, s)
		}
	}
	r.Cap = int(cmp.Or(snap.World.Entities[snap.Observer].Cap, snap.Config.Interest.Cap))
	if r.Cap > 0 && len(visible) > 0 {
		snap.captureCutOff(e.Explain(world.Pair{Observer: snap.Observer, Subject: visible[0]}).Ranking)
	}
}

// findViewpoint returns a viewpoint from which the observer sees a visible subject. It prefers a
// viewpoint that does not need the band, and reports whether there is such a viewpoint.
func (snap *Snapshot) findViewpoint(e document.View, subject world.Slot) (from world.Slot, withinEnter bool) {
	viewpoints := snap.Relevancy.Viewpoints
	passes := func(v world.Slot) bool { return snap.withinEnter(world.Pair{Observer: v, Subject: subject}) }
	// Without links, the viewpoint is not shown, so it is not worth casting rays to find it.
	if len(viewpoints) == 1 || snap.VisibleCount > MaxLinks {
		return snap.Observer, slices.ContainsFunc(viewpoints, passes)
	}
	nearest := e.Explain(world.Pair{Observer: snap.Observer, Subject: subject}).Viewpoint
	if passes(nearest) {
		return nearest, true
	}
	for _, v := range viewpoints { // a viewpoint that is farther away may have a greater radius
		own := snap.World.Entities[v].Standing
		own.XRay = snap.World.Entities[snap.Observer].XRay
		if passes(v) && interest.Reveals(snap.Config.Interest, &snap.World, subject, own)(snap.World.Bodies[v].Pos) {
			return v, true
		}
	}
	return nearest, false
}

// captureCutOff finds the subjects that the cap hides, and those that have a place only because of the band.
func (snap *Snapshot) captureCutOff(ranking []interest.Ranked) {
	r := &snap.Relevancy
	if len(ranking) <= r.Cap {
		return
	}
	var distances []float64
	for _, ranked := range ranking {
		distances = append(distances, ranked.DistanceCm)
	}
	r.CutOffCm = slices.Max(distances[:r.Cap])
	slices.Sort(distances)
	for i, ranked := range ranking {
		switch visible := snap.Relations[ranked.Subject] != Unseen; {
		case i >= r.Cap && !visible:
			r.OverCap = append(r.OverCap, ranked.Subject)
		case visible && ranked.BandCm > 0 && ranked.DistanceCm > distances[r.Cap-1]:
			snap.Relations[ranked.Subject] = HeldByBand
		}
	}
}
