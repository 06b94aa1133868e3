// Package solver resolves the collisions of moving pawns. A pawn is an upright capsule, a cube
// with a yaw, or a sphere. It walks, slides, climbs and falls among blocks, walls, a level's
// triangles and other pawns. Each pawn is moved by a kinematic character controller that uses
// collide and slide, with swept tests so that no speed tunnels through a wall.
//
// The caller owns a [Scene], writes each Pawn's Request, and calls
// [Solver.Step] once a tick. Step runs a fixed chain of jobs:
//
//	Kinematic → Broad phase → Pawn to Block ×9 → Pawn to Pawn ×6 → Pawn to World ×3
//
// The moves of each shape are double-buffered. A job reads the front buffer and writes the back
// buffer, and then the buffers swap. Inside a job, batches of pawns run in parallel. No batch can
// see what another batch writes, so the result is bit-identical on any number of threads and on
// every CPU.
//
// Walls and the level are hard constraints: a pawn that starts a tick outside them never ends the
// tick in or beyond them. Pawns and blocks are soft constraints: in a dense crowd, a pawn may
// overlap other pawns and blocks for some ticks.
package solver
