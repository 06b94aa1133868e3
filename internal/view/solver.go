package view

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// CloseUp returns the area around the selected entity, for the solver mode's camera.
func (snap *Snapshot) CloseUp() geom.Rect {
	if snap.Selected == world.Nobody {
		bounds, _ := snap.Bounds()
		return bounds
	}
	b := snap.World.Bodies[snap.Selected]
	return geom.Around(b.Pos, min(2*b.ExtentCm+120, geom.LimitCm))
}

// FollowsPawn reports whether the solver traced the selected entity on this tick.
func (snap *Snapshot) FollowsPawn() bool { return snap.Solver != nil && snap.Solver.Followed }

// PartyName names the thing that the pawn touched.
func (snap *Snapshot) PartyName(p solver.Party) string {
	switch p.Kind {
	case solver.OtherPawn:
		return snap.ID(world.Slot(p.Index))
	case solver.OtherBlock, solver.OtherWall:
		return snap.World.ObstacleName(p.Index)
	case solver.FloorFace, solver.WallFace:
		return snap.World.Level.FaceName(int32(p.Index))
	case solver.Border:
		return "the edge of its allowed floor"
	default:
		return "the ground"
	}
}

// BlockAsRead returns the position and shape of a block as the solver read it. The
// solver reads the previous tick's transform, so that is where pawns touch the block.
func (snap *Snapshot) BlockAsRead(o *world.Obstacle) (geom.Point, geom.Shape) {
	shape := o.Shape
	if !snap.Config.Collide {
		return o.From, shape
	}
	shape.YawDeg = o.ReadYawDeg
	return o.ReadAt, shape
}

// SolverJobsRun returns the jobs of a Snapshot's solver trace, up to [Scene.SolverJob].
func (s *Scene) SolverJobsRun(snap *Snapshot) []solver.JobTrace {
	if s.SolverJob > 0 {
		return snap.Solver.Jobs[:min(s.SolverJob, len(snap.Solver.Jobs))]
	}
	return snap.Solver.Jobs
}

// SolverArrowScale is how many times longer than a move its arrow is drawn. The move of
// one tick would be too short to see.
const SolverArrowScale = 4
