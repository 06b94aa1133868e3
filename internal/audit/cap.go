package audit

import (
	"slices"

	"aoiviz/engine/world"
)

// rank is the distance by which a subject competes for a place under a cap. It is an
// interval, because a subject that is already visible has the band subtracted.
type rank struct {
	lowCm, highCm int64
	exempt        bool // the subject needs no place
	borrowed      bool // the subject is a child, and this is the rank of its ancestor
}

// merge returns the rank of a subject that is judged from two viewpoints, with these verdicts.
func (r rank) merge(verdict Verdict, other rank, otherVerdict Verdict) rank {
	switch {
	case verdict == Out:
		return other
	case otherVerdict == Out:
		return r
	case verdict == In && otherVerdict == In:
		r.highCm = min(r.highCm, other.highCm)
	case otherVerdict == In:
		r.highCm = other.highCm
	case verdict != In:
		r.highCm = max(r.highCm, other.highCm)
	}
	r.lowCm = min(r.lowCm, other.lowCm)
	return r
}

// ranking holds the ranks of one observer's subjects on one step, in ascending order.
type ranking struct {
	observer world.Slot
	step     int
	lowsCm   []int64 // of the subjects that may take a place
	highsCm  []int64 // of the subjects that surely compete for a place
}

// capVerdict returns In if a pair surely has a place under its observer's cap, Out if
// it surely has none, and otherwise Either.
func (j *rangeJudge) capVerdict(o *entity, p Pair) Verdict {
	places := j.capped.Cap(o.slot)
	if places == 0 {
		return In
	}
	own := j.capped.Rank(p)
	if own.exempt {
		return In
	}
	j.rankSubjects(o)
	slackCm := 6 * int64(j.settings.Log.ToleranceCm) // two distances, each between two inexact points
	surelyAhead, _ := slices.BinarySearch(j.ranking.highsCm, own.lowCm-slackCm)
	maybeAheadOrSelf, _ := slices.BinarySearch(j.ranking.lowsCm, own.highCm+slackCm+1)
	switch {
	case surelyAhead >= places:
		return Out
	case maybeAheadOrSelf <= places:
		return In
	}
	return Either
}

func (j *rangeJudge) rankSubjects(o *entity) {
	r := &j.ranking
	if r.observer == o.slot && r.step == j.step {
		return
	}
	r.observer, r.step, r.lowsCm, r.highsCm = o.slot, j.step, r.lowsCm[:0], r.highsCm[:0]
	j.visitNear(o, func(subject int32) {
		s := &j.entities.all[subject]
		if s == o || !j.sameWorld(o, s) {
			return
		}
		p := j.pairAt(o, s, 0)
		verdict := j.rule.Verdict(p)
		if verdict == Out {
			return
		}
		if other := j.capped.Rank(p); !other.exempt && !other.borrowed {
			if r.lowsCm = append(r.lowsCm, other.lowCm); verdict == In {
				r.highsCm = append(r.highsCm, other.highCm)
			}
		}
	})
	slices.Sort(r.lowsCm)
	slices.Sort(r.highsCm)
}

// verdictIsFromCap reports whether a pair is Out only because of its observer's cap.
func (j *rangeJudge) verdictIsFromCap(o, s *entity) bool {
	return j.verdict(o, s) == Out && j.rule.Verdict(j.pairAt(o, s, 0)) != Out
}
