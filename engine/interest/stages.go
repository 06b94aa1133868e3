package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/internal/simd"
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
	world    *world.World
	observer world.Slot
	self     *world.Entity
	own      viewpoint // the observer itself
}

func (t *Tracker) newEvaluator(w *world.World, observer world.Slot) evaluator {
	return evaluator{Tracker: t, world: w, observer: observer, self: &w.Entities[observer], own: t.config.newViewpoint(w, observer)}
}

// runStages decides the visibility of a candidate from the observer's own position, with any Mistakes applied.
func (e *evaluator) runStages(subject world.Slot, before visibility) visibility {
	failed := e.firstFailure(&e.own, subject, before.visible)
	switch {
	case !e.accepts(failed, subject, before.visible):
		return visibility{}
	case e.config.Mistakes.LazyRevoke && failed > StageDistance:
		return visibility{true, before.fields | e.fields(subject)}
	}
	return visibility{true, e.fields(subject)}
}

// accepts reports whether a candidate passed every stage, or one of the Mistakes ignores its failure.
func (e *evaluator) accepts(failed Stage, subject world.Slot, wasVisible bool) bool {
	m := &e.config.Mistakes
	return failed == Stages || m.LazyRevoke && wasVisible && failed > StageDistance || m.SkipExact && e.world.Bodies[subject].Alive
}

// firstFailure returns the first stage that a viewpoint's candidate fails, or Stages if it
// passes all of them. It does not apply the cap, or the rule for children.
func (e *evaluator) firstFailure(v *viewpoint, subject world.Slot, wasVisible bool) Stage {
	other := &e.world.Entities[subject]
	switch always := other.Always != world.AlwaysNone && e.alwaysSees(subject); {
	case !sameWorld(e.world, e.observer, subject):
		return StageWorld
	case !always && !e.within(v, subject, e.bandCm(v, subject, wasVisible)):
		return StageDistance
	case !always && !e.inSight(v, subject):
		return StageSight
	case other.HiddenFrom(&e.self.Standing):
		return StageRelation
	}
	return Stages
}

// bypassFailure is firstFailure for a subject that is a child, or is Always for the observer. The
// argument visible lists the observer's visible subjects, and must be up to date except for children.
func (e *evaluator) bypassFailure(subject world.Slot, visible []world.Slot) Stage {
	switch parent := e.world.Parent(subject); {
	case !sameWorld(e.world, e.observer, subject):
		return StageWorld
	case e.world.Entities[subject].HiddenFrom(&e.self.Standing):
		return StageRelation
	case parent != world.Nobody && !e.seesParent(parent, visible):
		return StageParent
	}
	return Stages
}

func (e *evaluator) seesParent(parent world.Slot, visible []world.Slot) bool {
	if parent == e.observer {
		return true
	}
	if e.world.Parent(parent) != world.Nobody {
		return e.bypassFailure(parent, visible) == Stages
	}
	_, found := simd.Search(visible, parent)
	return found
}

func sameWorld(w *world.World, observer, subject world.Slot) bool {
	b := &w.Bodies[subject]
	return b.Alive && b.Region == w.Bodies[observer].Region && w.Entities[subject].Instance == w.Entities[observer].Instance
}

// alwaysSees reports whether the observer is in the audience of the subject's Always.
func (e *evaluator) alwaysSees(subject world.Slot) bool {
	switch other := &e.world.Entities[subject]; other.Always {
	case world.AlwaysAll:
		return true
	case world.AlwaysTeam:
		return other.SameTeam(&e.self.Standing)
	case world.AlwaysParty:
		return other.SameParty(&e.self.Standing)
	case world.AlwaysOwner:
		return e.owns(other)
	default:
		return false
	}
}

func (e *evaluator) owns(subject *world.Entity) bool {
	return subject.Owner != "" && subject.Owner == e.self.ID
}

// inSight is the sight stage. The observer's XRay applies to all its viewpoints.
func (e *evaluator) inSight(v *viewpoint, subject world.Slot) bool {
	if len(e.occluders.obstacles) == 0 && e.world.Level == nil || e.self.XRay || v.slot == subject {
		return true
	}
	var rays [3]geom.Ray
	for _, ray := range sight.Rays(rays[:0], e.world, world.Pair{Observer: v.slot, Subject: subject}, e.config.EyeCm) {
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
	if e.owns(other) {
		set |= e.audiences[world.Owner]
	}
	return set
}
