// Package nav finds routes for pawns, and steers pawns along them.
//
// A [Planner] works in three steps:
//
//  1. A quadtree divides the ground into cells, which are small near obstacles and large in the
//     open. A cell has one node for each floor on which the pawn fits, like the layers of a Recast
//     heightfield. An edge joins two nodes of touching cells if the pawn can walk between them.
//     The graph is built lazily, only where a search goes, so the map may be of any size.
//  2. A* searches that graph.
//  3. String pulling straightens the path.
//
// A [Follower] then turns the route into one requested move for each tick. The solver decides
// where the pawn really goes, so the Follower also notices when the pawn has left its route.
//
// A route depends only on the arguments of Plan. It does not depend on the CPU, or on what the
// Planner has cached. All lengths are in centimetres.
package nav
