package oracle

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// toleranceCm is how deep a pawn may overlap a solid without a finding. A pawn rests on a slope
// with no gap at all, and its position is then rounded on each axis.
const toleranceCm = 2

// checkPawns checks each pawn's move against the walls and the level. It uses only segment
// intersection tests, so it shares no sweep code with the solver.
func (o *Oracle) checkPawns() {
	w := o.evidence.World
	if len(w.Obstacles) == 0 && w.Level == nil {
		return
	}
	o.lastPos = append(o.lastPos, make([]geom.Point, len(w.Bodies)-len(o.lastPos))...)
	for i := range w.Bodies {
		s, b := world.Slot(i), &w.Bodies[i]
		inside, outside := "", ""
		if b.Alive && w.Entities[s].Shape.Kind != geom.NoShape && o.locations[s].parent == world.Nobody { // a child bypasses the solver
			inside, outside = o.checkPawn(s)
		}
		o.updatePawnFinding(s, Penetration, inside)
		o.updatePawnFinding(s, OutOfBounds, outside)
		o.lastPos[s] = b.Pos
	}
}

// checkPawn returns the causes of a pawn's Penetration and OutOfBounds findings, or "" for none.
func (o *Oracle) checkPawn(s world.Slot) (inside, outside string) {
	const fallenCm = 100
	w := o.evidence.World
	b, e, from := &w.Bodies[s], &w.Entities[s], o.lastPos[s]
	wasOpen := func(kind Kind) bool {
		_, isOpen := o.searchOpen(world.Pair{Observer: s, Subject: s}, solverStream(kind))
		return isOpen
	}
	// A pawn that was placed in a wall, or that a door closed on, is still being pushed out. Its
	// overlap is not the solver's error.
	startedClear := func() bool { return wasOpen(Penetration) || o.overlap(from, e) == "" }
	leftArea := func() bool { return wasOpen(OutOfBounds) || o.battleArea.InBattleArea(from) && startedClear() }
	switch {
	case w.Level != nil && float64(b.Pos.Z) < w.Level.Bounds.Min.Z-fallenCm:
		outside = fmt.Sprintf("%s fell off the level near %s, %s; it stops 10 m below until it is placed again",
			e.ID, geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y))
	case !b.Placed && !o.battleArea.InBattleArea(b.Pos) && leftArea():
		outside = e.ID + " crossed the edge of the battle area"
	}
	if b.Placed || from == b.Pos && !wasOpen(Penetration) {
		return "", outside
	}

	verb, what := "is inside", o.overlap(b.Pos, e)
	if what == "" {
		verb, what = "went through", o.crossing(from, b.Pos, e)
	}
	if what != "" && startedClear() {
		inside = fmt.Sprintf("%s %s %s", e.ID, verb, what)
	}
	return inside, outside
}

// updatePawnFinding opens, keeps or closes one finding of a pawn. An empty cause closes it.
func (o *Oracle) updatePawnFinding(s world.Slot, kind Kind, cause string) {
	if cause == "" && len(o.open) == 0 {
		return
	}
	pair := world.Pair{Observer: s, Subject: s}
	switch i, isOpen := o.searchOpen(pair, solverStream(kind)); {
	case isOpen && cause == "":
		o.closeFinding(i)
	case !isOpen && cause != "":
		f := o.newFinding(pair, aoiStream, kind)
		f.Layer, f.Cause = world.LayerSolver, cause
		o.open = slices.Insert(o.open, i, f)
	}
}

// crossing names the obstacle or triangle that the path of a pawn's centre crosses, or returns "".
func (o *Oracle) crossing(from, to geom.Point, e *world.Entity) string {
	w, path := o.evidence.World, geom.Ray{From: from, Run: to.Vec().Sub(from.Vec())}
	crossesPath := func(i int) bool {
		x := &w.Obstacles[i]
		_, crosses := path.Crosses(x.From, x.To)
		return crosses && x.Bars()
	}
	if i, found := o.obstacles.find(geom.Box{Min: from.Vec(), Max: from.Vec()}.Swept(path.Run), crossesPath); found {
		return w.ObstacleName(i)
	}
	low, run := from.Vec().Add(geom.Vec{Z: float64(e.Shape.TopCm()) / 2}), path.Run
	face, crosses := o.triangles.crossed(low, run)
	if !crosses {
		return ""
	}
	// A small pawn climbs a high step by moving up and then across, so try that path too.
	if run.Z < 0 {
		low, run = low.Add(run), run.Scale(-1)
	}
	_, above := o.triangles.crossed(low, geom.Vec{Z: run.Z})
	if _, across := o.triangles.crossed(low.Add(geom.Vec{Z: run.Z}), run.Flat()); above || across {
		return w.Level.FaceName(face)
	}
	return ""
}

// overlap names the obstacle or triangle that a pawn would overlap at a position, or returns "".
func (o *Oracle) overlap(at geom.Point, e *world.Entity) string {
	w, core, base := o.evidence.World, e.Shape, at.Vec().Add(geom.Vec{Z: toleranceCm})
	core.RadiusCm = max(core.RadiusCm-toleranceCm, 0)
	core.HeightCm = max(core.HeightCm-2*toleranceCm, 0)
	for i := range core.SizeCm {
		core.SizeCm[i] = max(core.SizeCm[i]-2*toleranceCm, 0)
	}
	reach, top := float64(e.Footprint.ExtentCm()), float64(core.TopCm())
	bounds := geom.Box{Min: base.Sub(geom.Vec{X: reach, Y: reach}), Max: base.Add(geom.Vec{X: reach, Y: reach, Z: top})}

	meetsCore := func(i int) bool {
		x := &w.Obstacles[i]
		from, run := x.From.Vec().Sub(base).Flat(), x.To.Vec().Sub(x.From.Vec()).Flat()
		if !x.Bars() || math.Abs(run.Wedge(from)) > reach*run.Len() {
			return false
		}
		_, meets := core.Meets(from.Add(geom.Vec{Z: top / 2}), run)
		return meets
	}
	if i, found := o.obstacles.find(bounds, meetsCore); found {
		return w.ObstacleName(i)
	}
	intersectsCore := func(t *geom.Triangle) bool {
		b := t.Bounds()
		return b.Touches(&bounds) && intersects(t, base, core)
	}
	if face, meets := o.triangles.find(bounds, intersectsCore); meets {
		return w.Level.FaceName(face)
	}
	return ""
}

// intersects reports whether a triangle intersects a solid. If no edge of the triangle does, the
// triangle can only cut through the whole solid. It then crosses the segment between the solid's
// two extreme points along the triangle's normal.
func intersects(t *geom.Triangle, base geom.Vec, s geom.Shape) bool {
	for i, corner := range t {
		if _, meets := s.Meets(corner.Sub(base), t[(i+1)%3].Sub(corner)); meets {
			return true
		}
	}
	middle, normal := base.Add(geom.Vec{Z: float64(s.TopCm()) / 2}), t.Normal().Unit()
	far := geom.Vec{Z: math.Copysign(float64(s.TopCm())/2, normal.Z)}
	if s.Kind == geom.Cube {
		for _, c := range s.Footprint().Corners() {
			if corner := (geom.Vec{X: c[0], Y: c[1], Z: far.Z}); corner.Dot(normal) >= far.Dot(normal) {
				far = corner
			}
		}
	} else {
		far = far.Add(normal.Sub(geom.Vec{Z: math.Copysign(1, normal.Z)}).Scale(float64(s.RadiusCm)))
	}
	_, meets := t.Meets(middle.Sub(far), far.Scale(2))
	return meets
}
