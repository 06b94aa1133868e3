package view

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Snap moves the position of a dragged entity onto a ring or the edge of a cell, if one is
// within reachCm. The result onto names what it snapped to, or is empty. On a ring, the
// position is just inside, so one more centimetre would be outside.
func (snap *Snapshot) Snap(at geom.Point, reachCm float64) (to geom.Point, onto string) {
	if to, onto = snap.snapToRing(at, reachCm); onto != "" {
		return to, onto
	}
	size := float64(snap.Config.Ranges.CellCm)
	for _, cm := range []*int32{&at.X, &at.Y} {
		if edge := math.Round(float64(*cm)/size) * size; math.Abs(edge-float64(*cm)) <= reachCm && size > 8*reachCm && math.Abs(edge) <= geom.LimitCm {
			*cm, onto = int32(edge), "a cell's edge"
		}
	}
	return at, onto
}

func (snap *Snapshot) snapToRing(at geom.Point, reachCm float64) (geom.Point, string) {
	subject, other, sign := snap.Selected, snap.Observer, 1.0
	if snap.Selected == snap.Observer {
		subject, other, sign = snap.Subject, snap.Subject, -1
	}
	if subject == world.Nobody || other == world.Nobody || snap.Observer == world.Nobody || snap.IgnoresDistance(subject) {
		return at, ""
	}
	footprint := snap.World.Entities[subject].Footprint
	fixed := snap.World.Bodies[other].Pos
	// The offset goes from the subject to the observer, whichever of the two is being dragged.
	offset := func(at geom.Point) (dx, dy int64) {
		dx, dy = at.To(fixed)
		return dx * int64(sign), dy * int64(sign)
	}
	dx, dy := offset(at)
	pair := world.Pair{Observer: snap.Observer, Subject: subject}
	distance, limits := snap.GroundDistanceCm(subject, dx, dy), snap.Limits(pair)
	radiusCm, name := snap.GroundRadiusCm(pair, limits.EnterCm), "the enter ring"
	if leaveCm := snap.GroundRadiusCm(pair, limits.LeaveCm); math.Abs(distance-leaveCm) < math.Abs(distance-radiusCm) {
		radiusCm, name = leaveCm, "the leave ring"
	}
	if math.Abs(distance-radiusCm) > reachCm || distance == 0 {
		return at, ""
	}
	x, y := footprint.Nearest(dx, dy)
	closer := geom.Vec{X: float64(dx) - x, Y: float64(dy) - y}.Scale(sign / distance)
	for extra := 0.0; extra < 3; extra += 0.25 {
		to := at.Vec().Add(closer.Scale(distance - radiusCm + extra)).Point()
		if dx, dy := offset(to); snap.GroundDistanceCm(subject, dx, dy) <= radiusCm {
			return to, name
		}
	}
	return at, ""
}
