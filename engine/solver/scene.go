package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// Scene is all that lasts from one tick to the next. The zero Scene is an empty plane.
// Between Steps the caller may change any of it, but a Block must keep its index for as
// long as pawns may stand on it.
type Scene struct {
	Pawns  []Pawn
	Blocks []Block
	Walls  []Wall
	Mesh   *mesh.Mesh // without one, the floor is the plane z = 0
}

// Clone returns a copy that carries on independently.
func (s *Scene) Clone() Scene {
	return Scene{Pawns: slices.Clone(s.Pawns), Blocks: slices.Clone(s.Blocks), Walls: slices.Clone(s.Walls), Mesh: s.Mesh}
}

// Block is a solid that never yields. The caller moves and turns it by its Pose, and pawns
// feel that a Step later. The rest of it remembers its motion, so change the Pose and do not
// replace the Block. One with no shape is a hole in the Scene.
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
