package view

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// CloseUp returns the area around the selected entity, for the solver mode's camera.
func (m *Snapshot) CloseUp() geom.Rect {
	if m.Selected == world.Nobody {
		bounds, _ := m.Bounds()
		return bounds
	}
	b := m.World.Bodies[m.Selected]
	return geom.Around(b.Pos, min(2*b.ExtentCm+120, geom.LimitCm))
}

// FollowsPawn reports whether the solver traced the selected entity on this tick.
func (m *Snapshot) FollowsPawn() bool { return m.Solver != nil && m.Solver.Followed }

// PartyName names the thing that the pawn touched.
func (m *Snapshot) PartyName(p solver.Party) string {
	switch p.Kind {
	case solver.OtherPawn:
		return m.ID(world.Slot(p.Index))
	case solver.OtherBlock, solver.OtherWall:
		return m.World.ObstacleName(p.Index)
	case solver.FloorFace, solver.WallFace:
		return m.World.Level.FaceName(int32(p.Index))
	case solver.Border:
		return "the edge of the floor it may use"
	default:
		return "the ground"
	}
}

// BlockAsRead returns the position and shape of a block as the solver read it. The
// solver reads the previous tick's transform, so that is where pawns touch the block.
func (m *Snapshot) BlockAsRead(o *world.Obstacle) (geom.Point, geom.Shape) {
	shape := o.Shape
	if !m.Config.Collide {
		return o.From, shape
	}
	shape.YawDeg = o.ReadYawDeg
	return o.ReadAt, shape
}

// SolverJobsRun returns the jobs of a Snapshot's solver trace, up to [Scene.SolverJob].
func (s *Scene) SolverJobsRun(m *Snapshot) []solver.JobTrace {
	if s.SolverJob > 0 {
		return m.Solver.Jobs[:min(s.SolverJob, len(m.Solver.Jobs))]
	}
	return m.Solver.Jobs
}
