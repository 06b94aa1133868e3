package panel

import (
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/terrain"
	"aoiviz/render/internal/widget"
)

// sideView is a vertical cross-section through the selected pawn, in the direction of its
// requested move.
type sideView struct {
	*widget.Context
	centre, along geom.Vec
	viewport      display.Rect
	perCm         float64
}

func drawSideView(dc *widget.Context, r display.Rect) {
	snap := dc.Snapshot
	shape, jobs := snap.World.Entities[snap.Selected].Shape, dc.SolverJobsRun(snap)
	reachCm := 1.1*float64(max(shape.TopCm(), 2*snap.World.Bodies[snap.Selected].ExtentCm)) + 50
	s := sideView{Context: dc, centre: snap.Solver.From.Add(geom.Vec{Z: float64(shape.TopCm()) / 2}), viewport: r, perCm: min(r.Width(), r.Height()) / 2 / reachCm}
	s.along = jobs[0].Move.Flat().Unit()
	if s.along == (geom.Vec{}) {
		s.along.X = 1
	}
	dc.FillRounded(r, 4, assets.Background)
	dc.Tooltip(r, "A vertical cross-section through the pawn. The pawn's requested move points to the right.")
	dc.Clip(r)
	s.drawGround(2 * reachCm)
	for i := range snap.World.Obstacles {
		s.drawObstacle(&snap.World.Obstacles[i], 2*reachCm)
	}
	for i, b := range snap.World.Bodies {
		if world.Slot(i) != snap.Selected && snap.Shows(&b) && b.ExtentCm > 0 {
			s.drawShape(b.Pos.Vec(), snap.World.Entities[i].Shape, assets.Extent)
		}
	}
	move := jobs[len(jobs)-1].Move
	s.drawShape(snap.Solver.From.Add(move), shape, assets.Player)
	dc.Arrow(r.Centre(), s.project(s.centre.Add(jobs[0].Move.Scale(view.SolverArrowScale))), display.Pen{Color: assets.Text, Width: 1.2, Dash: 4, Gap: 3})
	dc.Arrow(r.Centre(), s.project(s.centre.Add(move.Scale(view.SolverArrowScale))), display.Pen{Color: assets.Player, Width: 2})
	dc.Text("from the side", r.Min.Add(display.V(6, 10)), display.Small, assets.Muted)
	dc.Clip(dc.Bounds)
}

func (s *sideView) project(v geom.Vec) display.Vec {
	v = v.Sub(s.centre)
	return s.viewport.Centre().Add(display.V(v.Dot(s.along), -v.Z).Mul(s.perCm))
}

func (s *sideView) distanceToPlane(v geom.Vec) float64 { return s.along.Wedge(v.Sub(s.centre)) }

func (s *sideView) drawGround(reachCm float64) {
	pen := display.Pen{Color: assets.Wall, Width: 1.5}
	level := s.Snapshot.World.Level
	if level == nil {
		s.Line(s.project(s.centre.Flat().Sub(s.along.Scale(reachCm))), s.project(s.centre.Flat().Add(s.along.Scale(reachCm))), pen)
		return
	}
	near := geom.Box{Min: s.centre, Max: s.centre}.Grown(geom.Vec{X: reachCm, Y: reachCm, Z: reachCm})
	for _, surface := range []mesh.Surface{mesh.Floor, mesh.Wall} {
		level.Walk(surface, near.Touches, func(_ *geom.Box, faces []int32) bool {
			for _, face := range faces {
				t := level.Triangle(face)
				if ends, cut := terrain.CrossSection(&t, s.distanceToPlane); cut {
					s.Line(s.project(ends[0]), s.project(ends[1]), pen)
				}
			}
			return true
		})
	}
}

func (s *sideView) drawObstacle(o *world.Obstacle, reachCm float64) {
	if o.Kind == world.Block {
		at, shape := s.Snapshot.BlockAsRead(o)
		s.drawShape(at.Vec(), shape, assets.Wall)
		return
	}
	line := geom.Ray{From: s.centre.Sub(s.along.Scale(reachCm)).Point(), Run: s.along.Scale(2 * reachCm)}
	if share, crosses := line.Crosses(o.From, o.To); crosses && o.Bars() {
		x := s.project(line.From.Vec().Add(line.Run.Scale(share))).X
		s.Line(display.V(x, s.viewport.Min.Y), display.V(x, s.viewport.Max.Y), display.Pen{Color: assets.Wall, Width: 2})
	}
}

// drawShape draws the outline where the cross-section passes through a shape.
func (s *sideView) drawShape(base geom.Vec, shape geom.Shape, colour color.NRGBA) {
	foot, top := s.project(base), float64(shape.TopCm())*s.perCm
	var outline []display.Vec
	if shape.Kind == geom.Cube {
		reach := 2 * float64(shape.Footprint().ExtentCm())
		middle := geom.Vec{X: s.along.Y, Y: -s.along.X}.Scale(s.distanceToPlane(base)).Add(geom.Vec{Z: float64(shape.TopCm()) / 2})
		p, meets := shape.Meets(middle.Sub(s.along.Scale(reach)), s.along.Scale(2*reach))
		out, _ := shape.Meets(middle.Add(s.along.Scale(reach)), s.along.Scale(-2*reach))
		if !meets {
			return
		}
		outline = display.R(foot.X+(2*p-1)*reach*s.perCm, foot.Y-top, 2*(1-p-out)*reach*s.perCm, top).Corners()
	} else {
		const perCap = 12
		whole := float64(shape.RadiusCm)
		radius := math.Sqrt(whole*whole-s.distanceToPlane(base)*s.distanceToPlane(base)) * s.perCm
		if !(radius > 0) {
			return
		}
		for end, y := range [2]float64{foot.Y - whole*s.perCm, foot.Y - top + whole*s.perCm} {
			for i := range perCap + 1 {
				sin, cos := math.Sincos(math.Pi * (float64(end) + float64(i)/perCap))
				outline = append(outline, display.V(foot.X+radius*cos, y+radius*sin))
			}
		}
	}
	s.Polygon(outline, assets.Fade(colour, 0.2))
	s.Outline(outline, display.Pen{Color: colour, Width: 1.2})
}
