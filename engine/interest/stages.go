package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/world"
)

// Stage is one test that a pair must pass to be visible.
type Stage uint8

// The stages, in the order in which they run. If a pair passes all of them, each
// field is then allowed or denied separately, by its Audience.
const (
	StageWorld     Stage = iota // both are in the same Region and instance
	StageCandidate              // the range layer lists the subject as a candidate
	StageDistance               // the subject is within the enter or leave radius
	StageSight                  // at least one ray reaches the subject
	StageRelation               // the subject is not hidden, or is an ally
	Stages                      // the number of stages above; as a result, it means that no stage failed

	// These stages apply only to some pairs. They run last, and are not counted in Stages.
	StageParent // the subject's parent is visible, or is the player
	StageCap    // the subject is among the nearest that the player's cap allows
)

func (s Stage) String() string {
	return [...]string{"world", "candidate", "distance", "sight", "relation", "all", "parent", "cap"}[s]
}

// visibility is what an observer may know of a subject.
type visibility struct {
	visible bool
	fields  world.FieldSet
}

// evaluator runs the stages for one observer. It is the definition of visibility, and the
// shortcuts in the rest of this package must give the same results.
type evaluator struct {
	*Tracker
	world            *world.World
	observer         world.Slot
	body             *world.Body
	self             *world.Entity
	enterCm, leaveCm int32
}

func (t *Tracker) newEvaluator(w *world.World, observer world.Slot) evaluator {
	e := evaluator{Tracker: t, world: w, observer: observer, body: &w.Bodies[observer], self: &w.Entities[observer]}
	e.enterCm, e.leaveCm = t.config.Radii(&e.self.Standing)
	return e
}

// runStages decides the visibility of a candidate, with any Mistakes applied.
func (e *evaluator) runStages(subject world.Slot, before visibility) visibility {
	failed, mistakes := e.firstFailure(subject, before.visible), e.config.Mistakes
	switch {
	case mistakes.LazyRevoke && before.visible && failed > StageDistance:
		return visibility{true, before.fields | e.fields(subject)}
	case failed == Stages || mistakes.SkipExact && e.world.Bodies[subject].Alive:
		return visibility{true, e.fields(subject)}
	}
	return visibility{}
}

// firstFailure returns the first stage that a candidate fails, or Stages if it passes all of them.
func (e *evaluator) firstFailure(subject world.Slot, wasVisible bool) Stage {
	switch body := &e.world.Bodies[subject]; {
	case !e.sameWorld(subject):
		return StageWorld
	case !e.within(subject, e.radiusCm(body, wasVisible)):
		return StageDistance
	case !e.inSight(subject):
		return StageSight
	case e.world.Entities[subject].HiddenFrom(&e.self.Standing):
		return StageRelation
	}
	return Stages
}

func (e *evaluator) sameWorld(subject world.Slot) bool {
	b := &e.world.Bodies[subject]
	return b.Alive && b.Region == e.body.Region && e.world.Entities[subject].Instance == e.self.Instance
}

// radiusCm applies hysteresis: a subject that was visible stays visible up to the leave
// radius. After a teleport of either entity, the enter radius applies again.
func (e *evaluator) radiusCm(subject *world.Body, wasVisible bool) int32 {
	if wasVisible && !e.body.Teleported && !subject.Teleported {
		return e.keepCm()
	}
	return e.enterCm
}

// keepCm returns the distance up to which a visible subject stays visible.
func (e *evaluator) keepCm() int32 {
	if e.config.Mistakes.NoBand {
		return e.enterCm
	}
	return e.leaveCm
}

// within reports whether the subject's footprint is at most radiusCm away. It tests the bounding
// circle first, which is exact for every shape except a box.
func (e *evaluator) within(subject world.Slot, radiusCm int32) bool {
	body := &e.world.Bodies[subject]
	dx, dy := body.Pos.To(e.body.Pos)
	if reach := int64(radiusCm) + int64(body.ExtentCm); dx*dx+dy*dy > reach*reach {
		return false
	}
	return !body.Boxy || e.world.Entities[subject].Footprint.Within(dx, dy, radiusCm)
}

func (e *evaluator) inSight(subject world.Slot) bool {
	if len(e.occluders.obstacles) == 0 && e.world.Level == nil {
		return true
	}
	var rays [3]geom.Ray
	for _, ray := range sight.Rays(rays[:0], e.world, world.Pair{Observer: e.observer, Subject: subject}, e.config.EyeCm) {
		if !e.occluders.blocks(ray) && (e.world.Level == nil || !e.world.Level.Stops(ray.From.Vec(), ray.Run)) {
			return true
		}
	}
	return false
}

// fields returns the subject's fields that the observer may know.
func (e *evaluator) fields(subject world.Slot) world.FieldSet {
	other, set := &e.world.Entities[subject], e.audiences[world.Nearby]
	if other.SameTeam(&e.self.Standing) {
		set |= e.audiences[world.Team]
	}
	if other.SameParty(&e.self.Standing) {
		set |= e.audiences[world.Party]
	}
	if len(e.lastHit) > 0 && e.lastHit[unorderedPair(e.observer, subject)] > 0 {
		set |= e.audiences[world.Combat]
	}
	if other.Owner != "" && other.Owner == e.self.ID {
		set |= e.audiences[world.Owner]
	}
	return set
}
