package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/hull"
)

// Traits is how a pawn differs from the rest.
type Traits struct {
	Priority int32 // the lower yields, and equals share the push
	Cheats   Cheats
	Traverse Traversals
}

// Pawn is something that the solver moves. One with no shape is left alone, so the zero
// Pawn can fill a hole in a Scene. Its fields keep their values from Step to Step.
type Pawn struct {
	Traits
	Request geom.Vec // centimetres that it wants to go on each Step; Z is ignored
	Space   uint32   // pawns in different spaces pass through each other
	Held    bool     // it takes no part: it neither moves nor pushes
	Wary    bool     // it keeps from the brink where there is no floor below at all

	kind   geom.ShapeKind
	hull   hull.Hull
	pos    geom.Point
	at     geom.Vec // as in body: finer than pos, so that small moves add up
	fallCm float64  // on the last tick
	stance
}

// stance is what holds a pawn up.
type stance struct {
	footingCm float64 // the height of the floor that it last touched
	ride      int32   // the Block that it stands on, counted from 1
	standing  bool
}

// NewPawn returns a Pawn with a shape, whose base is at a place.
func NewPawn(shape geom.Shape, at geom.Point) (p Pawn) {
	p.SetShape(shape)
	p.Place(at)
	return p
}

// SetShape gives a pawn its shape.
func (p *Pawn) SetShape(s geom.Shape) { p.kind, p.hull = s.Kind, hull.Of(s) }

// Place puts a pawn somewhere, with no collision. If that is in a wall, its next
// Step pushes it out.
func (p *Pawn) Place(at geom.Point) {
	p.pos = at
	p.at = geom.Vec{Z: float64(at.Z)}
	p.fallCm = 0
	p.stance = stance{}
}

// Pos returns the centre of its base.
func (p *Pawn) Pos() geom.Point { return p.pos }

func (p *Pawn) move(by geom.Vec) {
	p.at = p.at.Add(by)
	whole := rounded(p.at)
	p.pos = p.pos.Offset(int64(whole.X), int64(whole.Y))
	p.at = p.at.Sub(whole.Flat())
	p.pos.Z = int32(min(max(int64(whole.Z), -geom.LimitCm), geom.LimitCm))
	if math.Abs(p.at.Z) > geom.LimitCm {
		p.at.Z = float64(p.pos.Z)
	}
}

// Standing reports whether the last Step left it on a floor or a Block.
func (p *Pawn) Standing() bool { return p.standing }

// rounded rounds an offset so that what is left of it would round to nothing.
func rounded(v geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(v.X + 0.5), Y: math.Floor(v.Y + 0.5), Z: float64(branchless.Round(v.Z))}
}
