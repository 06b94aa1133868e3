// Package solver decides where pawns really go: upright capsules, turned cubes
// and spheres that walk, slide, climb and fall among blocks, walls, a level and
// each other.
//
// The caller owns a [Scene], writes each Pawn's Request, and calls
// [Solver.Step] once a tick. That runs one chain of jobs:
//
//	Kinematic → Broad phase → Pawn to Block ×9 → Pawn to Pawn ×6 → Pawn to World ×3
//
// Each shape has a front and a back buffer of moves. A job reads the front,
// writes the back, and they swap. Inside a job, batches of pawns run in
// parallel; since none can see what another writes, the result is the same to
// the bit on any number of threads, and on every CPU.
//
// The world is hard and pawns are soft. A pawn that starts free never ends a
// tick in or beyond a wall, while a crush may leave it overlapping pawns and
// blocks for a time.
package solver
