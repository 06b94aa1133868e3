package interest

import (
	"slices"

	"aoiviz/engine/world"
)

// Stage is one test that a pair must pass to be visible.
type Stage uint8

// The stages, in the order that they are tried.
const (
	StageWorld     Stage = iota // the same Region
	StageCandidate              // the range layer has the pair entered
	StageDistance               // within the enter or leave radius
	Stages                      // how many there are
)

func (s Stage) String() string { return [...]string{"world", "candidate", "distance", "all"}[s] }

// Verdict is how a pair was judged, with the numbers.
type Verdict struct {
	Passed     Stage   // the first stage that failed, or Stages
	DistanceCm float64 // to the subject's footprint
	RadiusCm   int32   // what the distance was held against
	Teleported bool    // so RadiusCm is the enter radius, whatever was visible
}

// Visible reports whether every stage passed.
func (v Verdict) Visible() bool { return v.Passed == Stages }

// Explain returns how the last Update judged a pair. It takes the same world
// and candidates.
func (t *Tracker) Explain(w *world.World, candidates Candidates, pair world.Pair) Verdict {
	observer, subject := &w.Bodies[pair.Observer], &w.Bodies[pair.Subject]
	_, was := slices.BinarySearch(t.visible[pair.Observer], pair.Subject)
	if i := slices.IndexFunc(t.events, func(e world.Event) bool { return e.Pair == pair }); i >= 0 {
		was = t.events[i].Transition == world.Leave
	}
	v := Verdict{
		DistanceCm: w.DistanceCm(pair),
		RadiusCm:   t.radiusCm(observer, subject, was),
		Teleported: observer.Teleported || subject.Teleported,
	}
	_, offered := slices.BinarySearch(candidates(pair.Observer), pair.Subject)
	switch {
	case !sameWorld(observer, subject):
		v.Passed = StageWorld
	case !offered:
		v.Passed = StageCandidate
	case !within(w, observer, pair.Subject, v.RadiusCm):
		v.Passed = StageDistance
	default:
		v.Passed = Stages
	}
	return v
}
