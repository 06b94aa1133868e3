package oracle

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// slackCm is how deep a pawn may seem to be in something: it rests on a slope with
// no skin to spare, and its position is then rounded on each axis.
const slackCm = 2

// judgePawns holds each pawn's move against the walls and the level. It goes by
// lines that meet solids, and so shares none of the solver's sweeps.
func (o *Oracle) judgePawns() {
	w := o.now.World
	if len(w.Obstacles) == 0 && w.Level == nil {
		return
	}
	o.stood = append(o.stood, make([]geom.Point, len(w.Bodies)-len(o.stood))...)
	for i := range w.Bodies {
		s, b := world.Slot(i), &w.Bodies[i]
		inside, outside := "", ""
		if b.Alive && w.Entities[s].Shape.Kind != geom.NoShape {
			inside, outside = o.judgePawn(s)
		}
		o.stand(s, Penetration, inside)
		o.stand(s, OutOfBounds, outside)
		o.stood[s] = b.Pos
	}
}

// judgePawn returns the cause of each kind of finding that a pawn has.
func (o *Oracle) judgePawn(s world.Slot) (inside, outside string) {
	const fallenCm = 100
	w := o.now.World
	b, e, from := &w.Bodies[s], &w.Entities[s], o.stood[s]
	was := func(kind Kind) bool {
		_, stands := o.search(world.Pair{Observer: s, Subject: s}, solverLane(kind))
		return stands
	}
	// One that was placed in a wall, or caught by a door, is on its way out, and not to blame.
	answerable := func() bool { return was(Penetration) || o.overlap(from, e) == "" }
	leftArea := func() bool { return was(OutOfBounds) || w.InBattleArea(from) && answerable() }
	switch {
	case w.Level != nil && float64(b.Pos.Z) < w.Level.Bounds.Min.Z-fallenCm:
		outside = fmt.Sprintf("%s fell off the level near %s, %s; it stops 10 m below until it is placed again",
			e.ID, geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y))
	case !b.Placed && !w.InBattleArea(b.Pos) && leftArea():
		outside = e.ID + " crossed the edge of the battle area"
	}
	if b.Placed || from == b.Pos && !was(Penetration) {
		return "", outside
	}

	verb, what := "is inside", o.overlap(b.Pos, e)
	if what == "" {
		verb, what = "went through", o.crossing(from, b.Pos, e)
	}
	if what != "" && answerable() {
		inside = fmt.Sprintf("%s %s %s", e.ID, verb, what)
	}
	return inside, outside
}

// stand opens, keeps or heals one finding of a pawn.
func (o *Oracle) stand(s world.Slot, kind Kind, cause string) {
	if cause == "" && len(o.open) == 0 {
		return
	}
	pair := world.Pair{Observer: s, Subject: s}
	switch i, stands := o.search(pair, solverLane(kind)); {
	case stands && cause == "":
		o.heal(i)
	case !stands && cause != "":
		f := o.begin(pair, aoiLane, kind)
		f.Layer, f.Cause = world.LayerSolver, cause
		o.open = slices.Insert(o.open, i, f)
	}
}

// crossing names what lies across the path of a pawn's middle.
func (o *Oracle) crossing(from, to geom.Point, e *world.Entity) string {
	w, path := o.now.World, geom.Ray{From: from, Run: to.Vec().Sub(from.Vec())}
	for i := range w.Obstacles {
		if x := &w.Obstacles[i]; x.Bars() {
			if _, crosses := path.Crosses(x.From, x.To); crosses {
				return w.ObstacleName(i)
			}
		}
	}
	low, run := from.Vec().Add(geom.Vec{Z: float64(e.Shape.TopCm()) / 2}), path.Run
	face, crosses := o.terrain.crossed(low, run)
	if !crosses {
		return ""
	}
	// A small pawn takes a high step by going up and then across.
	if run.Z < 0 {
		low, run = low.Add(run), run.Scale(-1)
	}
	_, above := o.terrain.crossed(low, geom.Vec{Z: run.Z})
	if _, across := o.terrain.crossed(low.Add(geom.Vec{Z: run.Z}), run.Flat()); above || across {
		return w.Level.FaceName(face)
	}
	return ""
}

// overlap names what a pawn would be in at a position.
func (o *Oracle) overlap(at geom.Point, e *world.Entity) string {
	w, core, base := o.now.World, e.Shape, at.Vec().Add(geom.Vec{Z: slackCm})
	core.RadiusCm = max(core.RadiusCm-slackCm, 0)
	core.HeightCm = max(core.HeightCm-2*slackCm, 0)
	for i := range core.SizeCm {
		core.SizeCm[i] = max(core.SizeCm[i]-2*slackCm, 0)
	}
	reach, top := float64(e.Footprint.ExtentCm()), float64(core.TopCm())
	bounds := geom.Box{Min: base.Sub(geom.Vec{X: reach, Y: reach}), Max: base.Add(geom.Vec{X: reach, Y: reach, Z: top})}

	for i := range w.Obstacles {
		x := &w.Obstacles[i]
		from, run := x.From.Vec().Sub(base).Flat(), x.To.Vec().Sub(x.From.Vec()).Flat()
		if !x.Bars() || math.Abs(run.Wedge(from)) > reach*run.Len() {
			continue
		}
		if _, meets := core.Meets(from.Add(geom.Vec{Z: top / 2}), run); meets {
			return w.ObstacleName(i)
		}
	}
	cutsCore := func(t *geom.Triangle) bool {
		b := t.Bounds()
		return b.Touches(&bounds) && cuts(t, base, core)
	}
	if face, meets := o.terrain.find(bounds, cutsCore); meets {
		return w.Level.FaceName(face)
	}
	return ""
}

// cuts reports whether a triangle meets a solid. If none of its edges does, it
// can only go right across, and then it meets a line between the solid's two
// furthest points on either side of it.
func cuts(t *geom.Triangle, base geom.Vec, s geom.Shape) bool {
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
