package audit

import (
	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// rangeJudge says which pairs should be entered on the current tick. It applies the Rule and
// its cap to the positions. The [Auditor] compares its verdicts with the server's events.
type rangeJudge struct {
	settings settings.Settings
	rule     Rule
	capped   cappedRule // the Rule, if it can have a cap
	entities *entityTable

	// Of the current tick.
	frame      *engine.Frame
	step       int
	neighbours neighbourGrid
	ranking    ranking
}

func newRangeJudge(rule Rule, s settings.Settings, entities *entityTable) rangeJudge {
	capped, _ := rule.(cappedRule)
	return rangeJudge{settings: s, rule: rule, capped: capped, entities: entities, neighbours: newNeighbourGrid(rule, s)}
}

// beginTick must be called after the entities and the Rule have been updated for a tick.
func (j *rangeJudge) beginTick(f *engine.Frame, step int) {
	j.frame, j.step = f, step
	j.neighbours.rebuild(f.World.Bodies, j.entities.bySlot, j.rule)
}

func (j *rangeJudge) body(e *entity) *world.Body { return &j.frame.World.Bodies[e.slot] }

// sameWorld reports whether two entities are present, and share a region and an instance.
func (j *rangeJudge) sameWorld(o, s *entity) bool {
	w := j.frame.World
	return o.present() && s.present() && j.body(o).Region == j.body(s).Region && w.Entities[o.slot].Instance == w.Entities[s.slot].Instance
}

// pairAt returns two present entities, at the positions that they had some ticks ago.
func (j *rangeJudge) pairAt(o, s *entity, ticksAgo int) Pair {
	return Pair{
		Pair:        world.Pair{Observer: o.slot, Subject: s.slot},
		ObserverPos: o.past[ticksAgo], SubjectPos: s.past[ticksAgo], ExtentCm: ExtentCm(j.body(s)),
	}
}

// verdict adds what every Rule has in common: a pair must be in the same world, and
// only a player is required to observe.
func (j *rangeJudge) verdict(o, s *entity) Verdict {
	if !j.sameWorld(o, s) {
		return Out
	}
	p := j.pairAt(o, s, 0)
	v := j.rule.Verdict(p)
	if v != Out && j.capped != nil {
		v = min(v, j.capVerdict(o, p))
	}
	if !j.body(o).Player || j.settings.Log.InferPlayers && !o.hasObserved {
		return min(v, Either)
	}
	return v
}

// almostInRange reports whether a pair would not be Out if both entities were a little
// nearer: by what they move between two of their rows, and by the tolerance.
func (j *rangeJudge) almostInRange(o, s *entity) bool {
	if !j.sameWorld(o, s) {
		return false
	}
	const marginCm = 50
	p, slackCm := j.pairAt(o, s, 0), o.strideCm+s.strideCm+2*float64(j.settings.Log.ToleranceCm)+marginCm
	p.ObserverPos, p.SubjectPos = Spread(p.ObserverPos, p.SubjectPos, -int32(min(slackCm, geom.LimitCm)))
	return j.rule.Verdict(p) != Out
}

// withinTwiceTheRange reports whether a pair would not be Out at half its distance.
func (j *rangeJudge) withinTwiceTheRange(o, s *entity) bool {
	if !j.sameWorld(o, s) {
		return false
	}
	p := j.pairAt(o, s, 0)
	p.SubjectPos = p.SubjectPos.Vec().Add(p.ObserverPos.Vec()).Scale(0.5).Point()
	return j.rule.Verdict(p) != Out
}

// borderline reports whether errors of log.tolerance in the positions could change a pair's verdict.
func (j *rangeJudge) borderline(o, s *entity) bool {
	cm := j.settings.Log.ToleranceCm
	if cm == 0 || !j.sameWorld(o, s) {
		return false
	}
	together, apart := j.pairAt(o, s, 0), j.pairAt(o, s, 0)
	together.ObserverPos, together.SubjectPos = Spread(o.past[0], s.past[0], -cm)
	apart.ObserverPos, apart.SubjectPos = Spread(o.past[0], s.past[0], cm)
	return j.rule.Verdict(together) != j.rule.Verdict(apart)
}
