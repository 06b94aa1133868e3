package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/world"
)

// Stage is one test that a pair must pass to be visible.
type Stage uint8

// The stages, in the order that they are tried. After them, each field is
// granted on its own.
const (
	StageWorld     Stage = iota // the same Region and instance
	StageCandidate              // the range layer has the pair entered
	StageDistance               // within the enter or leave radius
	StageSight                  // some ray is clear
	StageRelation               // not hidden, or else an ally
	Stages                      // how many there are, which may grow
)

func (s Stage) String() string {
	return [...]string{"world", "candidate", "distance", "sight", "relation", "all"}[s]
}

// grant is what a player may know of a subject.
type grant struct {
	visible bool
	fields  world.FieldSet
}

// judge applies the stages for one player.
type judge struct {
	*Tracker
	world            *world.World
	player           world.Slot
	body             *world.Body
	self             *world.Entity
	enterCm, leaveCm int32
}

func (t *Tracker) judge(w *world.World, player world.Slot) judge {
	j := judge{Tracker: t, world: w, player: player, body: &w.Bodies[player], self: &w.Entities[player]}
	j.enterCm, j.leaveCm = t.config.Radii(&j.self.Standing)
	return j
}

func (j *judge) grant(subject world.Slot, was grant) grant {
	failed, mistakes := j.firstFailure(subject, was.visible), j.config.Mistakes
	switch {
	case mistakes.LazyRevoke && was.visible && failed > StageDistance:
		return grant{true, was.fields | j.fields(subject)}
	case failed == Stages || mistakes.SkipExact && j.world.Bodies[subject].Alive:
		return grant{true, j.fields(subject)}
	}
	return grant{}
}

// firstFailure tries the stages on a candidate.
func (j *judge) firstFailure(subject world.Slot, wasVisible bool) Stage {
	switch body := &j.world.Bodies[subject]; {
	case !j.sameWorld(subject):
		return StageWorld
	case !j.within(subject, j.radiusCm(body, wasVisible)):
		return StageDistance
	case !j.inSight(subject):
		return StageSight
	case j.world.Entities[subject].HiddenFrom(&j.self.Standing):
		return StageRelation
	}
	return Stages
}

func (j *judge) sameWorld(subject world.Slot) bool {
	b := &j.world.Bodies[subject]
	return b.Alive && b.Region == j.body.Region && j.world.Entities[subject].Instance == j.self.Instance
}

// radiusCm is the hysteresis rule. A teleport is a fresh start, so it earns no
// credit for what was visible before.
func (j *judge) radiusCm(subject *world.Body, wasVisible bool) int32 {
	if wasVisible && !j.body.Teleported && !subject.Teleported {
		return j.heldCm()
	}
	return j.enterCm
}

// heldCm is how far what is visible stays so.
func (j *judge) heldCm() int32 {
	if j.config.Mistakes.NoBand {
		return j.enterCm
	}
	return j.leaveCm
}

// within tries the bounding circle first, which settles it for all but a box.
func (j *judge) within(subject world.Slot, radiusCm int32) bool {
	body := &j.world.Bodies[subject]
	dx, dy := body.Pos.To(j.body.Pos)
	if reach := int64(radiusCm) + int64(body.ExtentCm); dx*dx+dy*dy > reach*reach {
		return false
	}
	return !body.Boxy || j.world.Entities[subject].Footprint.Within(dx, dy, radiusCm)
}

func (j *judge) inSight(subject world.Slot) bool {
	if len(j.occluders.known) == 0 && j.world.Level == nil {
		return true
	}
	var rays [3]geom.Ray
	for _, ray := range sight.Rays(rays[:0], j.world, world.Pair{Observer: j.player, Subject: subject}, j.config.EyeCm) {
		if !j.occluders.stop(ray) && (j.world.Level == nil || !j.world.Level.Stops(ray.From.Vec(), ray.Run)) {
			return true
		}
	}
	return false
}

func (j *judge) fields(subject world.Slot) world.FieldSet {
	other, set := &j.world.Entities[subject], j.audiences[world.Nearby]
	if other.SameTeam(&j.self.Standing) {
		set |= j.audiences[world.Team]
	}
	if other.SameParty(&j.self.Standing) {
		set |= j.audiences[world.Party]
	}
	if len(j.hits) > 0 && j.hits[duel(j.player, subject)] > 0 {
		set |= j.audiences[world.Combat]
	}
	if other.Owner != "" && other.Owner == j.self.ID {
		set |= j.audiences[world.Owner]
	}
	return set
}
