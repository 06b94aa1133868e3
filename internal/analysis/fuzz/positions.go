package fuzz

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

// exactCm is a length whose multiples a float holds exactly, when they are written in metres.
const exactCm = 25

// positionFilter says where a scene may put an entity.
//
// A server computes in floats, so 80.13 - 30.13 may be just above or just below 50. That is not a bug.
// So a pair may be on a radius only if no rounding is involved: either all its coordinates are multiples
// of exactCm, or one entity is at the origin and the other is on an axis.
type positionFilter struct {
	area    geom.Rect
	radiiCm []int32 // every distance at which the rule changes its verdict
	noTies  bool    // no pair may be on a radius, because it is not known which side the radius belongs to
}

func newPositionFilter(area geom.Rect, s settings.Settings, learned bool) positionFilter {
	rule := s.Engine.Interest
	f := positionFilter{area: area, radiiCm: []int32{rule.EnterCm, rule.LeaveCm}, noTies: learned}
	if rule.VerticalCm > 0 {
		f.radiiCm = append(f.radiiCm, rule.VerticalCm, rule.VerticalCm+rule.LeaveCm-rule.EnterCm)
	}
	return f
}

// allows reports whether entity i may be at a position, given the states of the others.
func (f *positionFilter) allows(states []state, i int, at geom.Point) bool {
	if f.clamp(at) != at {
		return false
	}
	for j, other := range states {
		if j != i && other.alive() && f.onRadius(at, other.at) && (f.noTies || !isExact(at, other.at)) {
			return false
		}
	}
	return true
}

func (f *positionFilter) allowsScene(s scene) bool {
	for _, states := range s.ticks {
		for i, e := range states {
			if e.alive() && !f.allows(states, i, e.at) {
				return false
			}
		}
	}
	return true
}

func (f *positionFilter) clamp(p geom.Point) geom.Point {
	p.X, p.Y = min(max(p.X, f.area.Min.X), f.area.Max.X), min(max(p.Y, f.area.Min.Y), f.area.Max.Y)
	return p
}

// onRadius reports whether the distance is within half a centimetre of a radius, by any way of measuring it.
func (f *positionFilter) onRadius(a, b geom.Point) bool {
	d := a.Vec().Sub(b.Vec())
	for _, distance := range [...]float64{d.Len(), d.Flat().Len(), max(math.Abs(d.X), math.Abs(d.Y)), math.Abs(d.Z)} {
		if slices.Contains(f.radiiCm, int32(min(math.Round(distance), math.MaxInt32))) {
			return true
		}
	}
	return false
}

func isExact(a, b geom.Point) bool {
	fromOrigin := func(a, b geom.Point) bool { return a == geom.Point{} && b.Z == 0 && (b.X == 0 || b.Y == 0) }
	return a == roundPoint(a, exactCm) && b == roundPoint(b, exactCm) || fromOrigin(a, b) || fromOrigin(b, a)
}

// roundPoint rounds each coordinate to the nearest multiple of a length.
func roundPoint(p geom.Point, unitCm int32) geom.Point {
	round := func(cm int32) int32 { return int32(math.Round(float64(cm)/float64(unitCm))) * unitCm }
	return geom.Point{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
}
