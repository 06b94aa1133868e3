package solver

import (
	"math"
	"unique"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
)

// Traits holds the settings that may differ from pawn to pawn.
type Traits struct {
	Priority int32 // the pawn with the lower priority is pushed; equal pawns share the push
	Cheats   Cheats
	Traverse Traversals
}

// Pawn is an object that the solver moves. A Pawn with no shape is ignored, so the zero Pawn can
// fill an unused entry of a Scene. Its fields keep their values from Step to Step.
type Pawn struct {
	Traits
	Request geom.Vec // the desired move on each Step, in centimetres; Z is ignored
	Space   uint32   // pawns in different spaces pass through each other
	Held    bool     // the pawn is left out of the Step: it neither moves nor pushes
	Wary    bool     // the pawn does not walk off an edge that has no floor anywhere below it

	kind   geom.ShapeKind
	shape  unique.Handle[geom.Shape] // interned, which keeps a Pawn to two cache lines
	pos    geom.Point
	at     geom.Vec // as in body: more precise than pos, so that small moves add up
	fallCm float64  // how far the pawn fell on the last tick
	groundState
}

// groundState says what a pawn stands on.
type groundState struct {
	floorHeightCm float64 // the height of the floor that the pawn last touched
	platform      int32   // 1 + the index of the Block that the pawn stands on, or 0 for none
	standing      bool
}

// NewPawn returns a Pawn with a shape and the position of its base.
func NewPawn(shape geom.Shape, at geom.Point) (p Pawn) {
	p.SetShape(shape)
	p.Place(at)
	return p
}

// SetShape gives a pawn its shape.
func (p *Pawn) SetShape(s geom.Shape) { p.kind, p.shape = s.Kind, unique.Make(s) }

// Place teleports a pawn, with no collision test. If the position is in a wall, the next Step
// pushes the pawn out.
func (p *Pawn) Place(at geom.Point) {
	p.pos = at
	p.at = geom.Vec{Z: float64(at.Z)}
	p.fallCm = 0
	p.groundState = groundState{}
}

// Pos returns the centre of the pawn's base.
func (p *Pawn) Pos() geom.Point { return p.pos }

func (p *Pawn) move(delta geom.Vec) {
	at := p.at.Add(delta)
	whole := rounded(at)
	pos := p.pos.Offset(int64(whole.X), int64(whole.Y))
	pos.Z = int32(min(max(int64(whole.Z), -geom.LimitCm), geom.LimitCm))
	if math.Abs(at.Z) > geom.LimitCm {
		at.Z = float64(pos.Z)
	}
	p.pos, p.at = pos, at.Sub(whole.Flat())
}

// Standing reports whether the last Step left the pawn on a floor or a Block.
func (p *Pawn) Standing() bool { return p.standing }

// rounded rounds an offset to whole centimetres, in such a way that the remainder would round to
// zero.
func rounded(v geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(v.X + 0.5), Y: math.Floor(v.Y + 0.5), Z: float64(branchless.Round(v.Z))}
}
