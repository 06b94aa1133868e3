package render

import (
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// section is an upright cut through the followed pawn, along the way that it asked to go.
type section struct {
	*drawing
	centre, along geom.Vec
	viewport      display.Rect
	perCm         float64
}

func (d *drawing) sideView(r display.Rect) {
	m := d.Snapshot
	shape, jobs := m.World.Entities[m.Selected].Shape, d.SolverJobsRun(m)
	reachCm := 1.1*float64(max(shape.TopCm(), 2*m.World.Bodies[m.Selected].ExtentCm)) + 50
	s := section{drawing: d, centre: m.Solver.From.Add(geom.Vec{Z: float64(shape.TopCm()) / 2}), viewport: r, perCm: min(r.Width(), r.Height()) / 2 / reachCm}
	s.along = jobs[0].Move.Flat().Unit()
	if s.along == (geom.Vec{}) {
		s.along.X = 1
	}
	d.FillRounded(r, 4, assets.Background)
	d.explain(r, "A cut through the pawn, along the way that it asked to go, which is to the right.")
	d.Clip(r)
	s.ground(2 * reachCm)
	for i := range m.World.Obstacles {
		s.obstacle(&m.World.Obstacles[i], 2*reachCm)
	}
	for i, b := range m.World.Bodies {
		if world.Slot(i) != m.Selected && m.Shows(&b) && b.ExtentCm > 0 {
			s.solid(b.Pos.Vec(), m.World.Entities[i].Shape, assets.Extent)
		}
	}
	move := jobs[len(jobs)-1].Move
	s.solid(m.Solver.From.Add(move), shape, assets.Player)
	d.arrowTo(r.Centre(), s.at(s.centre.Add(jobs[0].Move.Scale(arrowScale))), display.Pen{Color: assets.Text, Width: 1.2, Dash: 4, Gap: 3})
	d.arrowTo(r.Centre(), s.at(s.centre.Add(move.Scale(arrowScale))), display.Pen{Color: assets.Player, Width: 2})
	d.Text("from the side", r.Min.Add(display.V(6, 10)), display.Small, assets.Muted)
	d.Clip(d.Bounds)
}

func (s *section) at(v geom.Vec) display.Vec {
	v = v.Sub(s.centre)
	return s.viewport.Centre().Add(display.V(v.Dot(s.along), -v.Z).Mul(s.perCm))
}

func (s *section) side(v geom.Vec) float64 { return s.along.Wedge(v.Sub(s.centre)) }

func (s *section) ground(reachCm float64) {
	pen := display.Pen{Color: assets.Wall, Width: 1.5}
	level := s.Snapshot.World.Level
	if level == nil {
		s.Line(s.at(s.centre.Flat().Sub(s.along.Scale(reachCm))), s.at(s.centre.Flat().Add(s.along.Scale(reachCm))), pen)
		return
	}
	near := geom.Box{Min: s.centre, Max: s.centre}.Grown(geom.Vec{X: reachCm, Y: reachCm, Z: reachCm})
	for _, surface := range []mesh.Surface{mesh.Floor, mesh.Wall} {
		level.Walk(surface, near.Touches, func(_ *geom.Box, faces []int32) bool {
			for _, face := range faces {
				t := level.Triangle(face)
				if ends, cut := crossSection(&t, s.side); cut {
					s.Line(s.at(ends[0]), s.at(ends[1]), pen)
				}
			}
			return true
		})
	}
}

func (s *section) obstacle(o *world.Obstacle, reachCm float64) {
	if o.Kind == world.Block {
		at, shape := s.Snapshot.BlockAsRead(o)
		s.solid(at.Vec(), shape, assets.Wall)
		return
	}
	line := geom.Ray{From: s.centre.Sub(s.along.Scale(reachCm)).Point(), Run: s.along.Scale(2 * reachCm)}
	if share, crosses := line.Crosses(o.From, o.To); crosses && o.Bars() {
		x := s.at(line.From.Vec().Add(line.Run.Scale(share))).X
		s.Line(display.V(x, s.viewport.Min.Y), display.V(x, s.viewport.Max.Y), display.Pen{Color: assets.Wall, Width: 2})
	}
}

// solid draws where the cut passes through a shape.
func (s *section) solid(base geom.Vec, shape geom.Shape, ink color.NRGBA) {
	foot, top := s.at(base), float64(shape.TopCm())*s.perCm
	var outline []display.Vec
	if shape.Kind == geom.Cube {
		reach := 2 * float64(shape.Footprint().ExtentCm())
		middle := geom.Vec{X: s.along.Y, Y: -s.along.X}.Scale(s.side(base)).Add(geom.Vec{Z: float64(shape.TopCm()) / 2})
		in, meets := shape.Meets(middle.Sub(s.along.Scale(reach)), s.along.Scale(2*reach))
		out, _ := shape.Meets(middle.Add(s.along.Scale(reach)), s.along.Scale(-2*reach))
		if !meets {
			return
		}
		outline = display.R(foot.X+(2*in-1)*reach*s.perCm, foot.Y-top, 2*(1-in-out)*reach*s.perCm, top).Corners()
	} else {
		const perCap = 12
		whole := float64(shape.RadiusCm)
		radius := math.Sqrt(whole*whole-s.side(base)*s.side(base)) * s.perCm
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
	s.Polygon(outline, assets.Fade(ink, 0.2))
	s.Outline(outline, display.Pen{Color: ink, Width: 1.2})
}
