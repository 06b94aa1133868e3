package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// Scene holds all the state that lasts from one tick to the next. The zero Scene is an empty
// plane. The caller may change any of it between Steps, but a Block must keep its index for as
// long as pawns may stand on it.
type Scene struct {
	Pawns  []Pawn
	Blocks []Block
	Walls  []Wall
	Mesh   *mesh.Mesh // if nil, the floor is the plane z = 0
}

// Clone returns an independent copy.
func (s *Scene) Clone() Scene {
	return Scene{Pawns: slices.Clone(s.Pawns), Blocks: slices.Clone(s.Blocks), Walls: slices.Clone(s.Walls), Mesh: s.Mesh}
}

// Block is a kinematic solid: it pushes pawns, and nothing pushes it. The caller moves and rotates
// a Block through its Pose, and the change affects pawns one Step later. A Block remembers its
// earlier poses, so change the Pose and do not replace the Block. A Block with no shape is an
// unused entry of the Scene.
type Block struct {
	Pose
	Priority int32
	Ranked   bool // if true, a pawn with a higher Priority passes through

	last, read, before Pose // the Pose at the last Step, and at the two Steps before it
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

// Wall is a vertical segment with no thickness and infinite height. A door is a Wall that is
// sometimes Open, and a battle area is a ring of Walls.
type Wall struct {
	From, To geom.Point
	Open     bool
}
