package audit

import (
	"cmp"
	"slices"

	"aoiviz/engine/world"
)

// Relevancy is what a Rule adds to one observer's [Boundary].
type Relevancy struct {
	OwnRanges map[world.Slot]Boundary // for each subject that has a range of its own, that range round the observer

	// Only a Rule that follows the entities' properties has the rest.
	UsesProperties bool
	Viewpoints     []world.Slot              // the other entities that the observer sees from
	SeenFrom       map[world.Slot]world.Slot // the viewpoint of each subject in range, unless that is the observer
	Always         []world.Slot
	Cap            int          // or 0
	OverCap        []world.Slot // the subjects that fail only the cap, the nearest first
	CutOffCm       int64        // the distance of the farthest subject that may have a place
}

// propertyRule is a Rule that follows the entities' properties.
type propertyRule interface {
	viewpoints(player world.Slot) []world.Slot
	judge(p Pair) judgement
}

// Relevancy describes the Rule for a live observer on the latest Step.
func (a *Auditor) Relevancy(observer world.Slot) Relevancy {
	w, o := a.frame.World, &a.entities.all[a.entities.bySlot[observer]]
	shaped, isShaped := a.rule.(shapedRule)
	rule, usesProperties := a.rule.(propertyRule)
	r := Relevancy{OwnRanges: map[world.Slot]Boundary{}, UsesProperties: usesProperties, SeenFrom: map[world.Slot]world.Slot{}}
	if usesProperties {
		r.Viewpoints, r.Cap = slices.Clone(rule.viewpoints(observer)[1:]), a.judge.capped.Cap(observer)
	}
	distancesCm := map[world.Slot]int64{}
	for i := range a.entities.all {
		s := &a.entities.all[i]
		if s == o || !a.judge.sameWorld(o, s) {
			continue
		}
		p, j := a.judge.pairAt(o, s, 0), judgement{}
		if usesProperties {
			j = rule.judge(p)
		}
		switch {
		case j.stage == byRelation || usesProperties && w.Parent(s.slot) != world.Nobody:
			continue
		case j.stage == byAlways:
			r.Always = append(r.Always, s.slot)
			continue
		case isShaped && a.rule.FarVisible(s.slot) && shaped.boundary(p).Leave.Size != BoundaryOf(a.rule, p).Leave.Size:
			r.OwnRanges[s.slot] = shaped.boundary(p)
		}
		if j.verdict == Out {
			continue
		}
		if j.viewpoint != observer {
			r.SeenFrom[s.slot] = j.viewpoint
		}
		if a.judge.verdictIsFromCap(o, s) {
			r.OverCap, distancesCm[s.slot] = append(r.OverCap, s.slot), j.distanceCm
		} else {
			r.CutOffCm = max(r.CutOffCm, j.distanceCm)
		}
	}
	slices.SortStableFunc(r.OverCap, func(x, y world.Slot) int { return cmp.Compare(distancesCm[x], distancesCm[y]) })
	return r
}
