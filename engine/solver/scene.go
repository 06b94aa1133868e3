package solver

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// Scene is all that lasts from one tick to the next. A Block must keep its index
// for as long as pawns may stand on it.
type Scene struct {
	Pawns  []Pawn
	Blocks []Block
	Walls  []Wall
	Mesh   *mesh.Mesh // without one, the floor is the plane z = 0
}

// Clone returns a copy that carries on independently.
func (s *Scene) Clone() Scene {
	return Scene{slices.Clone(s.Pawns), slices.Clone(s.Blocks), slices.Clone(s.Walls), s.Mesh}
}

// Traits is how a pawn differs from the rest.
type Traits struct {
	Priority int32 // the lower yields, and equals share the push
	Cheats   Cheats
	Traverse Traversals
}

// Pawn is something that the solver moves. One with no shape is left alone, so
// the zero Pawn can fill a hole in a Scene.
type Pawn struct {
	Traits
	Request geom.Vec // how far it wants to go along the ground on the next Step
	Space   uint32   // pawns in different spaces pass through each other
	Held    bool     // it takes no part in the next Step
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

// rounded rounds an offset so that what is left of it would round to nothing.
func rounded(v geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(v.X + 0.5), Y: math.Floor(v.Y + 0.5), Z: float64(branchless.Round(v.Z))}
}

// Standing reports whether the last Step left it on a floor or a Block.
func (p *Pawn) Standing() bool { return p.standing }

// Block is a solid that never yields. The caller moves and turns it.
type Block struct {
	Pose
	Priority int32
	Ranked   bool // if so, a pawn of higher Priority passes through

	last, read, before Pose // at the last Step, and at the two before that
}

// Pose is a Block's transform. Only a cube's yaw matters.
type Pose struct {
	At    geom.Point
	Shape geom.Shape
}

func (b *Block) advance() {
	if b.last.Shape.Kind == geom.NoShape {
		b.last, b.read = b.Pose, b.Pose
	}
	b.last, b.read, b.before = b.Pose, b.last, b.read
}

// Wall has no thickness and no top. A door is one that can be Open, and a battle
// area is a ring of them.
type Wall struct {
	From, To geom.Point
	Open     bool
}
