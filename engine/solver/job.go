package solver

import (
	"fmt"

	"aoiviz/engine/geom"
)

// Stage is a part of the chain.
type Stage uint8

// The stages, in order.
const (
	Kinematic Stage = iota
	BroadPhase
	PawnToBlock
	PawnToPawn
	PawnToWorld
)

func (s Stage) String() string {
	return [...]string{"kinematic", "broad phase", "pawn to block", "pawn to pawn", "pawn to world"}[s]
}

// Job is one step of the chain. Its String names the shapes that it handles.
type Job struct {
	Stage       Stage
	pawn, other geom.ShapeKind // NoShape if the Stage does not depend on that shape
}

func (j Job) String() string {
	switch j.Stage {
	case PawnToBlock:
		return fmt.Sprint(j.pawn, " to ", j.other, " block")
	case PawnToPawn:
		return fmt.Sprint(j.pawn, " to ", j.other)
	case PawnToWorld:
		return fmt.Sprint(j.pawn, " to world")
	default:
		return j.Stage.String()
	}
}

// Writes reports whether the job writes the moves of a shape. If so, that shape's buffers swap
// after the job.
func (j Job) Writes(kind geom.ShapeKind) bool {
	return j.Stage == Kinematic || j.pawn == kind || j.Stage == PawnToPawn && j.other == kind
}
