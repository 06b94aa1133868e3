package audit

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
)

// Boundary is the shape of a Rule on the ground, round one observer. It ignores sight, height and the cap.
type Boundary struct {
	Grid *Grid // nil unless the rule has cells
	// Centre is the point that the outlines move with: the observer, or the centre of its cell.
	Centre geom.Point
	// A subject must be entered inside Enter, and must not be entered outside Leave.
	Enter, Leave Outline
}

// HasBand reports whether the two outlines differ.
func (b *Boundary) HasBand() bool {
	return b.Enter.RadiusCm != b.Leave.RadiusCm || !slices.Equal(b.Enter.Corners, b.Leave.Corners)
}

// Outline is a circle round the Centre of a Boundary, or a polygon. The zero Outline is no limit.
type Outline struct {
	RadiusCm int32
	Corners  []geom.Point
	Size     string // such as "30 m" or "2 cells"; "" for an expression
}

// shapedRule is a Rule that knows its own shape.
type shapedRule interface {
	// boundary gives the limits of a pair, whose subject may be Nobody, round the observer's position.
	boundary(p Pair) Boundary
}

// BoundaryOf returns the shape of a Rule for the observer of a pair. An expression has no known
// shape, so its outlines are traced with that pair's subject. The subject may be Nobody.
// The shape of any other Rule is that for a subject with no range of its own.
func BoundaryOf(r Rule, p Pair) Boundary {
	if shaped, ok := r.(shapedRule); ok {
		p.Subject = world.Nobody
		return shaped.boundary(p)
	}
	if p.Subject == world.Nobody {
		return Boundary{Centre: p.ObserverPos}
	}
	return Boundary{Centre: p.ObserverPos, Enter: traceOutline(r, p, In), Leave: traceOutline(r, p, Either)}
}

func traceOutline(r Rule, p Pair, inside Verdict) (o Outline) {
	const directions = 120
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		along := geom.Vec{X: cos, Y: sin}
		cm := limitAlong(r, p, along, 0, inside)
		if cm == NoLimit {
			return Outline{}
		}
		o.Corners = append(o.Corners, p.ObserverPos.Vec().Add(along.Scale(cm)).Point())
	}
	return o
}

// NoLimit is a distance that a Rule does not have.
const NoLimit = -1

// Distances returns a pair's distance on the ground, and the distances at which the pair
// would have to enter and to leave if the subject moved along the line between them. Under a
// square or cells, those limits depend on the direction. Each limit may be NoLimit.
func Distances(r Rule, p Pair) (distanceCm, enterCm, leaveCm float64) {
	distanceCm, along := groundDistanceCm(p), geom.Vec{X: 1}
	if distanceCm > 0 {
		along = p.SubjectPos.Vec().Sub(p.ObserverPos.Vec()).Flat().Scale(1 / distanceCm)
	}
	return distanceCm, limitAlong(r, p, along, distanceCm, In), limitAlong(r, p, along, distanceCm, Either)
}

func groundDistanceCm(p Pair) float64 {
	return p.SubjectPos.Vec().Sub(p.ObserverPos.Vec()).Flat().Len()
}

// limitAlong finds by bisection how far the subject can go in a direction, and still have at
// least the verdict inside. The search starts at startCm, so the limit agrees with the verdict there.
func limitAlong(r Rule, p Pair, along geom.Vec, startCm float64, inside Verdict) float64 {
	const farthestCm = 1e7
	if e, ok := r.(*expressionRule); ok {
		defer func(err error) { e.err = err }(e.err) // a failure on made-up positions is not a failure of the audit
	}
	holds := func(cm float64) bool {
		at := p.ObserverPos.Vec().Add(along.Scale(cm)).Point()
		p.SubjectPos.X, p.SubjectPos.Y = at.X, at.Y
		return r.Verdict(p) >= inside
	}
	near, far := 0.0, startCm
	for holds(far) {
		if near, far = far, 2*far+cmPerMetre; near > farthestCm {
			return NoLimit
		}
	}
	if !holds(near) {
		return NoLimit
	}
	for far-near > 0.5 {
		if middle := (near + far) / 2; holds(middle) {
			near = middle
		} else {
			far = middle
		}
	}
	return near
}

func rectangle(low, high geom.Point, size string) Outline {
	return Outline{Corners: []geom.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}, Size: size}
}

// cellsAround returns the outline of the cells that are touched by a box, which reaches xCm and yCm from a position.
func (g *Grid) cellsAround(at geom.Point, xCm, yCm int64, size string) Outline {
	corner := func(p geom.Point, extra int64) geom.Point {
		cell := g.CellOf(p)
		return geom.Point{X: g.OriginCm[0], Y: g.OriginCm[1]}.Offset((int64(cell.X)+extra)*int64(g.CellCm[0]), (int64(cell.Y)+extra)*int64(g.CellCm[1]))
	}
	return rectangle(corner(at.Offset(-xCm, -yCm), 0), corner(at.Offset(xCm, yCm), 1), size)
}

func (r *radiusRule) boundary(p Pair) Boundary {
	at, l := p.ObserverPos, r.limits(p.Observer, p.Subject)
	outline := func(cm int64) Outline {
		if r.config.Shape == interest.Square {
			return rectangle(at.Offset(-cm, -cm), at.Offset(cm, cm), "±"+metres(cm))
		}
		return Outline{RadiusCm: int32(min(cm, geom.LimitCm)), Size: metres(cm)}
	}
	return Boundary{Centre: at, Enter: outline(l.enter), Leave: outline(l.leave)}
}

func (r atMostRule) boundary(p Pair) Boundary {
	return Boundary{Centre: p.ObserverPos, Leave: r.radiusRule.boundary(p).Leave}
}

func (r *cellsRule) boundary(p Pair) Boundary {
	outline := func(cells int64) Outline {
		return r.cellsAround(p.ObserverPos, cells*int64(r.CellCm[0]), cells*int64(r.CellCm[1]), textfmt.Count(int(cells), "cell"))
	}
	l, own := r.asSubject(p.Subject, r.observerLimits(p.Observer, 0)), outline(0).Corners
	return Boundary{Grid: new(r.Grid), Centre: geom.Rect{Min: own[0], Max: own[2]}.Centre(), Enter: outline(l.enter), Leave: outline(l.leave)}
}

func (r *boxRule) boundary(p Pair) Boundary {
	at, l := p.ObserverPos, r.limits(p)
	outline := func(cm int64) Outline { return r.cellsAround(at, cm, cm, "cells within ±"+metres(cm)) }
	return Boundary{Grid: new(r.Grid), Centre: at, Enter: outline(l.enter), Leave: outline(l.leave)}
}

// PairIn returns two live entities of a World as a Pair. The subject may be Nobody.
func PairIn(w *world.World, observer, subject world.Slot) Pair {
	p := Pair{Pair: world.Pair{Observer: observer, Subject: subject}, ObserverPos: w.Bodies[observer].Pos}
	if subject != world.Nobody {
		p.SubjectPos, p.ExtentCm = w.Bodies[subject].Pos, ExtentCm(&w.Bodies[subject])
	}
	return p
}
